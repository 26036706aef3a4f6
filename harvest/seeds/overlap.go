package seeds

import (
	"slices"

	"harvest/internal/urlutil"
)

// A LabelConflict is two seeds that cover the same URLs equally, and give them different labels.
type LabelConflict struct{ First, Second *Seed }

// FindLabelConflict returns a conflict among candidates, by their URLs and their recorded redirects, or nil.
func (m *ScopeMap) FindLabelConflict(candidates []*Seed) *LabelConflict {
	seedsByRegion := map[scopeRegion]*Seed{}
	for _, seed := range candidates {
		if seed.OAI || seed.Depth == 0 { // neither follows a link
			continue
		}
		redirects := m.redirects[seed]
		baseURL := seed.URL
		if redirects.FinalURL != "" && seed.isDirectoryWithoutSlash(redirects) {
			baseURL += "/"
		}
		for _, region := range slices.Concat(seed.listRegions(baseURL), seed.listRegions(redirects.FinalURL)) {
			other := seedsByRegion[region]
			if other != nil && (other.Collection != seed.Collection || other.Subject != seed.Subject) {
				return &LabelConflict{First: other, Second: seed}
			}
			seedsByRegion[region] = seed
		}
	}
	return nil
}

// A scopeRegion is a set of URLs that a seed covers with one specificity.
type scopeRegion struct {
	// host is a site, or a registrable domain if scope is Domain.
	host  string
	scope Scope
	// path is a directory path or an include pattern if scope is Prefix.
	path string
}

// listRegions returns the regions of the seed's scope as applied from baseURL, which may be empty.
func (s *Seed) listRegions(baseURL string) []scopeRegion {
	if baseURL == "" {
		return nil
	}
	site := urlutil.GetSite(baseURL)
	regions := []scopeRegion{{site, Prefix, GetDirectoryPath(baseURL)}}
	for _, pattern := range s.Include {
		regions = append(regions, scopeRegion{site, Prefix, pattern.String()})
	}
	if s.Scope != Prefix {
		regions = append(regions, scopeRegion{host: site, scope: Host})
	}
	if s.Scope == Domain {
		regions = append(regions, scopeRegion{host: urlutil.GetRegistrableDomain(baseURL), scope: Domain})
	}
	return regions
}
