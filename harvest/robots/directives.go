package robots

import "strings"

// A directiveName is the canonical spelling of a directive's name. It is empty for an unknown directive.
type directiveName string

const (
	userAgent   directiveName = "User-agent"
	allow       directiveName = "Allow"
	disallow    directiveName = "Disallow"
	noindex     directiveName = "Noindex"
	crawlDelay  directiveName = "Crawl-delay"
	requestRate directiveName = "Request-rate"
	visitTime   directiveName = "Visit-time"
	sitemap     directiveName = "Sitemap"
	host        directiveName = "Host"
	cleanParam  directiveName = "Clean-param"
	indexPage   directiveName = "Indexpage"
)

// takesPattern reports whether the directive's value is a path pattern.
func (n directiveName) takesPattern() bool { return n == allow || n == disallow || n == noindex }

// isGroupMember reports whether the directive belongs to the preceding User-agent lines, and so ends their sequence.
func (n directiveName) isGroupMember() bool {
	return n.takesPattern() || n == crawlDelay || n == requestRate || n == visitTime
}

// A directive is one name and value. [parseWithRepairs] can find several on one line.
type directive struct {
	lineNumber int
	text       string // the source text, without its comment
	rawName    string // the name as the file spells it
	name       directiveName
	value      string
	repairs    repairSet
}

// A directiveList is the result of [parseStandard] or [parseWithRepairs].
type directiveList struct {
	directives []directive
	// matchAgent reports whether a User-agent value names the product token, and whether it is the wildcard.
	matchAgent func(value, token string) (matchesToken, isWildcard bool)
}

// parseStandard parses the three directives of RFC 9309, section 2.2, and drops all other lines.
func parseStandard(body []byte) directiveList {
	text := strings.TrimPrefix(dropTruncatedLine(string(limitBody(body)), len(body)), utf8BOM)
	directives := make([]directive, 0, estimateDirectiveCount(text))
	for lineNumber, line := range iterateLines(text) {
		line = stripComment(line)
		rawName, value, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		rawName = trimBlanks(rawName)
		for _, name := range [...]directiveName{disallow, allow, userAgent} {
			// Comparing byte lengths excludes the non-ASCII letters that case-fold to ASCII.
			if len(rawName) == len(name) && strings.EqualFold(rawName, string(name)) {
				parsed := directive{lineNumber: lineNumber, text: line, name: name, value: trimBlanks(value)}
				directives = append(directives, parsed)
			}
		}
	}
	return directiveList{directives: directives, matchAgent: matchStandardAgent}
}

func matchStandardAgent(value, token string) (matchesToken, isWildcard bool) {
	isWildcard = value == "*" || strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "*\t")
	return matchesProductToken(value, token), isWildcard
}

// selectGroupDirectives merges the groups that name agent or, if there are none, the wildcard groups.
func (l directiveList) selectGroupDirectives(agent string) []directive {
	token := getProductToken(agent)
	hasOwnGroup := l.hasGroupFor(token)
	selected := make([]directive, 0, len(l.directives))
	var isGroupSelected, followsUserAgent bool
	for _, current := range l.directives {
		switch {
		case current.name == userAgent:
			matchesToken, isWildcard := l.matchAgent(current.value, token)
			isGroupSelected = isGroupSelected && followsUserAgent || matchesToken || isWildcard && !hasOwnGroup
			followsUserAgent = true
		case current.name.isGroupMember():
			followsUserAgent = false
			if isGroupSelected {
				selected = append(selected, current)
			}
		}
	}
	return selected
}

// hasGroupFor reports whether a User-agent directive names token.
func (l directiveList) hasGroupFor(token string) bool {
	for _, current := range l.directives {
		if current.name != userAgent {
			continue
		}
		if matchesToken, _ := l.matchAgent(current.value, token); matchesToken {
			return true
		}
	}
	return false
}

// getPreamble returns the directives before the first User-agent directive.
func (l directiveList) getPreamble() []directive {
	for i, current := range l.directives {
		if current.name == userAgent {
			return l.directives[:i]
		}
	}
	return l.directives
}

// getProductToken returns the leading letters, digits, "_" and "-" of agent: "HarvestBot" for "HarvestBot/1.0".
func getProductToken(agent string) string {
	end := 0
	for end < len(agent) && isTokenByte(agent[end]) {
		end++
	}
	return agent[:end]
}

func matchesProductToken(value, token string) bool {
	return token != "" && strings.EqualFold(getProductToken(value), token)
}
