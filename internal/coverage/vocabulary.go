package coverage

import (
	"cmp"
	"slices"
	"strings"

	"harvest/metadata"
)

const (
	// maxListedNames is the maximum length of a list of terms, schemes, syntaxes or spellings.
	maxListedNames = 1000
	// maxTopValues is the maximum number of values per element in [Report.TopValues].
	maxTopValues = 10
)

// A nameCounter counts the documents that use each name.
type nameCounter map[string]*nameFrequency

type nameFrequency struct {
	documentCount int
	// lastDocumentNumber prevents counting a document twice.
	lastDocumentNumber int
}

// addName counts name once per documentNumber, which starts at 1. It ignores an empty name.
func (c nameCounter) addName(name string, documentNumber int) {
	if name == "" {
		return
	}
	frequency := c[name]
	if frequency == nil {
		frequency = &nameFrequency{}
		c[strings.Clone(name)] = frequency
	}
	if frequency.lastDocumentNumber != documentNumber {
		frequency.documentCount++
		frequency.lastDocumentNumber = documentNumber
	}
}

func (c nameCounter) listTopCounts() []Count {
	counts := make([]Count, 0, len(c))
	for name, frequency := range c {
		counts = append(counts, Count{Name: name, Frequency: frequency.documentCount})
	}
	return selectTopCounts(counts, maxListedNames)
}

// selectTopCounts sorts counts in place by descending frequency and then by name, and returns the first limit.
func selectTopCounts(counts []Count, limit int) []Count {
	slices.SortFunc(counts, func(left, right Count) int {
		return cmp.Or(right.Frequency-left.Frequency, strings.Compare(left.Name, right.Name))
	})
	return counts[:min(limit, len(counts))]
}

// A vocabularyCounter counts the names that statements use, and keeps the values that occur in several documents.
type vocabularyCounter struct {
	terms, schemes, syntaxes, spellings nameCounter
	sharedValuesByHash                  map[uint64]string
}

func newVocabularyCounter() *vocabularyCounter {
	return &vocabularyCounter{
		terms:              nameCounter{},
		schemes:            nameCounter{},
		syntaxes:           nameCounter{},
		spellings:          nameCounter{},
		sharedValuesByHash: map[uint64]string{},
	}
}

// addDocument counts one document, which the caller must already have added to overall.
func (c *vocabularyCounter) addDocument(statements []metadata.Statement, values []elementValue, overall *accumulator) {
	documentNumber := overall.documentCount
	for _, statement := range statements {
		c.terms.addName(string(statement.Term), documentNumber)
		c.schemes.addName(statement.Scheme, documentNumber)
		c.syntaxes.addName(string(statement.Source), documentNumber)
		c.spellings.addName(statement.Name, documentNumber)
	}
	for _, value := range values {
		// The text is kept at its second occurrence, so that unique values use no memory.
		if overall.valueFrequencies[value.hash] == 2 {
			c.sharedValuesByHash[value.hash] = copyExcerpt(value.text)
		}
	}
}

func (c *vocabularyCounter) listTopValues(overall *accumulator) map[metadata.Element][]Count {
	topValues := map[metadata.Element][]Count{}
	for hash, text := range c.sharedValuesByHash {
		element := elements[hash&elementIndexMask]
		count := Count{Name: text, Frequency: int(overall.valueFrequencies[hash])}
		topValues[element] = append(topValues[element], count)
	}
	for element, counts := range topValues {
		topValues[element] = slices.Clone(selectTopCounts(counts, maxTopValues))
	}
	return topValues
}

// copyExcerpt returns a truncated copy of text, which does not retain the buffer of the document that text is from.
func copyExcerpt(text string) string {
	const maxBytes = 120
	if len(text) > maxBytes {
		return strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	return strings.Clone(text)
}
