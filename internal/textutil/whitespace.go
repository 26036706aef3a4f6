package textutil

import (
	"strings"
	"unicode"
)

// NormalizeWhitespace returns text as trimmed, valid UTF-8 in which each sequence of whitespace or control characters
// is one space. It does not allocate for ASCII text that is already normalized.
func NormalizeWhitespace(text string) string {
	for i := range len(text) {
		char := text[i]
		if char < ' ' || char > '~' || char == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			words := strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), isWordSeparator)
			return strings.Join(words, " ")
		}
	}
	return text
}

func isWordSeparator(char rune) bool { return unicode.IsControl(char) || unicode.IsSpace(char) }
