package trap

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"harvest/extract"
	"harvest/metadata"
)

const (
	// minPhraseLength is the length in bytes from which a word with digits may be a phrase of a script without spaces.
	minPhraseLength = 30
	// maxCalendarWordLength is the most characters in the name of a day or a month.
	maxCalendarWordLength = 11
)

// iterateContentWords yields the words of the page's title, with true, and of its text outside links, with false.
func iterateContentWords(page *extract.Page) iter.Seq2[string, bool] {
	return func(yield func(word string, isInTitle bool) bool) {
		if !yieldWords(page.Title, func(word string) bool { return yield(word, true) }) {
			return
		}
		yieldTextWord := func(word string) bool { return yield(word, false) }
		offset := 0
		for _, linkSpan := range page.LinkTextSpans {
			if linkSpan[0] > offset && !yieldWords(page.Text[offset:linkSpan[0]], yieldTextWord) {
				return
			}
			offset = max(offset, linkSpan[1])
		}
		yieldWords(page.Text[offset:], yieldTextWord)
	}
}

// yieldWords yields the words of text, except numbers and encoded tokens. It reports whether to continue.
func yieldWords(text string, yield func(string) bool) bool {
	for compound := range strings.FieldsFuncSeq(text, isCompoundSeparator) {
		if isEncodedToken(compound) {
			continue
		}
		for word := range strings.FieldsFuncSeq(compound, isWordSeparator) {
			if word = removeNumbers(word); word != "" && !yield(word) {
				return false
			}
		}
	}
	return true
}

// removeNumbers returns word if it has no digit. Otherwise it returns the non-ASCII letters of a phrase, or "".
func removeNumbers(word string) string {
	if !strings.ContainsFunc(word, unicode.IsDigit) {
		return word
	}
	if len(word) < minPhraseLength {
		return ""
	}
	return strings.Map(func(character rune) rune {
		if character < utf8.RuneSelf || unicode.IsDigit(character) {
			return -1
		}
		return character
	}, word)
}

func isCompoundSeparator(character rune) bool {
	return isWordSeparator(character) && !isTokenPunctuation(character)
}

func isWordSeparator(character rune) bool {
	return !unicode.IsLetter(character) && !unicode.IsDigit(character)
}

var dayNames = buildWordSet(`
	monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
	montag dienstag mittwoch donnerstag freitag samstag sonntag
	lundi mardi mercredi jeudi vendredi samedi dimanche
	lunes martes miércoles jueves viernes sábado domingo
	lunedì martedì mercoledì giovedì venerdì sabato domenica
	måndag tisdag onsdag torsdag fredag lördag söndag
	maandag dinsdag woensdag donderdag vrijdag zaterdag zondag`)

func buildWordSet(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		words[word] = true
	}
	return words
}

func isCalendarWord(word string) bool {
	return utf8.RuneCountInString(word) <= maxCalendarWordLength && (dayNames[word] || metadata.IsMonthName(word))
}
