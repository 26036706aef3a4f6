// Package textutil normalizes harvested text, and sanitizes it for output.
package textutil

import (
	"strings"
	"unicode"
)

// SanitizeForTerminal returns text as one line without terminal escape sequences. Line breaks and tabs
// become spaces, and other control characters and bidirectional controls are removed.
func SanitizeForTerminal(text string) string {
	return strings.Map(func(char rune) rune {
		switch {
		case unicode.IsSpace(char):
			return ' '
		case unicode.IsControl(char), unicode.Is(unicode.Bidi_Control, char):
			return -1
		}
		return char
	}, text)
}
