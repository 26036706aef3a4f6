package enrich

import (
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/metadata"
)

const (
	// maxPatternBytes is the length of the longest block that may have variable parts.
	maxPatternBytes = 400
	// minFixedWords is the number of words that a pattern needs besides its variable parts.
	minFixedWords = 3
	// minTitleBytes keeps a very short title from matching parts of other words.
	minTitleBytes = 3
	// placeholder replaces a variable part. Extracted text has no control characters.
	placeholder = "\x00"
)

// A masker replaces the variable parts that a template fills in: the page's title and URL, a date or time of the
// web's era, a version or a duration. Other numbers and names are content, so they make blocks differ.
type masker struct {
	// pageValues are the URL, the title and the title's segments. A value precedes those that it contains.
	pageValues []string
	words      []string // reused for each block
}

func newMasker(document *metadata.Document) *masker {
	segments := []string{document.Title}
	for _, separator := range model.ListTitleSeparators() {
		if strings.Contains(document.Title, separator) {
			lastOffset := strings.LastIndex(document.Title, separator)
			segments = append(segments, document.Title[:lastOffset])
			segments = append(segments, strings.Split(document.Title, separator)...)
		}
	}
	segments = slices.DeleteFunc(segments, func(segment string) bool { return len(segment) < minTitleBytes })
	return &masker{pageValues: append([]string{document.URL}, slices.Compact(segments)...)}
}

// hashPattern returns the hash of text without its variable parts.
// It returns 0 if text has none, or too few other words.
func (m *masker) hashPattern(text string) int64 {
	if len(text) > maxPatternBytes || strings.Count(text, " ") < minFixedWords {
		return 0
	}
	maskedText := text
	valueCount := 0
	for _, value := range m.pageValues {
		if strings.Contains(maskedText, value) {
			maskedText = strings.ReplaceAll(maskedText, value, placeholder)
			valueCount++
		}
	}
	if valueCount == 0 && !mayHaveVariableNumber(text) {
		return 0
	}
	m.words = slices.AppendSeq(m.words[:0], strings.SplitSeq(maskedText, " "))
	hasVariableNumber := maskNumbers(m.words)
	if valueCount == 0 && !hasVariableNumber {
		return 0
	}
	// A block with several page values, such as a citation, has few other words but is no less formulaic.
	return hashMaskedWords(m.words, minFixedWords-max(0, valueCount-1))
}

// hashMaskedWords returns 0 if fewer than minFixedCount of words are not masked.
// It treats consecutive placeholders as one, because dates differ in their number of words.
func hashMaskedWords(words []string, minFixedCount int) int64 {
	hash := uint64(1)
	fixedCount := 0
	for _, word := range slices.Compact(words) {
		hash = model.MixHash(hash, word)
		if !strings.Contains(word, placeholder) && countWords(word) > 0 {
			fixedCount++
		}
	}
	if fixedCount < minFixedCount {
		return 0
	}
	return int64(hash)
}

// mayHaveVariableNumber is a fast test that is true for every text in which maskNumbers replaces a word:
// the text has a digit that a digit follows, directly or after one separator.
func mayHaveVariableNumber(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		if isDigit(text[i]) && (isDigit(text[i+1]) || text[i+1] == '.' && i+2 < len(text) && isDigit(text[i+2])) {
			return true
		}
	}
	return false
}

func isDigit(character byte) bool { return '0' <= character && character <= '9' }

// maskNumbers replaces the words of dates, times, versions and durations, and reports whether there were any.
func maskNumbers(words []string) bool {
	hasMasked := false
	for i, word := range words {
		switch shape := getNumberShape(word); {
		case shape == "":
			continue
		case hasRecentYear(word):
			maskDate(words, i)
		case isTimeShape(shape):
			maskTime(words, i)
		case isVersion(words, i, shape) || i+1 < len(words) && isDurationUnit(words[i+1]):
			words[i] = placeholder
		default:
			continue
		}
		hasMasked = true
	}
	return hasMasked
}

// getNumberShape returns word from its first digit to its last, with each number as "9". It is "" without a digit.
func getNumberShape(word string) string {
	var shape []byte
	shapeLength := 0
	for i := range len(word) {
		switch {
		case !isDigit(word[i]):
			if shapeLength > 0 {
				shape = append(shape, word[i])
			}
		case i == 0 || !isDigit(word[i-1]):
			shape = append(shape, '9')
			shapeLength = len(shape)
		}
	}
	return string(shape[:shapeLength])
}

// hasRecentYear reports whether word is a year from 1995 to 2099, a range of years, or a numeric date with one.
// An earlier date describes an item, not a web page.
func hasRecentYear(word string) bool {
	hasYear := false
	for number := range strings.FieldsFuncSeq(word, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(number) == 3 || len(number) > 4 {
			return false
		}
		hasYear = hasYear || len(number) == 4 && number >= "1995" && number <= "2099"
	}
	return hasYear
}

func isTimeShape(shape string) bool { return shape == "9:9" || strings.HasPrefix(shape, "9:9:9") }

// maskDate replaces the year at words[yearIndex], and the day, month and weekday before it.
func maskDate(words []string, yearIndex int) {
	const maxDayDistance = 4 // as in "3 de mayo de 2020"
	start := yearIndex
	if getNumberShape(words[yearIndex]) == "9" {
		for i := yearIndex - 1; i >= max(0, yearIndex-maxDayDistance) && start == yearIndex; i-- {
			if isDayNumber(words[i]) {
				start = i
			}
		}
	}
	for start > 0 && isCalendarName(words[start-1]) {
		start--
	}
	for i := start; i <= yearIndex; i++ {
		words[i] = placeholder
	}
}

func isDayNumber(word string) bool {
	number := strings.TrimRight(word, ".,stndrh") // "1st", "2nd", "3rd", "4th"
	return len(number) > 0 && len(number) <= 2 && isDigit(number[0]) && isDigit(number[len(number)-1])
}

func isCalendarName(word string) bool {
	const names = " January February March April May June July August September October November December" +
		" Monday Tuesday Wednesday Thursday Friday Saturday Sunday "
	const minAbbreviationBytes = 3
	name := strings.Trim(word, "(.,")
	return len(name) >= minAbbreviationBytes && strings.Contains(names, " "+name)
}

func maskTime(words []string, index int) {
	words[index] = placeholder
	if index+1 < len(words) {
		suffix := strings.ToLower(strings.ReplaceAll(strings.TrimRight(words[index+1], ",)"), ".", ""))
		if suffix == "am" || suffix == "pm" {
			words[index+1] = placeholder
		}
	}
}

// isVersion reports whether words[index] is a version such as "v2.1", "version 2.1" or "2.1.3".
// A shelf mark has the last form too, but is usually introduced as a number.
func isVersion(words []string, index int, shape string) bool {
	if !strings.HasPrefix(shape, "9.9") {
		return false
	}
	var previousWord string
	if index > 0 {
		previousWord = strings.ToLower(strings.Trim(words[index-1], "(:."))
	}
	switch previousWord {
	case "version", "release", "revision", "build":
		return true
	case "number", "no", "id", "identifier", "reference", "ref", "shelfmark", "accession":
		return false
	}
	return words[index][0] == 'v' || strings.HasPrefix(shape, "9.9.9")
}

func isDurationUnit(word string) bool {
	unit := strings.TrimRight(word, ".,)")
	return unit == "seconds" || unit == "milliseconds" || unit == "ms"
}
