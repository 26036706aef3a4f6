package robots

import (
	"bytes"
	"fmt"
	"slices"
)

// A Warning describes an error in a robots.txt, how the parser handled it, and how to fix it.
type Warning struct {
	// Line is the 1-based line number, or 0 if the warning concerns the whole file.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Warnings checks every group of the robots.txt in body, and returns the warnings in line order.
// siteURL is any URL of the site that serves the file, or "" if that is unknown.
func Warnings(body []byte, agent, siteURL string) []Warning {
	authority, _ := splitURL(siteURL)
	checker := linter{siteHost: normalizeHost(authority), isHTML: isHTML(body), seen: map[Warning]bool{}}
	checker.checkFile(body, agent)
	parsed := parseWithRepairs(body)
	preambleLength := len(parsed.getPreamble())
	for i, current := range parsed.directives {
		checker.checkRepairs(current)
		checker.checkValue(current)
		if i < preambleLength && current.name.takesPattern() {
			checker.addWarning(current.lineNumber, "%s precedes the first User-agent line, so it applies to no "+
				`crawler and was ignored; add "User-agent: *" above it`, current.name)
		}
	}
	checker.checkGroupsWithoutRules(parsed.directives)
	slices.SortStableFunc(checker.warnings, func(left, right Warning) int { return left.Line - right.Line })
	return checker.warnings
}

// GetWarning explains a verdict that disallows url although RFC 9309 allows it. ok is false for any other verdict.
func (v Verdict) GetWarning(url string) (warning Warning, ok bool) {
	if v.Allowed || v.Pass == Standard {
		return Warning{}, false
	}
	var cause, fix string
	switch v.Pass {
	case Repaired:
		cause = "the file was repaired"
		fix = "fix the errors that the other warnings report"
	case RepairedFolded:
		cause = "the file was repaired and letter case is ignored"
		fix = "fix the file, and add a rule with the same letter case as the URL"
	default:
		cause = "letter case is ignored (as is the percent-encoding of ://)"
		fix = "add a rule with the same spelling as the URL"
	}
	message := fmt.Sprintf("%s is disallowed by %q only because %s; -strict allows it, and so will most crawlers: %s",
		formatExcerpt(url), v.Rule, cause, fix)
	return Warning{Line: v.Line, Message: message}, true
}

// A linter collects the distinct warnings of one file.
type linter struct {
	siteHost string // normalized; empty if unknown
	isHTML   bool
	warnings []Warning
	seen     map[Warning]bool
}

func (l *linter) addWarning(lineNumber int, format string, args ...any) {
	warning := Warning{Line: lineNumber, Message: fmt.Sprintf(format, args...)}
	if !l.seen[warning] {
		l.seen[warning] = true
		l.warnings = append(l.warnings, warning)
	}
}

// checkFile adds the warnings that concern the whole file.
func (l *linter) checkFile(body []byte, agent string) {
	if hasUTF16BOM(body) {
		l.addWarning(0, "the file is encoded as UTF-16; it was decoded, but most crawlers cannot parse it; "+
			"save it as UTF-8")
	} else if bytes.IndexByte(body, 0) >= 0 {
		l.addWarning(0, "the file contains NUL bytes, as UTF-16 without a byte order mark does; they were removed, "+
			"but most crawlers cannot parse it; save it as UTF-8")
	}
	if l.isHTML {
		l.addWarning(0, "the file is an HTML page, not plain text; only the rules found in it apply; "+
			"serve plain text, or respond with status 404 if there are no rules")
	}
	if len(body) > MaxSize {
		l.addWarning(0, "the file exceeds 500 KiB, and the rest was ignored; "+
			"shorten it with wildcards or directory prefixes")
	}
	file := Parse(body, agent)
	if file.standardRules.disallowsAll() || file.repairedRules.disallowsAll() {
		l.addWarning(0, "every URL is disallowed for %s; "+
			`to allow it, add the two lines "User-agent: %[1]s" and "Allow: /"`, getProductToken(agent))
	}
}

// lineRepairMessages are the warnings that quote no part of the directive, in output order.
var lineRepairMessages = [...]struct {
	repair  repairSet
	message string
}{
	{repairEncoding, "the line is not valid UTF-8, and was decoded as Windows-1252; save the file as UTF-8"},
	{repairNoBreakSpace, "a no-break space (U+00A0) was parsed as a space; replace it with a space"},
	{repairMultipleDirectives, "the line has several directives, which were parsed separately; write one per line"},
	{repairLeadingCharacters, "invalid characters before the name, such as a corrupt byte order mark, " +
		"were skipped; delete them"},
}

// checkRepairs adds a warning for each repair that current needed.
func (l *linter) checkRepairs(current directive) {
	if current.repairs.contains(repairMarkup) && !l.isHTML {
		l.addWarning(current.lineNumber, "HTML markup was removed from this line, but other crawlers may fail "+
			"to parse it; delete the markup, and start comments with #")
	}
	if current.name == "" {
		return
	}
	for _, entry := range lineRepairMessages {
		if current.repairs.contains(entry.repair) {
			l.addWarning(current.lineNumber, "%s", entry.message)
		}
	}
	switch {
	case current.repairs.contains(repairMisspelling):
		l.addWarning(current.lineNumber, "%q is misspelled, and was parsed as %s; write %q",
			formatExcerpt(current.rawName), current.name, current.formatWithValue(current.value))
	case current.repairs.contains(repairACAPName):
		l.addWarning(current.lineNumber,
			"%q is an ACAP name that other crawlers ignore, and was parsed as %s; write %q",
			formatExcerpt(current.rawName), current.name, current.formatWithValue(current.value))
	}
	if current.repairs.contains(repairMissingColon) {
		l.addWarning(current.lineNumber, "the colon is missing, and was supplied; write %q",
			current.formatWithValue(current.value))
	}
}

// formatWithValue returns the directive in valid syntax, with value in place of its own value.
func (d directive) formatWithValue(value string) string {
	return trimBlanks(string(d.name) + ": " + formatExcerpt(value))
}

// checkGroupsWithoutRules warns about each group without Allow or Disallow, which RFC 9309 merges with the next group.
func (l *linter) checkGroupsWithoutRules(directives []directive) {
	var firstMember *directive // the first directive of the current group, while the group has no rule
	needsRule := false
	for i, current := range directives {
		switch {
		case current.name == userAgent:
			if firstMember != nil {
				l.addWarning(firstMember.lineNumber, "this group has %s but no Allow or Disallow, so RFC 9309 merges "+
					`it with the next group; both interpretations were applied; end it with an empty "Disallow:"`,
					firstMember.name)
			}
			firstMember = nil
			needsRule = true
		case current.name == allow || current.name == disallow:
			firstMember = nil
			needsRule = false
		case current.name.isGroupMember() && needsRule && firstMember == nil:
			firstMember = &directives[i]
		}
	}
}
