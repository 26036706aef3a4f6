package robots

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A repairSet is a bit set of the syntax errors that were corrected in order to parse a directive.
type repairSet uint8

const (
	repairEncoding repairSet = 1 << iota
	repairNoBreakSpace
	repairMarkup
	repairMultipleDirectives
	repairLeadingCharacters
	repairMisspelling
	repairACAPName
	repairMissingColon
)

func (s repairSet) contains(repair repairSet) bool { return s&repair != 0 }

// markupPattern matches the HTML that caches, error pages and HTML editors insert into a robots.txt.
var markupPattern = regexp.MustCompile(`(?i)<!--.*?(?:-->|$)|</?(?:html|head|body|pre|p|div|span|br)(?:[\s/][^<>]*)?>`)

// parseWithRepairs parses body as its author most probably intended. Unknown directives are kept, with an empty name.
func parseWithRepairs(body []byte) directiveList {
	text := string(limitBody(body))
	if hasUTF16BOM(body) {
		// The decoder substitutes U+FFFD for invalid input, so it returns no error.
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	text = strings.ReplaceAll(text, "\x00", "") // UTF-16 without a byte order mark, as PowerShell appends it
	text = strings.TrimPrefix(dropTruncatedLine(text, len(body)), utf8BOM)
	directives := make([]directive, 0, estimateDirectiveCount(text))
	for lineNumber, line := range iterateLines(text) {
		directives = appendLineDirectives(directives, lineNumber, line)
	}
	return directiveList{directives: directives, matchAgent: matchAgentList}
}

func hasUTF16BOM(body []byte) bool {
	return bytes.HasPrefix(body, []byte{0xFF, 0xFE}) || bytes.HasPrefix(body, []byte{0xFE, 0xFF})
}

// appendLineDirectives repairs line, and appends the directives that it contains.
func appendLineDirectives(directives []directive, lineNumber int, line string) []directive {
	line, repairs := repairCharacters(line)
	segments := []string{line}
	if strings.Contains(line, "<") {
		segments = markupPattern.Split(line, -1)
		if len(segments) > 1 && (strings.Contains(stripComment(line), "<") || containsText(segments[1:])) {
			repairs |= repairMarkup
		}
	}
	initialCount := len(directives)
	for _, segment := range segments {
		text, rest := cutDirective(stripComment(segment))
		if rest != "" {
			repairs |= repairMultipleDirectives
		}
		for text != "" {
			directives = append(directives, parseDirective(lineNumber, text, repairs))
			text, rest = cutDirective(rest)
		}
	}
	// A line that has only markup still needs a warning.
	if len(directives) == initialCount && repairs.contains(repairMarkup) {
		directives = append(directives, directive{lineNumber: lineNumber, repairs: repairs})
	}
	return directives
}

// repairCharacters decodes line as Windows-1252 if it is not UTF-8, and replaces no-break spaces with spaces.
func repairCharacters(line string) (string, repairSet) {
	const noBreakSpace = "\u00A0"
	var repairs repairSet
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line)
		repairs |= repairEncoding
	}
	if strings.Contains(line, noBreakSpace) {
		if strings.Contains(stripComment(line), noBreakSpace) {
			repairs |= repairNoBreakSpace
		}
		line = strings.ReplaceAll(line, noBreakSpace, " ")
	}
	return line, repairs
}

func containsText(segments []string) bool { return trimBlanks(strings.Join(segments, "")) != "" }

// cutDirective splits text at the start of a second directive, which occurs in files that have lost their line breaks.
func cutDirective(text string) (first, rest string) {
	for colonIndex := 0; ; colonIndex++ {
		offset := strings.IndexByte(text[colonIndex:], ':')
		if offset < 0 {
			return text, ""
		}
		colonIndex += offset
		for _, name := range [...]directiveName{userAgent, allow, disallow, sitemap} {
			start := colonIndex - len(name)
			if start > 0 && isBlank(text[start-1]) && strings.EqualFold(text[start:colonIndex], string(name)) {
				return trimBlanks(text[:start]), text[start:]
			}
		}
	}
}

