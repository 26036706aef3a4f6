package metadata

import (
	"strconv"
	"strings"
	"unicode"
)

// maxDateBytes is the length of the prefix of a value that is searched for a date. A longer value is prose.
const maxDateBytes = 200

// A dateToken is a run of digits or a run of lower-case letters.
type dateToken struct {
	text string
	// separator is the punctuation and white space between this token and the next.
	separator string
	// digitCount and number are 0 for a run of letters.
	digitCount int
	number     int
}

func tokenizeDate(value string) []dateToken {
	var tokens []dateToken
	remaining := strings.TrimLeftFunc(strings.ToLower(value[:min(len(value), maxDateBytes)]), isDateSeparator)
	for remaining != "" {
		var token dateToken
		token.text, remaining = cutRun(remaining, isASCIIDigit)
		if token.text != "" {
			token.digitCount = len(token.text)
			token.number = parseDigits(token.text)
		} else {
			token.text, remaining = cutRun(remaining, unicode.IsLetter)
		}
		token.separator, remaining = cutRun(remaining, isDateSeparator)
		tokens = append(tokens, token)
	}
	return tokens
}

// cutRun splits text after its longest prefix of characters that satisfy predicate.
func cutRun(text string, predicate func(rune) bool) (run, remaining string) {
	remaining = strings.TrimLeftFunc(text, predicate)
	return text[:len(text)-len(remaining)], remaining
}

func isASCIIDigit(character rune) bool { return '0' <= character && character <= '9' }

func isDateSeparator(character rune) bool {
	return !isASCIIDigit(character) && !unicode.IsLetter(character)
}

func parseDigits(digits string) int {
	number, _ := strconv.Atoi(digits) // an overflow gives a number that is not a valid year, month or day
	return number
}
