package robots

import (
	"strings"
	"sync"

	"github.com/temoto/robotstxt"
)

// A Pattern is a path pattern in robots.txt syntax. It matches a prefix of a URL's path and query;
// "*" matches any sequence of bytes, and a final "$" matches the end. It is safe for concurrent use.
type Pattern struct {
	text   string
	exact  matcher
	folded matcher
}

// NewPattern parses text. A pattern that starts with neither "/" nor "*" matches nothing (RFC 9309, section 2.2.2).
func NewPattern(text string) *Pattern {
	pattern := &Pattern{text: text}
	if isPathPattern(text) {
		normalized := normalizePattern(text)
		pattern.exact.setPattern(normalized)
		pattern.folded.setPattern(foldPathCase(normalized))
	}
	return pattern
}

// Match reports whether the pattern matches url, an absolute URL or a path with its query. It is case-sensitive.
func (p *Pattern) Match(url string) bool {
	return p.exact.matchPath(newMatchTarget(url).path, false)
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.text }

func isPathPattern(text string) bool { return text != "" && (text[0] == '/' || text[0] == '*') }

// startAnchor is prepended to both pattern and path, because temoto/robotstxt matches a wildcard pattern
// at any offset of a path. Normalization percent-encodes "^", so the anchor cannot occur elsewhere.
const startAnchor = "/^"

// A matcher is a normalized pattern, compiled on first use to a temoto/robotstxt group of one rule. The library
// neither orders rules as RFC 9309 does nor reports which rule matched, so each rule has its own group.
type matcher struct {
	pattern       string // empty if the pattern matches nothing
	literalPrefix string // the pattern up to its first wildcard

	compileOnce sync.Once
	group       *robotstxt.Group
}

func (m *matcher) setPattern(normalized string) {
	m.pattern = normalized
	m.literalPrefix, _, _ = strings.Cut(strings.TrimSuffix(normalized, "$"), "*")
}

func (m *matcher) matchPath(path string, useOrderedPrefilter bool) bool {
	if !strings.HasPrefix(path, m.literalPrefix) || !m.passesPrefilter(path, useOrderedPrefilter) {
		return false
	}
	m.compileOnce.Do(m.compilePattern)
	return m.group != nil && !m.group.Test(startAnchor+path)
}

// passesPrefilter rejects a path that lacks one of the pattern's literal substrings, so that few patterns are
// ever compiled. A very large file could have thousands of patterns that pass this test for one path, so
// requireOrder also requires the substrings to occur in order.
func (m *matcher) passesPrefilter(path string, requireOrder bool) bool {
	suffix, hasEndAnchor := strings.CutSuffix(m.pattern[len(m.literalPrefix):], "$")
	path = path[len(m.literalPrefix):]
	if hasEndAnchor && !strings.HasSuffix(path, suffix[strings.LastIndexByte(suffix, '*')+1:]) {
		return false
	}
	for literal := range strings.SplitSeq(suffix, "*") {
		offset := strings.Index(path, literal)
		if offset < 0 {
			return false
		}
		if requireOrder {
			path = path[offset+len(literal):]
		}
	}
	return m.pattern != ""
}

func (m *matcher) compilePattern() {
	pattern := m.pattern
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	// The library rejects only a pattern of several megabytes, which no URL could match.
	if parsed, err := robotstxt.FromString("User-agent: *\nDisallow: " + startAnchor + pattern + "\n"); err == nil {
		m.group = parsed.FindGroup("*")
	}
}
