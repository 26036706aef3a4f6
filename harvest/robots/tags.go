package robots

import (
	"strconv"
	"strings"
	"unicode"
)

// Tags holds the restrictions that a page's robots meta tags and X-Robots-Tag headers impose on a user agent.
// The zero value imposes none.
type Tags struct {
	NoIndex  bool
	NoFollow bool
	// MaxSnippet is the maximum length of a snippet in characters, or nil for no limit.
	MaxSnippet *int
}

// ReadTags merges a page's robots tags; in a conflict the most restrictive value applies. metaContents are the
// content attributes of the meta elements named "robots" or agent, and headerValues are the X-Robots-Tag values.
func ReadTags(agent string, metaContents, headerValues []string) Tags {
	var tags Tags
	for _, content := range metaContents {
		tags.applyDirectiveList(content, "", false)
	}
	for _, value := range headerValues {
		tags.applyDirectiveList(value, getProductToken(agent), true)
	}
	return tags
}

// applyDirectiveList applies a comma-separated list. In a header, a prefix such as "otherbot:" restricts
// the following directives to that user agent, until the next such prefix.
func (t *Tags) applyDirectiveList(list, token string, isHeader bool) {
	appliesToAgent := true
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		item = strings.TrimSpace(item)
		for item != "" {
			name, rest := cutWord(item, func(char rune) bool { return char == ':' || unicode.IsSpace(char) })
			rest, hasColon := strings.CutPrefix(rest, ":")
			item = strings.TrimSpace(rest)
			var value string
			switch {
			case hasColon && requiresTagValue(name):
				value, item = cutWord(item, unicode.IsSpace)
			case hasColon && isHeader && strings.Trim(name, "0123456789") != "": // digits are the hour in a date
				appliesToAgent = name == "*" || matchesProductToken(name, token)
				continue
			}
			if appliesToAgent {
				t.applyDirective(name, value)
			}
		}
	}
}

func cutWord(text string, isDelimiter func(rune) bool) (word, rest string) {
	if end := strings.IndexFunc(text, isDelimiter); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func requiresTagValue(name string) bool {
	switch name {
	case "max-snippet", "max-image-preview", "max-video-preview", "unavailable_after":
		return true
	}
	return false
}

func (t *Tags) applyDirective(name, value string) {
	switch name {
	case "noindex":
		t.NoIndex = true
	case "nofollow":
		t.NoFollow = true
	case "none":
		t.NoIndex = true
		t.NoFollow = true
	case "nosnippet":
		t.limitSnippet(0)
	case "max-snippet":
		if maxLength, err := strconv.Atoi(value); err == nil && maxLength >= 0 {
			t.limitSnippet(maxLength)
		}
	}
}

func (t *Tags) limitSnippet(maxLength int) {
	if t.MaxSnippet == nil || maxLength < *t.MaxSnippet {
		t.MaxSnippet = &maxLength
	}
}
