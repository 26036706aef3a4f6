package robots

import (
	"slices"
	"strings"
)

// A cleanParamRule is a Clean-param directive: the query parameters that do not affect a page's content.
type cleanParamRule struct {
	parameterNames []string
	pattern        *Pattern // nil if the rule applies to all URLs
}

func parseCleanParam(value string) (cleanParamRule, bool) {
	fields := strings.Fields(value)
	if len(fields) == 0 || len(fields) > 2 || isPathPattern(fields[0]) {
		return cleanParamRule{}, false
	}
	parsed := cleanParamRule{parameterNames: strings.FieldsFunc(fields[0], func(char rune) bool { return char == '&' })}
	if len(fields) == 2 {
		_, path := repairPath(fields[1])
		parsed.pattern = NewPattern(path)
	}
	return parsed, len(parsed.parameterNames) > 0
}

// CleanURL returns url without the query parameters that the matching Clean-param directives list.
// The other parameters keep their order and encoding.
func (f *File) CleanURL(url string) string {
	if len(f.cleanParamRules) == 0 {
		return url
	}
	withoutFragment, _, _ := strings.Cut(url, "#")
	base, query, hasQuery := strings.Cut(withoutFragment, "?")
	if !hasQuery {
		return url
	}
	parameters := strings.Split(query, "&")
	originalCount := len(parameters)
	path := newMatchTarget(url).path
	useOrderedPrefilter := len(f.cleanParamRules) > orderedPrefilterThreshold
	for _, cleanRule := range f.cleanParamRules {
		if !slices.ContainsFunc(parameters, cleanRule.matchesParameter) {
			continue
		}
		if cleanRule.pattern == nil || cleanRule.pattern.exact.matchPath(path, useOrderedPrefilter) {
			parameters = slices.DeleteFunc(parameters, cleanRule.matchesParameter)
		}
	}
	if len(parameters) == originalCount {
		return url
	}
	query = strings.Join(parameters, "&")
	if query != "" {
		base += "?" + query
	}
	return base + url[len(withoutFragment):]
}

// matchesParameter reports whether the rule removes parameter, which has the form name=value.
func (r cleanParamRule) matchesParameter(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	return slices.Contains(r.parameterNames, name)
}
