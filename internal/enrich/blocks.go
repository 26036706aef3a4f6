package enrich

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
	"harvest/metadata"
)

// A block is one line of a document's text.
type block struct {
	text string
	hash int64
	// patternHash is the hash of the block without its variable parts, or 0 if it has none.
	patternHash int64
	// wordCount is 0 for a block without a letter or digit.
	wordCount int
	// isContent is true for a block that is never template text: the heading, a metadata value, or part of a field.
	isContent bool
	// precedesHeading is false for every block of a page without a heading.
	precedesHeading bool
}

// splitBlocks returns the blocks of document with all their fields.
func splitBlocks(document *metadata.Document) []block {
	blocks := hashBlocks(document)
	for i := range blocks {
		blocks[i].wordCount = countWords(blocks[i].text)
	}
	markContent(blocks, document, func(int) bool { return true })
	return blocks
}

// edgeBlockCount is the number of blocks at each end of a text that may have variable parts. Finding those is
// slower than hashing, and a template surrounds the content.
const edgeBlockCount = 60

// hashBlocks returns the blocks of document with their text and hashes.
func hashBlocks(document *metadata.Document) []block {
	masker := newMasker(document)
	blockCount := CountLines(document.Text)
	blocks := make([]block, 0, blockCount)
	for line := range strings.SplitSeq(document.Text, "\n") {
		next := block{text: line, hash: hashText(line)}
		if len(blocks) < edgeBlockCount || len(blocks) >= blockCount-edgeBlockCount {
			next.patternHash = masker.hashPattern(line)
		}
		blocks = append(blocks, next)
	}
	return blocks
}

func hashText(text string) int64 { return int64(xxhash.Sum64String(text)) }

// markContent sets precedesHeading, and isContent for at least the blocks whose index satisfies isRelevant.
func markContent(blocks []block, document *metadata.Document, isRelevant func(int) bool) {
	markFields(blocks)
	hasSeenHeading := false
	for i := range blocks {
		if !hasSeenHeading && model.IsHeading(blocks[i].text, document.Title) {
			hasSeenHeading = true
			blocks[i].isContent = true
			for j := range i {
				blocks[j].precedesHeading = true
			}
		}
		if isRelevant(i) && (isMetadataValue(blocks[i].text, document.Statements) || isFieldRow(blocks, i)) {
			blocks[i].isContent = true
		}
	}
}

// minPartialValueBytes is the length from which a block counts as a metadata value if it is only part of one.
const minPartialValueBytes = 40

// isMetadataValue reports whether text is a value of statements, a paragraph of one, or one with a short label.
func isMetadataValue(text string, statements []metadata.Statement) bool {
	for i := range statements {
		value := statements[i].Value
		switch {
		case statements[i].Element == metadata.Title && value != text: // the title is a variable part of templates
		case len(value) > len(text):
			if len(text) >= minPartialValueBytes && strings.Contains(value, text) {
				return true
			}
		case 2*len(value) > len(text) && strings.Contains(text, value):
			return true
		}
	}
	return false
}

// countWords returns the number of words in text, or 0 if it has no letter or digit.
// In a script without spaces, two characters count as a word.
func countWords(text string) int {
	if !strings.ContainsFunc(text, isAlphanumeric) {
		return 0
	}
	wordCount := strings.Count(text, " ") + 1
	if len(text) < 2*utf8.RuneCountInString(text) {
		return wordCount
	}
	unspacedCount := 0
	for _, character := range text {
		if unicode.In(character, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			unspacedCount++
		}
	}
	return max(wordCount, unspacedCount/2)
}

func isAlphanumeric(character rune) bool {
	return unicode.IsLetter(character) || unicode.IsDigit(character)
}
