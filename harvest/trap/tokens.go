package trap

import (
	"strings"
	"sync/atomic"
)

// A token is a generated value, such as a request ID. Most are recognizable by their form. A token of a few random
// letters is not, but a series of them is: 23% of random letters are vowels, and over 32% of those in names and words.

const (
	// tokenPunctuation may occur within a UUID, base64 or a signed token.
	tokenPunctuation = "-_+/=."
	// An encoded token has at least minTokenLength bytes and minClassChanges changes of character class.
	minTokenLength  = 12
	minClassChanges = 4
	// minHexWordLength is the length of the shortest group of a UUID.
	minHexWordLength = 4

	// With these weights a score rises if over 2 in 7 letters are vowels, and otherwise falls.
	vowelWeight       = 5
	consonantWeight   = -2
	capitalizedWeight = 10
	// A languageScore is between -maxLanguageScore and maxLanguageScore, and indicates tokens below minLanguageScore.
	maxLanguageScore = 150
	minLanguageScore = -50
)

// isEncodedToken reports whether text has the form of hexadecimal, a UUID or base64: it is ASCII, and often changes
// between letters and digits, or from lower case to upper case.
func isEncodedToken(text string) bool {
	if len(text) < minTokenLength {
		return false
	}
	changeCount := 0
	previous := rune(0)
	for _, character := range text {
		if !isASCIILetter(character) && !isASCIIDigit(character) && !isTokenPunctuation(character) {
			return false
		}
		if isASCIIDigit(previous) && isASCIILetter(character) || isASCIILetter(previous) && isASCIIDigit(character) ||
			isASCIILower(previous) && isASCIIUpper(character) {
			changeCount++
		}
		previous = character
	}
	return changeCount >= minClassChanges
}

// isHexWord reports whether lowercaseWord may be a hexadecimal number that happens to have no digit.
func isHexWord(lowercaseWord string) bool {
	return len(lowercaseWord) >= minHexWordLength && strings.Trim(lowercaseWord, "abcdef") == ""
}

// mayBeToken reports whether word may consist of random letters. In a title, only a word in mixed case may.
func mayBeToken(word string, isInTitle bool) bool {
	if strings.TrimFunc(word, isASCIILetter) != "" {
		return false
	}
	return !isInTitle || strings.ContainsFunc(word[1:], isASCIIUpper) && strings.ContainsFunc(word, isASCIILower)
}

// A languageScore is the evidence that the recent new words of a group of pages are language and not tokens.
type languageScore struct{ value atomic.Int32 }

// addWords updates the score with words of ASCII letters, and reports whether it indicates language.
// An update that is lost to a concurrent one only delays the result.
func (s *languageScore) addWords(words []string) bool {
	score := int(s.value.Load())
	for _, word := range words {
		score += scoreWord(word)
	}
	score = min(max(score, -maxLanguageScore), maxLanguageScore)
	s.value.Store(int32(score))
	return score >= minLanguageScore
}

func scoreWord(word string) int {
	score := 0
	if isASCIIUpper(rune(word[0])) && !strings.ContainsFunc(word[1:], isASCIIUpper) {
		score = capitalizedWeight
	}
	for _, letter := range word {
		if strings.ContainsRune("aeiouyAEIOUY", letter) {
			score += vowelWeight
		} else {
			score += consonantWeight
		}
	}
	return score
}

func isTokenPunctuation(character rune) bool {
	return strings.ContainsRune(tokenPunctuation, character)
}
func isASCIILetter(character rune) bool { return isASCIILower(character) || isASCIIUpper(character) }
func isASCIILower(character rune) bool  { return 'a' <= character && character <= 'z' }
func isASCIIUpper(character rune) bool  { return 'A' <= character && character <= 'Z' }
func isASCIIDigit(character rune) bool  { return '0' <= character && character <= '9' }
