package response

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"harvest/extract"
)

// hashContent returns an odd hash of the words in the title, text and frame URLs of page.
// It skips ignoredWords, and words with a digit, such as a time or a request ID.
func hashContent(page *extract.Page, ignoredWords []string) int64 {
	digest := xxhash.New()
	for _, word := range splitWords(page.Title + "\n" + page.Text + "\n" + strings.Join(page.Frames, " ")) {
		if !slices.Contains(ignoredWords, word) && !strings.ContainsAny(word, "0123456789") {
			_, _ = digest.WriteString(word + " ") // writing to a hash never fails
		}
	}
	return int64(digest.Sum64() | 1)
}

// splitWords returns the words of text in lower case.
func splitWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(character rune) bool {
		return !unicode.IsLetter(character) && !unicode.IsDigit(character)
	})
}

// splitURLWords returns the words of pageURL, both percent-encoded and decoded.
func splitURLWords(pageURL string) []string {
	decodedURL, _ := url.PathUnescape(pageURL) // with an invalid escape, only the encoded form counts
	return splitWords(pageURL + " " + decodedURL)
}
