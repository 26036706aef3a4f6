package bleveindex

// These tests pin the undocumented behaviour of Bleve that this package depends on.
// A failure after an upgrade of Bleve names the assumption that no longer holds.

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"

	. "harvest/internal/testutil"
	"harvest/metadata"
)

// floorSegmentSize is the average number of documents per segment below which Bleve merges in the background.
const floorSegmentSize = 2000

func createTestIndex(t *testing.T) (bleveIndex bleve.Index, directory string) {
	disableInMemoryMerges()
	directory = filepath.Join(t.TempDir(), "index")
	bleveIndex, err := createBleveIndex(directory)
	RequireNoError(t, err)
	t.Cleanup(func() { RequireNoError(t, bleveIndex.Close()) })
	return bleveIndex, directory
}

// buildTestBatch returns count documents from firstID on. Document 7 has the terms "shared" and "word7".
func buildTestBatch(firstID, count int64) *indexBatch {
	batch := &indexBatch{documents: map[int64]*analyzedDocument{}}
	var documentAnalyzer analyzer
	for id := firstID; id < firstID+count; id++ {
		document := &metadata.Document{URL: fmt.Sprint("https://example.org/", id), Text: fmt.Sprint("shared word", id)}
		batch.documents[id] = documentAnalyzer.analyzeDocument(id, document)
		batch.cost += estimateCost(batch.documents[id])
	}
	return batch
}

func getFirstDictionary(t *testing.T, bleveIndex bleve.Index, field string) termDictionary {
	scorchSnapshot, err := openScorchSnapshot(bleveIndex)
	RequireNoError(t, err)
	t.Cleanup(func() { RequireNoError(t, scorchSnapshot.Close()) })
	dictionary, err := scorchSnapshot.Segments()[0].Segment().Dictionary(field)
	RequireNoError(t, err)
	return dictionary
}

func readPayloads(t *testing.T, dictionary termDictionary, term string) (payloads []postingPayload) {
	list, err := dictionary.PostingsList([]byte(term), nil, nil)
	RequireNoError(t, err)
	iterator := list.Iterator(true, false, false, nil)
	for {
		posting, err := iterator.Next()
		RequireNoError(t, err)
		if posting == nil {
			return payloads
		}
		payloads = append(payloads, postingPayload(posting.Frequency()))
	}
}

func listTerms(dictionary termDictionary, prefix string) (terms []string, err error) {
	err = forEachTerm(dictionary, prefix, func(term string) error {
		terms = append(terms, term)
		return nil
	})
	return terms, err
}

func TestBleve_KeepsAll44BitsOfTermFrequency(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	const expected = postingPayload(1<<44 - 1)
	batch := buildTestBatch(1, 1)
	batch.documents[1].payloads[0] = expected
	RequireNoError(t, batch.writeSegments(bleveIndex, false))
	actual := readPayloads(t, getFirstDictionary(t, bleveIndex, termsField), "shared")
	AssertEqual(t, "payloads", actual, []postingPayload{expected})
}

func TestBleve_FinishesWithFrequencyMapBeforeRequestingNext(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	const documentCount = 500
	batch := buildTestBatch(1, documentCount)
	for id, analyzed := range batch.documents {
		analyzed.payloads[1] = postingPayload(id)
	}
	RequireNoError(t, batch.writeSegments(bleveIndex, false))
	dictionary := getFirstDictionary(t, bleveIndex, termsField)
	for id := range batch.documents {
		term := fmt.Sprint("word", id)
		AssertEqual(t, "payloads of "+term, readPayloads(t, dictionary, term), []postingPayload{postingPayload(id)})
	}
}

func TestBleve_DoesNotMergeConcurrentBatches(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	AssertEqual(t, "in-memory merge threshold", scorch.DefaultMinSegmentsForInMemoryMerge, math.MaxInt)
	AssertEqual(t, "floor segment size", mergeplan.DefaultMergePlanOptions.FloorSegmentSize, floorSegmentSize)
	const batchCount = 12
	writeErrors := make([]error, batchCount)
	var group sync.WaitGroup
	for i := range int64(batchCount) {
		batch := buildTestBatch(1+floorSegmentSize*i, floorSegmentSize)
		group.Go(func() { writeErrors[i] = batch.writeSegments(bleveIndex, false) })
	}
	group.Wait()
	AssertEqual(t, "errors", writeErrors, make([]error, batchCount))
	stats, err := readSegmentStats(bleveIndex)
	RequireNoError(t, err)
	AssertEqual(t, "segment count", stats.segmentCount, batchCount)
}

