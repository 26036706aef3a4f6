package metadata

import (
	"slices"
	"strings"
)

// maxYear is the largest number that is accepted as a year.
const maxYear = 2199

func isValidYear(number int) bool { return 1 <= number && number <= maxYear }

func (t dateToken) isFourDigitYear() bool { return t.digitCount == 4 && isValidYear(t.number) }

// isCompactDate reports whether the token is YYYYMMDD, optionally followed by hhmm or hhmmss.
func (t dateToken) isCompactDate() bool {
	if t.digitCount != 8 && t.digitCount != 12 && t.digitCount != 14 {
		return false
	}
	year, month, day := splitCompactDate(t.text)
	return 1000 <= year && year <= maxYear && month <= 12 && day <= 31
}

func splitCompactDate(digits string) (year, month, day int) {
	return parseDigits(digits[:4]), parseDigits(digits[4:6]), parseDigits(digits[6:8])
}

// findYearToken returns the index of the first year, decade or compact date in tokens.
// It returns -1 if there is none or if the date is before the common era.
func findYearToken(tokens []dateToken) int {
	for i, token := range tokens {
		if i+1 < len(tokens) && (tokens[i+1].text == "bc" || tokens[i+1].text == "bce") {
			return -1
		}
		isDecade := token.digitCount == 3 && 100 <= token.number && token.number <= maxYear/10 &&
			hasMaskedDigits(tokens[i:], 1)
		isUTCOffset := i > 0 && strings.HasSuffix(tokens[i-1].separator, "+")
		// Some programs write 0001-01-01 for a missing date.
		isYear := token.isFourDigitYear() && token.number > 1 && !isUTCOffset
		if isYear || isDecade || token.isCompactDate() {
			return i
		}
	}
	return -1
}

// hasMaskedDigits reports whether tokens start with a year whose last maskLength digits are unknown:
// 192- or 192? in catalogues, 192u in MARC, 192X in EDTF.
func hasMaskedDigits(tokens []dateToken, maskLength int) bool {
	suffix := tokens[0].separator
	if len(tokens) > 1 {
		isDimensions := len(tokens) > 2 && tokens[1].separator == "" // such as 120x180
		if suffix != "" || isDimensions {
			return false
		}
		suffix = tokens[1].text
	}
	return slices.ContainsFunc([]string{"-", "?", "u", "x"}, func(maskCharacter string) bool {
		mask := strings.Repeat(maskCharacter, maskLength)
		return suffix == mask || len(tokens) == 1 && strings.HasPrefix(suffix, mask)
	})
}

// parseCentury returns the year range for "19th century" or the catalogue notation "18--", or "".
func parseCentury(tokens []dateToken) string {
	for i, token := range tokens {
		if token.digitCount > 2 || token.number < 1 || token.number > maxYear/100 {
			continue
		}
		if i+3 == len(tokens) && tokens[i+2].text == "century" {
			return formatYearRange(max(1, token.number*100-100), token.number*100-1)
		}
		if i == 0 && token.digitCount == 2 && hasMaskedDigits(tokens, 2) {
			return formatYearRange(token.number*100, token.number*100+99)
		}
	}
	return ""
}

// findRangeEnd returns the last year of a range that starts at tokens[yearIndex],
// such as "1920s", "1914-18" or "1914 to 1918". It returns 0 if there is no range.
func findRangeEnd(tokens []dateToken, yearIndex int) int {
	yearToken := tokens[yearIndex]
	laterTokens := tokens[yearIndex+1:]
	if len(laterTokens) == 0 {
		return 0
	}
	for i, token := range laterTokens {
		isUTCOffset := i > 0 && strings.ContainsAny(laterTokens[i-1].separator, "+-") && hasTimeOfDay(laterTokens[:i])
		if token.isFourDigitYear() && token.number > yearToken.number && !isUTCOffset {
			return max(token.number, findRangeEnd(laterTokens, i))
		}
	}
	return findAbbreviatedRangeEnd(yearToken, laterTokens)
}

// findAbbreviatedRangeEnd returns the last year of "1800s", "1920s" or "1914-18", or 0. laterTokens is not empty.
func findAbbreviatedRangeEnd(yearToken dateToken, laterTokens []dateToken) int {
	year := yearToken.number
	nextToken := laterTokens[0]
	// The suffixes are those of English 1920s, German 1920er and Swedish 1920-talet.
	hasDecadeSuffix := nextToken.text == "s" || nextToken.text == "er" || strings.HasPrefix(nextToken.text, "tal")
	isTwoDigitYear := len(laterTokens) == 1 && nextToken.digitCount == 2 && nextToken.number > 12
	switch {
	case hasDecadeSuffix && year%100 == 0 && year < 1900:
		return year + 99
	case hasDecadeSuffix && year%10 == 0:
		return year + 9
	case isTwoDigitYear && strings.ContainsAny(yearToken.separator, "-–/"):
		return year - year%100 + nextToken.number
	}
	return 0
}

func hasTimeOfDay(tokens []dateToken) bool {
	return slices.ContainsFunc(tokens, func(token dateToken) bool { return token.separator == ":" })
}
