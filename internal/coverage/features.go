package coverage

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"harvest/metadata"
)

const (
	elementCount = 15
	// anyElementIndex follows the indexes of the 15 elements, and represents any Dublin Core statement.
	anyElementIndex = elementCount
	// elementIndexBits is the number of low bits of a value hash that contain the element index.
	elementIndexBits = 4
	elementIndexMask = 1<<elementIndexBits - 1
	// maxLinearSearchValues is the number of statements above which a map is used to find repeated values.
	maxLinearSearchValues = 32
)

var (
	elements       = metadata.ListElements()
	elementIndexes = buildElementIndexes()
)

func buildElementIndexes() map[metadata.Element]int {
	indexes := map[metadata.Element]int{}
	for i, element := range elements {
		indexes[element] = i
	}
	return indexes
}

// An elementSet is a bit set of element indexes, including anyElementIndex.
type elementSet uint16

func (s elementSet) contains(elementIndex int) bool { return s>>elementIndex&1 != 0 }

// documentFeatures are the properties of one document that an accumulator counts.
type documentFeatures struct {
	elements elementSet
	// values has one entry for each statement that belongs to one of the 15 elements.
	values                                       []elementValue
	declaresCollection, hasFrames, hasRobotsTags bool
}

type elementValue struct {
	elementIndex int
	// hash identifies the element and the text. It is 0 if the value repeats an earlier one in the same document.
	hash uint64
	text string
}

// extractFeatures returns the features of document, counting only statements.
func extractFeatures(document *metadata.Document, statements []metadata.Statement) documentFeatures {
	features := documentFeatures{
		values:        make([]elementValue, 0, len(statements)),
		hasFrames:     len(document.Frames) > 0,
		hasRobotsTags: len(document.RobotsTags) > 0,
	}
	var seenHashes map[uint64]bool
	if len(statements) > maxLinearSearchValues {
		seenHashes = make(map[uint64]bool, len(statements))
	}
	for _, statement := range statements {
		features.elements |= 1 << anyElementIndex
		elementIndex, ok := elementIndexes[statement.Element]
		if !ok {
			continue
		}
		features.elements |= 1 << elementIndex
		features.addValue(elementIndex, statement.Value, seenHashes)
		if statement.Element == metadata.RelationElement && !features.declaresCollection {
			relation, _ := metadata.NewRelation(statement, document.URL)
			features.declaresCollection = relation.Kind == metadata.IsPartOf
		}
	}
	return features
}

// addValue appends a value. If seenHashes is nil, it detects a repeated value by linear search.
func (f *documentFeatures) addValue(elementIndex int, text string, seenHashes map[uint64]bool) {
	hash := xxhash.Sum64String(text)<<elementIndexBits | uint64(elementIndex)
	var isRepeated bool
	if seenHashes == nil {
		isRepeated = slices.ContainsFunc(f.values, func(value elementValue) bool { return value.hash == hash })
	} else {
		isRepeated = seenHashes[hash]
		seenHashes[hash] = true
	}
	if isRepeated {
		hash = 0
	}
	f.values = append(f.values, elementValue{elementIndex: elementIndex, hash: hash, text: text})
}
