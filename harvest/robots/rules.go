package robots

import (
	"cmp"
	"slices"
	"strings"
)

// A rule is one pattern of an Allow, Disallow or Noindex directive.
type rule struct {
	pattern    *Pattern
	isAllow    bool
	hostName   string // set if the rule was written as an absolute URL, and so applies only to that host
	lineNumber int
	text       string
}

func newRule(source directive, hostName, pattern string) rule {
	return rule{
		pattern:    NewPattern(pattern),
		isAllow:    source.name == allow,
		hostName:   hostName,
		lineNumber: source.lineNumber,
		text:       source.text,
	}
}

// getPrecedence ranks a longer pattern higher, and Allow above Disallow at equal length (RFC 9309, section 2.2.2).
func (r rule) getPrecedence() int {
	precedence := 2 * len(r.pattern.exact.pattern)
	if r.isAllow {
		precedence++
	}
	return precedence
}

// A ruleSet has its rules in descending order of precedence, so the first matching rule decides.
type ruleSet struct {
	rules               []rule
	changesWhenFolded   bool
	useOrderedPrefilter bool
}

// orderedPrefilterThreshold is the number of wildcards above which compiling every pattern would be slow.
// See [matcher.passesPrefilter].
const orderedPrefilterThreshold = 1000

func newRuleSet(rules []rule) ruleSet {
	slices.SortFunc(rules, func(left, right rule) int {
		return cmp.Or(right.getPrecedence()-left.getPrecedence(), left.lineNumber-right.lineNumber)
	})
	set := ruleSet{rules: rules}
	wildcardCount := 0
	for _, current := range rules {
		if current.pattern.exact.pattern != current.pattern.folded.pattern {
			set.changesWhenFolded = true
		}
		wildcardCount += strings.Count(current.pattern.exact.pattern, "*")
	}
	set.useOrderedPrefilter = wildcardCount > orderedPrefilterThreshold
	return set
}

func (s *ruleSet) evaluateTarget(target matchTarget, pass Pass) Verdict {
	if target.path == "/robots.txt" { // implicitly allowed (RFC 9309, section 2.2.2)
		return Verdict{Allowed: true}
	}
	matched := s.findRule(target)
	if matched == nil {
		return Verdict{Allowed: true}
	}
	return Verdict{Allowed: matched.isAllow, Line: matched.lineNumber, Rule: formatExcerpt(matched.text), Pass: pass}
}

// findRule returns the rule of highest precedence that matches target, or nil.
func (s *ruleSet) findRule(target matchTarget) *rule {
	var targetHost string // computed on demand, because few rules have a host
	for i := range s.rules {
		candidate := &s.rules[i]
		if candidate.hostName != "" {
			if targetHost == "" {
				targetHost = normalizeHost(target.authority)
			}
			if candidate.hostName != targetHost {
				continue
			}
		}
		pathMatcher := &candidate.pattern.exact
		if target.isFolded {
			pathMatcher = &candidate.pattern.folded
		}
		if pathMatcher.matchPath(target.path, s.useOrderedPrefilter) {
			return candidate
		}
	}
	return nil
}

// disallowsAll reports whether a rule that matches every path takes precedence over all Allow rules.
func (s *ruleSet) disallowsAll() bool {
	for _, current := range s.rules {
		if current.isAllow {
			return false
		}
		pattern := current.pattern.exact.pattern
		if current.hostName == "" && pattern != "" && strings.Trim(pattern[1:], "*") == "" {
			return true
		}
	}
	return false
}

func buildStandardRules(directives []directive) []rule {
	rules := make([]rule, 0, len(directives))
	for _, current := range directives {
		if isPathPattern(current.value) {
			rules = append(rules, newRule(current, "", current.value))
		}
	}
	return rules
}

// buildRepairedRules returns a rule for each path in the directives that have one of names.
func buildRepairedRules(directives []directive, names ...directiveName) []rule {
	var rules []rule
	for _, current := range directives {
		if !slices.Contains(names, current.name) {
			continue
		}
		for _, rawPath := range splitPaths(current.value) {
			hostName, pattern := repairPath(rawPath)
			rules = append(rules, newRule(current, hostName, pattern))
		}
	}
	return rules
}

// filterAccessDirectives returns the Allow and Disallow directives, without modifying its argument.
func filterAccessDirectives(directives []directive) []directive {
	isOtherDirective := func(current directive) bool { return current.name != allow && current.name != disallow }
	if !slices.ContainsFunc(directives, isOtherDirective) {
		return directives
	}
	return slices.DeleteFunc(slices.Clone(directives), isOtherDirective)
}

// isSameRule reports whether the standard and the repaired form of a directive produce the same rule.
func isSameRule(standard, repaired directive) bool {
	value := repaired.value
	needsNoRepair := value == "" || isPathPattern(value) && !strings.ContainsAny(value, blanks)
	return standard.name == repaired.name && standard.value == value && needsNoRepair
}