func parseDirective(lineNumber int, text string, repairs repairSet) directive {
	// A byte order mark that was transcoded twice leaves non-ASCII characters before the name.
	trimmed := strings.TrimLeftFunc(text, func(char rune) bool { return char <= ' ' || char >= 0x7F })
	if trimmed != text && trimmed != "" && isLetter(trimmed[0]) {
		text = trimmed
		repairs |= repairLeadingCharacters
	}
	parsed := directive{lineNumber: lineNumber, text: text, repairs: repairs}
	if rawName, value, ok := strings.Cut(text, ":"); ok {
		parsed.rawName = trimBlanks(rawName)
		parsed.value = trimBlanks(value)
		if name, nameRepair := lookupDirectiveName(parsed.rawName); name != "" {
			parsed.name = name
			parsed.repairs |= nameRepair
			return parsed
		}
	}
	if lastBlank := strings.LastIndexAny(text, blanks); lastBlank > 0 {
		rawName := trimBlanks(text[:lastBlank])
		value := text[lastBlank+1:]
		name, nameRepair := lookupDirectiveName(rawName)
		if name != "" && (!name.takesPattern() || isPathPattern(value)) {
			parsed.name = name
			parsed.rawName = rawName
			parsed.value = value
			parsed.repairs |= nameRepair | repairMissingColon
		}
	}
	return parsed
}

// lookupDirectiveName returns the directive that rawName denotes, ignoring letter case, blanks, "-" and "_".
func lookupDirectiveName(rawName string) (directiveName, repairSet) {
	const lowerCaseBit = 0x20
	key := make([]byte, 0, 32)
	for _, char := range []byte(rawName) {
		switch {
		case isBlank(char) || char == '-' || char == '_':
		case !isLetter(char) || len(key) == cap(key):
			return "", 0
		default:
			key = append(key, char|lowerCaseBit)
		}
	}
	if bytes.HasPrefix(key, []byte("acap")) || bytes.HasPrefix(key, []byte("ascp")) {
		return directivesByACAPName[string(key[len("acap"):])], repairACAPName
	}
	name := directivesBySpelling[string(key)]
	if !strings.EqualFold(rawName, string(name)) {
		return name, repairMisspelling
	}
	return name, 0
}

var directivesBySpelling = map[string]directiveName{
	"useragent": userAgent, "allow": allow, "alow": allow,
	"disallow": disallow, "disalow": disallow, "dissalow": disallow, "dissallow": disallow,
	"sallow": disallow, "diasllow": disallow, "disallaw": disallow, "disalllow": disallow,
	"noindex": noindex, "crawldelay": crawlDelay, "requestrate": requestRate, "visittime": visitTime,
	"sitemap": sitemap, "host": host, "cleanparam": cleanParam, "indexpage": indexPage,
}

// directivesByACAPName has the directive names of the Automated Content Access Protocol, without their prefix.
var directivesByACAPName = map[string]directiveName{
	"crawler": userAgent, "disallowcrawl": disallow, "allowcrawl": allow,
}

func splitAgentList(value string) []string {
	return strings.FieldsFunc(value, func(char rune) bool { return char == ',' || char == ' ' || char == '\t' })
}

// matchAgentList treats a User-agent value as a list of product tokens.
func matchAgentList(value, token string) (matchesToken, isWildcard bool) {
	for i, agent := range splitAgentList(value) {
		matchesToken = matchesToken || matchesProductToken(agent, token)
		isWildcard = isWildcard || i == 0 && agent == "*"
	}
	return matchesToken, isWildcard
}

// splitPaths splits "/forms, /logs" into two paths, but leaves "/my files/" as one.
func splitPaths(value string) []string {
	var paths []string
	addPath := func(path string) {
		if path != "" {
			paths = append(paths, path)
		}
	}
	start := 0
	for i := 1; i < len(value); i++ {
		if value[i] == '/' && isBlank(value[i-1]) {
			addPath(strings.TrimSuffix(trimBlanks(value[start:i]), ","))
			start = i
		}
	}
	addPath(value[start:])
	return paths
}

// repairPath converts a path without a leading slash, or an absolute URL, to a pattern.
// hostName is the normalized host of an absolute URL, and empty otherwise.
func repairPath(rawPath string) (hostName, pattern string) {
	switch {
	case isPathPattern(rawPath):
		return "", rawPath
	case isAbsoluteURL(rawPath):
		authority, path := splitURL(rawPath)
		hostName = normalizeHost(authority)
		if hostName == "" {
			return "", ""
		}
		return hostName, path
	}
	return "", "/" + rawPath
}
