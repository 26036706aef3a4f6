// Package seeds parses the seeds file, and decides which URLs are in the scope of each seed. It does no I/O.
package seeds

import (
	"strconv"
	"strings"
	"time"

	"harvest/harvest/robots"
	"harvest/internal/urlutil"
)

// A Scope defines which URLs a crawl from a seed may include.
type Scope string

// The scopes.
const (
	Prefix Scope = "prefix" // the URLs under the seed's directory
	Host   Scope = "host"   // all URLs on the seed's host
	Domain Scope = "domain" // all hosts under the seed's registrable domain
)

// NoLimit is the value of [Seed.Depth] for an unlimited link depth.
const NoLimit = -1

// A Seed is a start URL with its options.
type Seed struct {
	URL   string
	Scope Scope
	// Depth is the maximum number of links between the seed and a page, or NoLimit.
	Depth int
	// MaxPages is the maximum number of pages that one run requests for this seed, or 0 for no limit.
	MaxPages                  int
	Delay                     time.Duration
	Include, Exclude, NoIndex []*robots.Pattern
	Name, Collection, Subject string

	// OAI is true if URL is an OAI-PMH endpoint. The following fields are valid only then.
	OAI bool
	// Set is the setSpec to harvest, or "" for the whole repository.
	Set string
	// MetadataPrefix is the metadata format to request (the option format=). Empty means oai_dc.
	MetadataPrefix string
	IgnoreRobots   bool
}

// GetDefaults returns a seed with the default value of every option.
func GetDefaults() Seed { return Seed{Scope: Prefix, Depth: NoLimit, Delay: time.Second} }

// GetKey returns the seed's unique key. Keys are stored, so their format must not change.
func (s *Seed) GetKey() string {
	switch {
	case s.Set != "":
		return s.URL + " set=" + s.Set
	case s.OAI:
		return s.URL + " oai"
	}
	return s.URL
}

// String returns the seed as a line of a seeds file, with every option that differs from its default.
// The line is stored and hashed, so the order and format of the options must not change.
func (s *Seed) String() string {
	defaults := GetDefaults()
	line := s.URL
	appendOption := func(isSet bool, name, value string) {
		if isSet {
			line += " " + name + "=" + QuoteValue(value)
		}
	}
	appendPatterns := func(name string, patterns []*robots.Pattern) {
		for _, pattern := range patterns {
			appendOption(true, name, pattern.String())
		}
	}
	appendOption(s.OAI, "type", "oai")
	appendOption(s.Set != "", "set", s.Set)
	appendOption(s.MetadataPrefix != "", "format", s.MetadataPrefix)
	appendOption(s.IgnoreRobots, "robots", "ignore")
	appendOption(s.Scope != defaults.Scope, "scope", string(s.Scope))
	appendOption(s.Depth != defaults.Depth, "depth", strconv.Itoa(s.Depth))
	appendOption(s.MaxPages != 0, "max-pages", strconv.Itoa(s.MaxPages))
	appendOption(s.Delay != defaults.Delay, "delay", s.Delay.String())
	appendPatterns("include", s.Include)
	appendPatterns("exclude", s.Exclude)
	appendPatterns("noindex", s.NoIndex)
	appendOption(s.Name != "", "name", s.Name)
	appendOption(s.Collection != "", "collection", s.Collection)
	appendOption(s.Subject != "", "subject", s.Subject)
	return line
}

// MayBeDirectory reports whether the seed's URL may be a directory URL without its trailing slash.
func (s *Seed) MayBeDirectory() bool {
	lastSegment := s.URL[strings.LastIndexByte(s.URL, '/')+1:]
	return lastSegment != "" && !strings.Contains(lastSegment, ".") && !strings.Contains(s.URL, "?")
}

// GetDirectoryPath returns the path of url up to its last slash: the default scope of a seed.
func GetDirectoryPath(url string) string {
	path, _, _ := strings.Cut(urlutil.GetRequestURI(url), "?")
	return path[:strings.LastIndexByte(path, '/')+1]
}

// FindMatchingPattern returns the first of patterns that matches url, or nil.
func FindMatchingPattern(patterns []*robots.Pattern, url string) *robots.Pattern {
	for _, pattern := range patterns {
		if pattern.Match(url) {
			return pattern
		}
	}
	return nil
}
