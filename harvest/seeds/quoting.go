package seeds

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// QuoteValue returns value in the syntax of the seeds file, with quotes if it needs them.
func QuoteValue(value string) string {
	if !strings.ContainsAny(value, ` #,;'"“”„`) {
		return value
	}
	return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
}

// unterminatedQuote is the rest that cutValue returns if a quote is not closed.
const unterminatedQuote = `"`

// closingQuotes maps each opening quote, including typographic ones, to the characters that can close it.
var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '“': `”"`, '”': `”`, '„': `“”`, '‘': `’`, '«': `»`}

// cutValue splits text after its first word or quoted string. Inside double quotes, "" is one literal quote.
func cutValue(text string) (value, rest string) {
	opening, openingSize := utf8.DecodeRuneInString(text)
	closing, isQuoted := closingQuotes[opening]
	if !isQuoted {
		end := strings.IndexFunc(text+" ", unicode.IsSpace)
		return text[:end], strings.TrimSpace(text[end:])
	}
	rest = text[openingSize:]
	for {
		end := strings.IndexAny(rest, closing)
		if end < 0 {
			return value + rest, unterminatedQuote
		}
		_, closingSize := utf8.DecodeRuneInString(rest[end:])
		value += rest[:end]
		rest = rest[end+closingSize:]
		if opening != '"' || !strings.HasPrefix(rest, `"`) {
			return strings.TrimSpace(value), strings.TrimSpace(rest)
		}
		value += `"`
		rest = rest[1:]
	}
}
