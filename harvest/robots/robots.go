// Package robots parses robots.txt files and robots tags, and decides which URLs a user agent
// may fetch. It does no I/O. [Parse] never fails: an invalid line is repaired or skipped,
// [Warnings] reports which, and each [Verdict] carries the number of the line that decided it.
//
// A file is parsed twice: strictly by RFC 9309, and with common syntax errors repaired.
// [File.Check] allows a URL only if both results allow it, with and without case folding, so a
// repair can disallow more URLs but never fewer. [File.CheckStrict] applies only the RFC.
package robots

import (
	"slices"
	"strings"
	"time"
)

// MaxSize is the number of bytes of a file that are parsed (RFC 9309, section 2.5). Callers should
// read at least one more byte, so that [Parse] can detect a line that the limit truncates.
const MaxSize = 500 << 10

// A File is a parsed robots.txt as it applies to one user agent. It is safe for concurrent use.
// The zero File allows every URL.
type File struct {
	// Delay is the minimum interval between the starts of two requests: the largest value of
	// the Crawl-delay and Request-rate directives.
	Delay time.Duration
	// VisitTimes are the daily time windows in which the user agent may send requests.
	VisitTimes VisitTimes
	// Sitemaps are the distinct Sitemap values, as written. Resolve a relative one against the file's URL.
	Sitemaps []string
	// IndexPages are the Indexpage URLs that have no wildcard, and so can be fetched.
	IndexPages []string
	// Host is the site's preferred host, as written: a host name or a URL.
	Host string

	standardRules   ruleSet
	repairedRules   ruleSet // empty if it would equal standardRules
	noindexRules    ruleSet
	indexPageRules  ruleSet
	cleanParamRules []cleanParamRule
}

// A Pass is one of the four ways in which a URL is matched against a file.
type Pass int

// The passes, in evaluation order. A folded pass ignores letter case, and whether the "://" of a URL
// nested in the path or query is percent-encoded.
const (
	Standard Pass = iota
	StandardFolded
	Repaired
	RepairedFolded
)

// A Verdict states whether a URL may be fetched, and which rule decided.
type Verdict struct {
	Allowed bool
	// Line is the 1-based line number of the deciding rule, or 0 if no rule matched.
	Line int
	// Rule is that rule as written, such as "Disallow: /private/", truncated if it is very long.
	Rule string
	// Pass is the first pass that disallowed the URL, or Standard if none did.
	Pass Pass
}

// Parse parses the robots.txt in body for the user agent whose product token is agent.
func Parse(body []byte, agent string) *File {
	standardGroup := parseStandard(body).selectGroupDirectives(agent)
	repaired := parseWithRepairs(body)
	repairedGroup := repaired.selectGroupDirectives(agent)

	file := &File{standardRules: newRuleSet(buildStandardRules(standardGroup))}
	if !slices.EqualFunc(standardGroup, filterAccessDirectives(repairedGroup), isSameRule) {
		file.repairedRules = newRuleSet(buildRepairedRules(repairedGroup, allow, disallow))
	}
	file.noindexRules = newRuleSet(buildRepairedRules(repairedGroup, noindex))
	file.applyTimingDirectives(repaired.getPreamble())
	file.applyTimingDirectives(repairedGroup)
	file.applySiteWideDirectives(repaired.directives)
	return file
}

// Check returns the verdict of all four passes on url, which is an absolute URL or a path with its query.
func (f *File) Check(url string) Verdict {
	target := newMatchTarget(url)
	standardVerdict := f.standardRules.evaluateTarget(target, Standard)
	if !standardVerdict.Allowed || len(f.standardRules.rules)+len(f.repairedRules.rules) == 0 {
		return standardVerdict
	}
	foldedTarget := target.foldCase()
	// Most paths and rules are already in lower case, and then folding cannot change the verdict.
	if foldedTarget.path != target.path || f.standardRules.changesWhenFolded {
		if verdict := f.standardRules.evaluateTarget(foldedTarget, StandardFolded); !verdict.Allowed {
			return verdict
		}
	}
	if verdict := f.repairedRules.evaluateTarget(target, Repaired); !verdict.Allowed {
		return verdict
	}
	if verdict := f.repairedRules.evaluateTarget(foldedTarget, RepairedFolded); !verdict.Allowed {
		return verdict
	}
	return standardVerdict
}

// CheckStrict returns the verdict of RFC 9309 on url, with no repairs and no case folding.
func (f *File) CheckStrict(url string) Verdict {
	return f.standardRules.evaluateTarget(newMatchTarget(url), Standard)
}

// CheckIndex returns whether url may be indexed. It is disallowed if a Noindex directive matches it.
func (f *File) CheckIndex(url string) Verdict {
	if len(f.noindexRules.rules) == 0 {
		return Verdict{Allowed: true}
	}
	target := newMatchTarget(url)
	if verdict := f.noindexRules.evaluateTarget(target, Repaired); !verdict.Allowed {
		return verdict
	}
	if verdict := f.noindexRules.evaluateTarget(target.foldCase(), RepairedFolded); !verdict.Allowed {
		return verdict
	}
	return Verdict{Allowed: true}
}

// IsIndexPage reports whether an Indexpage directive declares the absolute url to be a frequently updated listing.
func (f *File) IsIndexPage(url string) bool {
	return len(f.indexPageRules.rules) > 0 && f.indexPageRules.findRule(newMatchTarget("/"+url)) != nil
}

// applyTimingDirectives updates Delay and VisitTimes from directives.
func (f *File) applyTimingDirectives(directives []directive) {
	for _, current := range directives {
		if delay, ok := current.parseDelay(); ok {
			f.Delay = max(f.Delay, delay)
		} else if current.name == visitTime {
			if window, ok := parseVisitTime(current.value); ok {
				f.VisitTimes = append(f.VisitTimes, window)
			}
		}
	}
}

// applySiteWideDirectives applies the directives that are valid for every user agent, in any group or none.
func (f *File) applySiteWideDirectives(directives []directive) {
	var indexPageRules []rule
	seenSitemaps := map[string]bool{}
	for _, current := range directives {
		switch {
		case current.value == "":
		case current.name == sitemap && !seenSitemaps[current.value]:
			seenSitemaps[current.value] = true
			f.Sitemaps = append(f.Sitemaps, current.value)
		case current.name == host && f.Host == "":
			f.Host = current.value
		case current.name == cleanParam:
			if cleanRule, ok := parseCleanParam(current.value); ok {
				f.cleanParamRules = append(f.cleanParamRules, cleanRule)
			}
		case current.name == indexPage && isAbsoluteURL(current.value):
			// With a leading slash, an absolute URL can be matched as a path.
			pattern := "/" + current.value
			if !strings.Contains(current.value, "*") && !strings.HasSuffix(current.value, "$") {
				f.IndexPages = append(f.IndexPages, current.value)
				pattern += "$"
			}
			indexPageRules = append(indexPageRules, rule{pattern: NewPattern(pattern)})
		}
	}
	f.indexPageRules = newRuleSet(indexPageRules)
}
