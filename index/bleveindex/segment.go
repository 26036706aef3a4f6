package bleveindex

import (
	"os"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

// A segment is one Bleve segment within one snapshot.
type segment struct {
	scorchSegment *scorch.SegmentSnapshot
	firstDoc      docNumber
	cache         *docValuesCache
}

// A docValuesCache holds the decoded doc values of one segment file. Later snapshots share it.
// It is written under the write lock of the facetTable.
type docValuesCache struct {
	file os.FileInfo
	// values is indexed by the position in the segment. An element whose documentID is 0 is not loaded.
	values []docValues
	// ordinalArena is the backing array for the facetOrdinals of the next documents.
	ordinalArena []facetOrdinal
	isComplete   atomic.Bool
}

func (s *segment) getDictionary(field string) (termDictionary, error) {
	return s.scorchSegment.Segment().Dictionary(field)
}

// visitStoredField calls visit with the value of field in doc. The value is valid only during the call.
func (s *segment) visitStoredField(doc docNumber, field string, visit func(value []byte)) error {
	visitIfSelected := func(name string, _ byte, value []byte, _ []uint64) (shouldContinue bool) {
		if name == field {
			visit(value)
		}
		return name != field
	}
	return s.scorchSegment.Segment().VisitStoredFields(uint64(doc-s.firstDoc), visitIfSelected)
}

func (s *segment) getDocValues(doc docNumber) *docValues { return &s.cache.values[doc-s.firstDoc] }

// loadDocValues decodes the doc values that are not yet cached for matches, which must all be in s.
func (s *segment) loadDocValues(matches []match, table *facetTable) error {
	cache := s.cache
	if cache.isComplete.Load() {
		return nil
	}
	table.mutex.Lock()
	defer table.mutex.Unlock()
	var values *docValues
	decode := func(encoded []byte) {
		*values, cache.ordinalArena = decodeDocValues(encoded, table, cache.ordinalArena)
	}
	for _, match := range matches {
		values = s.getDocValues(match.doc)
		if values.documentID != 0 {
			continue
		}
		if cap(cache.ordinalArena)-len(cache.ordinalArena) < 64 {
			cache.ordinalArena = make([]facetOrdinal, 0, min(1<<14, 64+8*len(matches)))
		}
		if err := s.visitStoredField(match.doc, docValuesField, decode); err != nil {
			return err
		}
	}
	return nil
}

// appendLiveDocuments appends a match with score 0 for each document of s that is not deleted.
func (s *segment) appendLiveDocuments(matches []match) []match {
	deleted := s.scorchSegment.Deleted()
	for i := range uint32(len(s.cache.values)) {
		if deleted == nil || !deleted.Contains(i) {
			matches = append(matches, match{doc: s.firstDoc + docNumber(i)})
		}
	}
	return matches
}
