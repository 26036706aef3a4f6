package bleveindex

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	segmentapi "github.com/blevesearch/scorch_segment_api/v2"

	"harvest/index/analysis"
)

// A docNumber is the position of a document in one snapshot, over all its segments.
type docNumber uint32

// A snapshot is one open, immutable state of the index, with its caches.
type snapshot struct {
	name           string
	references     sync.WaitGroup
	bleveIndex     bleve.Index
	scorchSnapshot *scorch.IndexSnapshot
	segments       []*segment
	facetTable     *facetTable

	// docNumberCount includes the deleted documents, which keep their numbers. liveCount does not.
	docNumberCount, liveCount int
	// lengthNorms holds the BM25 length normalization factor of each lengthCode.
	lengthNorms [lengthCodeCount]float32
	// stemmers are those that at least one document uses.
	stemmers []analysis.Stemmer

	accumulatorPool, counterPool sync.Pool
	stemVariants                 stemVariantCache
	// getFacetCounts returns the number of documents with each facetOrdinal. It computes them once.
	getFacetCounts func() ([]int32, error)
}

// openSnapshot opens the snapshot with name in directory. It shares the doc values of unchanged segments
// with previous, which may be nil.
func openSnapshot(directory, name string, table *facetTable, previous *snapshot) (opened *snapshot, err error) {
	defer func() {
		if cause := recover(); cause != nil { // Bleve does not validate its files
			opened, err = nil, fmt.Errorf("snapshot %s is corrupt: %v", name, cause)
		}
	}()
	path := filepath.Join(directory, name)
	bleveIndex, err := bleve.OpenUsing(path, map[string]any{"read_only": true, "bolt_timeout": "2s"})
	if err != nil {
		return nil, err
	}
	scorchSnapshot, err := openScorchSnapshot(bleveIndex)
	if err != nil {
		return nil, errors.Join(err, bleveIndex.Close())
	}
	opened = &snapshot{name: name, bleveIndex: bleveIndex, scorchSnapshot: scorchSnapshot, facetTable: table}
	opened.getFacetCounts = sync.OnceValues(opened.countFacetValues)
	if err := opened.loadSegments(previous); err != nil {
		return nil, errors.Join(err, opened.close())
	}
	// If the files are removed while Bleve opens them, it returns an empty index instead of an error.
	if _, err := os.Stat(filepath.Join(path, "store", "root.bolt")); err != nil {
		return nil, errors.Join(err, opened.close())
	}
	if err := opened.loadCorpusStats(); err != nil {
		return nil, errors.Join(err, opened.close())
	}
	return opened, nil
}

func (s *snapshot) loadSegments(previous *snapshot) error {
	for _, scorchSegment := range s.scorchSnapshot.Segments() {
		persisted, ok := scorchSegment.Segment().(segmentapi.PersistedSegment)
		if !ok {
			return fmt.Errorf("unexpected Bleve segment type %T", scorchSegment.Segment())
		}
		file, err := os.Stat(persisted.Path())
		if err != nil {
			return err
		}
		cache := previous.findDocValuesCache(file)
		if cache == nil {
			cache = &docValuesCache{file: file, values: make([]docValues, scorchSegment.FullSize())}
		}
		s.segments = append(s.segments, &segment{scorchSegment, docNumber(s.docNumberCount), cache})
		s.docNumberCount += int(scorchSegment.FullSize())
		s.liveCount += int(scorchSegment.LiveSize())
	}
	return nil
}

// findDocValuesCache returns the cache of the segment in file, or nil. s may be nil.
func (s *snapshot) findDocValuesCache(file os.FileInfo) *docValuesCache {
	if s == nil {
		return nil
	}
	for _, segment := range s.segments {
		if os.SameFile(segment.cache.file, file) {
			return segment.cache
		}
	}
	return nil
}

// loadCorpusStats sets lengthNorms and stemmers from the document frequencies in statisticsField.
func (s *snapshot) loadCorpusStats() error {
	var totalBodyLength float64
	for _, segment := range s.segments {
		dictionary, err := segment.getDictionary(statisticsField)
		if err != nil {
			return err
		}
		err = forEachTerm(dictionary, "", func(term string) error {
			postings, err := dictionary.PostingsList([]byte(term), segment.scorchSegment.Deleted(), nil)
			if err != nil || postings.Count() == 0 {
				return err
			}
			if code := lengthCode(term[1]); term == buildLengthTerm(code) {
				totalBodyLength += float64(postings.Count()) * decodeLength(code)
			} else if stemmer := analysis.Stemmer(term[1]); !slices.Contains(s.stemmers, stemmer) {
				s.stemmers = append(s.stemmers, stemmer)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	s.lengthNorms = computeLengthNorms(totalBodyLength / float64(max(1, s.liveCount)))
	return nil
}

// release ends the use that [Reader.acquireSnapshot] started.
func (s *snapshot) release() { s.references.Done() }

// close waits until every reference is released.
func (s *snapshot) close() error {
	s.references.Wait()
	return errors.Join(s.scorchSnapshot.Close(), s.bleveIndex.Close())
}

func (s *snapshot) findSegment(doc docNumber) *segment {
	return s.segments[sort.Search(len(s.segments), func(i int) bool { return s.segments[i].firstDoc > doc })-1]
}

// listLiveDocuments returns a match with score 0 for each document that is not deleted.
func (s *snapshot) listLiveDocuments() []match {
	matches := make([]match, 0, s.liveCount)
	for _, segment := range s.segments {
		matches = segment.appendLiveDocuments(matches)
	}
	return matches
}

// splitBySegment yields each segment that contains any of matches, with those matches.
func (s *snapshot) splitBySegment(matches []match) iter.Seq2[*segment, []match] {
	return func(yield func(*segment, []match) bool) {
		remaining := matches
		for _, segment := range s.segments {
			end, _ := findMatch(remaining, segment.firstDoc+docNumber(len(segment.cache.values)))
			if end > 0 && !yield(segment, remaining[:end]) {
				return
			}
			remaining = remaining[end:]
		}
	}
}

// loadAllDocValues loads the doc values of every live document.
func (s *snapshot) loadAllDocValues() error {
	for _, segment := range s.segments {
		if segment.cache.isComplete.Load() {
			continue
		}
		if err := segment.loadDocValues(segment.appendLiveDocuments(nil), s.facetTable); err != nil {
			return err
		}
		segment.cache.isComplete.Store(true) // also for later snapshots, because a deletion is never undone
	}
	return nil
}
