package textutil

import "testing"

func TestSanitizeForTerminal_RemovesControlCharacters(t *testing.T) {
	for input, expected := range map[string]string{
		"Åström, 図書館":       "Åström, 図書館",
		"a\x1b[2Jb\u009b2J": "a[2Jb2J",
		"two\nlines":        "two lines",
		"gpj\u202e.exe":     "gpj.exe",
		"\x9b2J":            "\ufffd2J",
	} {
		if actual := SanitizeForTerminal(input); actual != expected {
			t.Errorf("SanitizeForTerminal(%q) = %q, expected %q", input, actual, expected)
		}
	}
}

func TestNormalizeWhitespace_CollapsesAndTrims(t *testing.T) {
	for input, expected := range map[string]string{
		"":              "",
		"a b":           "a b",
		" a  b ":        "a b",
		"a\r\n\tb\x00c": "a b c",
		"å\u00a0b":      "å b",
		"caf\xe9":       "caf\ufffd",
	} {
		if actual := NormalizeWhitespace(input); actual != expected {
			t.Errorf("NormalizeWhitespace(%q) = %q, expected %q", input, actual, expected)
		}
	}
}
