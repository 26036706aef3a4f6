package robots

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"
)

// checkValue adds the warnings about the value of current.
func (l *linter) checkValue(current directive) {
	switch current.name {
	case userAgent:
		l.checkUserAgent(current)
	case allow, disallow:
		l.checkPaths(current)
	case noindex:
		l.checkPaths(current)
		l.addWarning(current.lineNumber, "Noindex is obeyed, but almost no other crawler supports it; "+
			`add <meta name="robots" content="noindex"> to the pages`)
	case crawlDelay, requestRate:
		l.checkDelay(current)
	case visitTime:
		l.checkVisitTime(current)
	case cleanParam:
		if _, ok := parseCleanParam(current.value); !ok {
			l.reportInvalidValue(current, "ref&sid /item")
		}
	case sitemap, indexPage, host:
		l.checkURLValue(current)
	default:
		l.reportUnknownDirective(current)
	}
}

func (l *linter) reportInvalidValue(current directive, exampleValue string) {
	l.addWarning(current.lineNumber, "the value %q is invalid, and the line was ignored; a valid example is %q",
		formatExcerpt(current.value), current.formatWithValue(exampleValue))
}

func (l *linter) reportUnknownDirective(current directive) {
	switch {
	case current.text == "" || l.isHTML:
	case current.hasDirectiveSyntax():
		l.addWarning(current.lineNumber, "%q is not a known directive, and was ignored; "+
			"check its spelling, or remove the line", current.rawName)
	default:
		l.addWarning(current.lineNumber, "%q is not a directive, and was ignored; "+
			`write "Name: value", or start a comment with #`, formatExcerpt(current.text))
	}
}

func (l *linter) checkUserAgent(current directive) {
	agents := splitAgentList(current.value)
	switch {
	case len(agents) == 0 || agents[0] != "*" && getProductToken(agents[0]) == "":
		l.addWarning(current.lineNumber, "%q names no crawler, and was ignored; "+
			`write a crawler's product token, or "User-agent: *" for all crawlers`, formatExcerpt(current.text))
	case len(agents) > 1:
		l.addWarning(current.lineNumber, "each word of %q was parsed as a product token, but other crawlers use "+
			"only the first; write one User-agent line per crawler", formatExcerpt(current.value))
	}
}

func (l *linter) checkPaths(current directive) {
	rawPaths := splitPaths(current.value)
	if len(rawPaths) > 1 {
		l.addWarning(current.lineNumber, "the line has %d paths, which were parsed as separate rules, but other "+
			"crawlers parse them as one path; write one %s line per path", len(rawPaths), current.name)
	}
	for _, rawPath := range rawPaths {
		l.checkPath(current, rawPath)
	}
}

func (l *linter) checkPath(current directive, rawPath string) {
	hostName, path := repairPath(rawPath)
	switch {
	case hostName != "" && l.siteHost != "" && hostName != l.siteHost:
		l.addWarning(current.lineNumber, "the rule is an absolute URL on another host, %s, and was ignored; "+
			"move it to that host's robots.txt, as %q", formatExcerpt(hostName), current.formatWithValue(path))
	case isAbsoluteURL(rawPath):
		l.addWarning(current.lineNumber, "the rule is an absolute URL, which other crawlers ignore; "+
			"its path was applied to that host only; write %q", current.formatWithValue(path))
	case path != rawPath:
		l.addWarning(current.lineNumber, "the path's leading slash is missing, and was supplied; write %q",
			current.formatWithValue(path))
	}
	if utf8.RuneCountInString(path) < len(path) {
		l.addWarning(current.lineNumber, "the path has non-ASCII characters, which were parsed as UTF-8, but some "+
			"crawlers match only percent-encoded paths; write %q", current.formatWithValue(normalizePattern(path)))
	}
}

func (l *linter) checkDelay(current directive) {
	delay, ok := current.parseDelay()
	switch {
	case !ok && current.name == crawlDelay:
		l.reportInvalidValue(current, "10")
	case !ok:
		l.reportInvalidValue(current, "10/1m")
	case delay > 30*time.Second:
		l.addWarning(current.lineNumber, "the delay of %s is obeyed, and allows %d pages a day, but most crawlers "+
			`limit it to 30 seconds; write "Crawl-delay: 30" or less`, delay, day/delay)
	case current.name == crawlDelay && delay%time.Second != 0:
		l.addWarning(current.lineNumber, "the fractional delay is obeyed, but many crawlers support only integers; "+
			`write "Crawl-delay: %d"`, delay/time.Second+1)
	}
}

func (l *linter) checkVisitTime(current directive) {
	window, ok := parseVisitTime(current.value)
	if !ok {
		l.reportInvalidValue(current, "01:45-08:30")
		return
	}
	l.addWarning(current.lineNumber, "Visit-time is obeyed (%s UTC), but almost no other crawler supports it; "+
		"to limit the load, add a Crawl-delay", window)
}

// checkURLValue checks a Sitemap, Indexpage or Host directive.
func (l *linter) checkURLValue(current directive) {
	exampleURL := "https://" + cmp.Or(l.siteHost, "example.org") + "/" + strings.TrimPrefix(current.value, "/")
	switch {
	case current.value == "":
		l.addWarning(current.lineNumber, "%s has no value, and was ignored; add a value, or remove the line",
			current.name)
	case current.name == host && isAbsoluteURL(current.value):
		authority, _ := splitURL(current.value)
		l.addWarning(current.lineNumber, "the Host value is a URL, which was accepted, but some crawlers expect "+
			"a host name; write %q", current.formatWithValue(authority))
	case current.name == sitemap && !isAbsoluteURL(current.value):
		l.addWarning(current.lineNumber, "the sitemap URL is relative, and was resolved, but other crawlers may "+
			"ignore it; write an absolute URL, such as %q", current.formatWithValue(exampleURL))
	case current.name == indexPage && !isAbsoluteURL(current.value):
		l.addWarning(current.lineNumber, "the URL is relative, and was ignored; write an absolute URL, such as %q",
			current.formatWithValue(exampleURL))
	}
}
