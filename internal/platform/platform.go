// Package platform holds what is known about each publishing platform, as data: how to recognize it, which of its
// URLs are items, what its markup means, and where it lists its items. It does no I/O.
package platform

import (
	"regexp"
	"strings"
)

// A Profile describes one platform.
type Profile struct {
	Name string
	// Generator is a substring of the platform's generator meta tag, in lower case.
	Generator string
	// AssetMarkers are substrings of the URLs in its link and script elements. Each follows the root of the
	// installation, and an earlier one gives that root more reliably.
	AssetMarkers []string
	// Extends names the platform whose generator tag this one has.
	Extends string
	// RootPattern, if it matches the URL of a page, matches the root of the page's site within the installation.
	RootPattern *regexp.Regexp

	// URLRules are matched against the URL relative to the root, and the first match decides.
	URLRules []URLRule
	// HasURLsOutsideRoot makes URLRules apply to the whole path of every URL on the host.
	HasURLsOutsideRoot bool
	// ItemLists enumerate the items, also those that no page links to.
	ItemLists []ItemList
	// NamespaceList lists the items of the namespace that is appended to its Path.
	NamespaceList ItemList
	Markup        Markup

	// EndpointPaths are the default paths of the OAI-PMH endpoint, relative to the root.
	EndpointPaths []string
	// SeedOptions are proposed with a seed, to exclude what URLRules do not.
	SeedOptions string
}

// A PageKind is the purpose of a page on its platform.
type PageKind int

// The page kinds. Where the markup indicates several, the greatest applies.
const (
	KindUnknown PageKind = iota
	KindListing          // links to items; it is fetched and not indexed
	KindItem
	KindAuxiliary // a tag archive, talk page, feed, export, form or variant; it is neither fetched nor indexed
)

// A URLRule gives the kind of the URLs that Pattern matches.
type URLRule struct {
	Kind    PageKind
	Pattern *regexp.Regexp
}

func newURLRule(kind PageKind, alternatives ...string) URLRule {
	return URLRule{Kind: kind, Pattern: regexp.MustCompile(strings.Join(alternatives, "|"))}
}

// An ItemList is a sitemap, an API or a page that lists the items of an installation.
type ItemList struct {
	// Path is relative to the root.
	Path   string
	Format ListFormat
	// Parse returns the references to items and to further parts of a list with FormatAPI.
	Parse func(body []byte) (itemReferences, listReferences []string, err error)
}

// A ListFormat says how an [ItemList] is read.
type ListFormat int

// The list formats.
const (
	FormatSitemap ListFormat = iota // read only if the site declares no sitemap
	FormatAPI
	FormatPage // crawled like any other page
)

// profiles is in the order in which generator tags are matched.
var profiles = []*Profile{
	&dspace, &eprints, &ojs, &omekaClassic, &omekaS, &invenio, &islandora, &wordpress, &drupal, &mediawiki, &dokuwiki,
	{Name: "Joomla", Generator: "joomla"},
	{Name: "TYPO3", Generator: "typo3"},
	{Name: "Plone", Generator: "plone"},
	{Name: "FrontPage", Generator: "frontpage"},
	{Name: "DocBook", Generator: "docbook"},
	{Name: "Docutils", Generator: "docutils"},
}

// FindByName returns the first profile with the given name, or nil.
func FindByName(name string) *Profile {
	for _, profile := range profiles {
		if profile.Name == name {
			return profile
		}
	}
	return nil
}

// HasRules reports whether the profile, which may be nil, says which pages are items.
func (p *Profile) HasRules() bool { return p != nil && len(p.URLRules) > 0 }