func TestBleve_SkipsSegmentWithNilWriter(t *testing.T) {
	bleveIndex, directory := createTestIndex(t)
	RequireNoError(t, buildTestBatch(1, 3).writeSegments(bleveIndex, false))
	copier := linkingCopier{source: directory, destination: filepath.Join(t.TempDir(), "copy")}
	RequireNoError(t, bleveIndex.(bleve.IndexCopyable).CopyTo(copier))

	copied, err := openSnapshot(filepath.Dir(copier.destination), "copy", newFacetTable(), nil)
	RequireNoError(t, err)
	defer func() { RequireNoError(t, copied.close()) }()
	AssertEqual(t, "document count", copied.liveCount, 3)
	copiedFile := copied.segments[0].cache.file
	originalFile, err := os.Stat(filepath.Join(directory, "store", copiedFile.Name()))
	RequireNoError(t, err)
	AssertEqual(t, "segment is a hard link", os.SameFile(copiedFile, originalFile), true)
}

func TestBleve_EndsSegmentWithChecksum(t *testing.T) {
	bleveIndex, directory := createTestIndex(t)
	RequireNoError(t, buildTestBatch(1, 3).writeSegments(bleveIndex, false))
	paths, err := filepath.Glob(directory + "/store/*.zap")
	RequireNoError(t, err)
	content, err := os.ReadFile(paths[0])
	RequireNoError(t, err)
	AssertEqual(t, "segment is valid", verifySegment(paths[0]) == nil, true)

	content[0] ^= 1
	corruptPath := filepath.Join(t.TempDir(), "corrupt.zap")
	RequireNoError(t, os.WriteFile(corruptPath, content, 0o644))
	AssertEqual(t, "corrupt segment is valid", verifySegment(corruptPath) == nil, false)
}

func TestBleve_RewritesSegmentWithDeletionsWithoutMerging(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	const size = floorSegmentSize + 1
	deletion := &indexBatch{documents: map[int64]*analyzedDocument{1: nil}}
	for _, batch := range []*indexBatch{buildTestBatch(1, size), buildTestBatch(1+size, size), deletion} {
		RequireNoError(t, batch.writeSegments(bleveIndex, false))
	}
	RequireNoError(t, rewriteSegmentsWithDeletions(t.Context(), bleveIndex))
	actual, err := readSegmentStats(bleveIndex)
	RequireNoError(t, err)
	AssertEqual(t, "segments", actual, segmentStats{segmentCount: 2, smallSegmentCount: 2, documentCount: 2*size - 1})
}

func TestBleve_ListsTermsWithoutCounts(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	RequireNoError(t, buildTestBatch(1, 2).writeSegments(bleveIndex, false))
	for field, expected := range map[string][]string{termsField: {"word1", "word2"}, "missing field": nil} {
		actual, err := listTerms(getFirstDictionary(t, bleveIndex, field), "word")
		RequireNoError(t, err)
		AssertEqual(t, "terms of "+field, actual, expected)
	}
}

// A plainDictionary has only the methods of Bleve's TermDictionary interface.
type plainDictionary struct{ termDictionary }

func TestForEachTerm_RejectsUnexpectedDictionaryType(t *testing.T) {
	bleveIndex, _ := createTestIndex(t)
	RequireNoError(t, buildTestBatch(1, 2).writeSegments(bleveIndex, false))
	if _, err := listTerms(plainDictionary{getFirstDictionary(t, bleveIndex, termsField)}, ""); err == nil {
		t.Error("forEachTerm returned no error for a dictionary that it cannot iterate over")
	}
	_, err := listTerms(plainDictionary{getFirstDictionary(t, bleveIndex, "missing field")}, "")
	RequireNoError(t, err)
}
