package platform

import (
	"bytes"
	"net/url"
	"strings"

	"harvest/internal/urlutil"
)

// A Detector recognizes the platform of one page from its markup. The zero value is ready.
type Detector struct {
	profile *Profile
	// isDeclared is true if a generator tag has named the platform.
	isDeclared bool
	// rootReference precedes the asset marker with the index markerIndex in rootProfile.
	rootReference string
	rootProfile   *Profile
	markerIndex   int
}

// GetProfile returns the platform that has been recognized so far, or nil.
func (d *Detector) GetProfile() *Profile { return d.profile }

// AddGenerator applies the content of a generator meta tag, and reports whether it names a known platform.
func (d *Detector) AddGenerator(generator string) bool {
	generator = strings.ToLower(generator)
	for _, profile := range profiles {
		if profile.Generator == "" || !strings.Contains(generator, profile.Generator) {
			continue
		}
		if d.profile == nil || d.profile.Extends != profile.Name {
			d.profile = profile
		}
		d.isDeclared = true
		return true
	}
	return false
}

// AddAssetURL applies the unresolved URL of a link or script element.
func (d *Detector) AddAssetURL(reference []byte) {
	for _, profile := range profiles {
		if d.profile != nil && d.profile != profile && d.profile.Name != profile.Extends {
			continue
		}
		for markerIndex, marker := range profile.AssetMarkers {
			offset := bytes.Index(reference, []byte(marker))
			if offset < 0 {
				continue
			}
			d.profile = profile
			if d.rootProfile != profile || markerIndex < d.markerIndex {
				d.rootReference = string(reference[:offset]) + "/"
				d.rootProfile = profile
				d.markerIndex = markerIndex
			}
			return
		}
	}
}

// GetInstallation returns the installation that serves pageURL. It is zero if the platform is unknown,
// or if the only evidence is an asset on another site.
func (d *Detector) GetInstallation(pageURL string, base *urlutil.Base) Installation {
	if d.profile == nil || !urlutil.IsHTTP(pageURL) {
		return Installation{}
	}
	if pattern := d.profile.RootPattern; pattern != nil {
		if rootURL := pattern.FindString(pageURL); rootURL != "" {
			return Installation{Profile: d.profile, RootURL: rootURL}
		}
	}
	rootURL, _ := base.Resolve(d.rootReference)
	switch {
	case d.rootProfile == d.profile && urlutil.GetSite(rootURL) == urlutil.GetSite(pageURL):
		return Installation{Profile: d.profile, RootURL: urlutil.GetOrigin(pageURL) + urlutil.GetRequestURI(rootURL)}
	case d.isDeclared:
		return Installation{Profile: d.profile, RootURL: urlutil.GetOrigin(pageURL) + "/"}
	}
	return Installation{}
}

// An Installation is a platform at one location. The zero value has no rules.
type Installation struct {
	Profile *Profile
	// RootURL ends with a slash.
	RootURL string
}

// ClassifyURL returns the kind of page that pageURL has by the platform's URL rules.
func (i Installation) ClassifyURL(pageURL string) PageKind {
	if !i.Profile.HasRules() || urlutil.GetSite(pageURL) != urlutil.GetSite(i.RootURL) {
		return KindUnknown
	}
	reference := urlutil.GetRequestURI(pageURL)
	if !i.Profile.HasURLsOutsideRoot {
		var isUnderRoot bool
		reference, isUnderRoot = strings.CutPrefix(reference, urlutil.GetRequestURI(i.RootURL))
		if !isUnderRoot {
			return KindUnknown
		}
	}
	if decoded, err := url.PathUnescape(reference); err == nil {
		reference = decoded
	}
	for _, rule := range i.Profile.URLRules {
		if rule.Pattern.MatchString(reference) {
			return rule.Kind
		}
	}
	return KindUnknown
}
