package seeds

import (
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

// Redirects is the redirect chain of a seed.
type Redirects struct {
	// Chain has the target URL of each redirect.
	Chain []string
	// FinalURL is the URL that returned the final response, or "" if none has yet.
	FinalURL string
}

// A ScopeMap finds the seed that a URL belongs to. SetRedirects must not run concurrently with any other method.
type ScopeMap struct {
	redirects map[*Seed]Redirects
	// seedsBySite and seedsByDomain have the seeds whose scope may include URLs on a site or registrable domain.
	seedsBySite   map[string][]*Seed
	seedsByDomain map[string][]*Seed
}

// NewScopeMap returns the ScopeMap of seeds. The scope of an OAI-PMH seed includes no URL.
func NewScopeMap(seeds []*Seed) *ScopeMap {
	scopes := &ScopeMap{
		redirects:     map[*Seed]Redirects{},
		seedsBySite:   map[string][]*Seed{},
		seedsByDomain: map[string][]*Seed{},
	}
	for _, seed := range seeds {
		scopes.registerSeed(seed, seed.URL)
	}
	return scopes
}

// registerSeed lists seed under the site and domain of url, which is its own URL or a redirect target.
func (m *ScopeMap) registerSeed(seed *Seed, url string) {
	register := func(seedsByKey map[string][]*Seed, key string) {
		listed := seedsByKey[key]
		isLast := len(listed) > 0 && listed[len(listed)-1] == seed
		// The linear search is skipped for a seed's own URL, so that NewScopeMap is not quadratic.
		if !isLast && (url == seed.URL || !slices.Contains(listed, seed)) {
			seedsByKey[key] = append(listed, seed)
		}
	}
	register(m.seedsBySite, urlutil.GetSite(url))
	if seed.Scope == Domain && !seed.OAI {
		register(m.seedsByDomain, urlutil.GetRegistrableDomain(url))
	}
}

// GetRedirects returns the recorded redirects of seed.
func (m *ScopeMap) GetRedirects(seed *Seed) Redirects { return m.redirects[seed] }

// SetRedirects records the redirects of seed. Its scope then includes each URL of the chain,
// and is also applied from the final URL.
func (m *ScopeMap) SetRedirects(seed *Seed, redirects Redirects) {
	m.redirects[seed] = redirects
	for _, url := range redirects.Chain {
		m.registerSeed(seed, url)
	}
}

// ListSeedsCoveringSite returns the seeds whose scope may include URLs on site.
func (m *ScopeMap) ListSeedsCoveringSite(site string) []*Seed {
	if len(m.seedsByDomain) == 0 {
		return m.seedsBySite[site]
	}
	return slices.Concat(m.seedsBySite[site], m.seedsByDomain[urlutil.GetRegistrableDomain("http://"+site+"/")])
}

// IsSeedURL reports whether url is the URL of seed, or is in its redirect chain.
func (m *ScopeMap) IsSeedURL(seed *Seed, url string) bool {
	return url == seed.URL || slices.Contains(m.redirects[seed].Chain, url)
}

// FindSeed returns the most specific seed whose scope includes url, or nil. It does not apply [Seed.Exclude].
func (m *ScopeMap) FindSeed(url string) *Seed {
	seed := m.selectMostSpecificSeed(m.seedsBySite[urlutil.GetSite(url)], url)
	if seed == nil && len(m.seedsByDomain) > 0 {
		return m.selectMostSpecificSeed(m.seedsByDomain[urlutil.GetRegistrableDomain(url)], url)
	}
	return seed
}

func (m *ScopeMap) selectMostSpecificSeed(candidates []*Seed, url string) *Seed {
	var bestSeed *Seed
	bestSpecificity := outOfScope
	for _, seed := range candidates {
		specificity := m.computeSpecificity(seed, url)
		if specificity == outOfScope {
			continue
		}
		if specificity > bestSpecificity || specificity == bestSpecificity && seed.winsTie(bestSeed) {
			bestSeed = seed
			bestSpecificity = specificity
		}
	}
	return bestSeed
}

// winsTie prefers a seed that follows links, and then the smaller URL, so the order in the file has no effect.
func (s *Seed) winsTie(other *Seed) bool {
	if (s.Depth == 0) != (other.Depth == 0) {
		return other.Depth == 0
	}
	return s.URL < other.URL
}

// The specificity with which a seed's scope includes a URL, in ascending order.
const (
	outOfScope = iota
	domainMatch
	hostMatch
	pathMatch // plus the length of the matching directory path or include pattern

	redirectMatch = 1 << 20
	seedURLMatch  = redirectMatch + 1
)

func (m *ScopeMap) computeSpecificity(seed *Seed, url string) int {
	switch {
	case seed.OAI:
		return outOfScope
	case url == seed.URL:
		return seedURLMatch
	case m.IsSeedURL(seed, url):
		return redirectMatch
	}
	redirects := m.redirects[seed]
	baseURL := seed.URL
	if seed.Scope == Prefix && seed.isDirectoryWithoutSlash(redirects) {
		baseURL += "/"
	}
	return max(seed.computeSpecificityFrom(redirects.FinalURL, url), seed.computeSpecificityFrom(baseURL, url))
}

// isDirectoryWithoutSlash reports whether the seed is like /history, which redirects to /history/, so that its scope
// is that directory and not the parent. Until there is a final response, this is assumed if the URL allows it.
func (s *Seed) isDirectoryWithoutSlash(redirects Redirects) bool {
	addsSlash := func(target string) bool { return urlutil.GetRequestURI(target) == urlutil.GetRequestURI(s.URL)+"/" }
	return slices.ContainsFunc(redirects.Chain, addsSlash) || redirects.FinalURL == "" && s.MayBeDirectory()
}

// computeSpecificityFrom applies the seed's scope as if baseURL, which may be empty, were the seed's URL.
func (s *Seed) computeSpecificityFrom(baseURL, url string) int {
	if baseURL == "" {
		return outOfScope
	}
	if urlutil.GetSite(baseURL) != urlutil.GetSite(url) {
		if s.Scope == Domain && urlutil.GetRegistrableDomain(baseURL) == urlutil.GetRegistrableDomain(url) {
			return domainMatch
		}
		return outOfScope
	}
	if directoryPath := GetDirectoryPath(baseURL); strings.HasPrefix(urlutil.GetRequestURI(url), directoryPath) {
		return pathMatch + len(directoryPath)
	}
	if pattern := FindMatchingPattern(s.Include, url); pattern != nil {
		return pathMatch + len(pattern.String())
	}
	if s.Scope != Prefix {
		return hostMatch
	}
	return outOfScope
}

// FormatSiteRules returns the seeds that cover site as sorted lines, each with a delay of 0, because the delay does
// not affect which URLs are fetched. The text is hashed and stored, so its format must not change.
func (m *ScopeMap) FormatSiteRules(site string) string {
	var lines []string
	for _, seed := range m.ListSeedsCoveringSite(site) {
		withoutDelay := *seed
		withoutDelay.Delay = 0
		lines = append(lines, withoutDelay.String())
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}
