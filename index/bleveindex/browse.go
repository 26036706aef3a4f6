package bleveindex

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"harvest/index"
	"harvest/index/analysis"
)

// ListFacetValues implements [index.Searcher].
func (r *Reader) ListFacetValues(
	_ context.Context, facetQuery index.FacetQuery,
) (values []index.FacetValue, total int, err error) {
	current := r.acquireSnapshot()
	defer current.release()
	counts, err := current.getFacetCounts()
	if err != nil {
		return nil, 0, err
	}
	keys := r.facetTable.getKeys()
	substring := strings.TrimSpace(analysis.BuildSortKey(facetQuery.Containing, maxFacetValueBytes))
	var sortKeys []string
	if facetQuery.Alphabetical || substring != "" {
		sortKeys = r.facetTable.getSortKeys()
	}
	compare := newCountComparator(counts, keys)
	if facetQuery.Alphabetical {
		compare = func(left, right facetOrdinal) int {
			return cmp.Or(strings.Compare(sortKeys[left], sortKeys[right]), strings.Compare(keys[left], keys[right]))
		}
	}
	collector := topKCollector[facetOrdinal]{limit: facetQuery.Offset + facetQuery.Limit, compare: compare}
	facetNumber := byte(slices.Index(storedFacets[:], facetQuery.Facet))
	for ordinal, count := range counts {
		if count == 0 || keys[ordinal][0] != facetNumber {
			continue
		}
		if substring == "" || strings.Contains(sortKeys[ordinal], substring) {
			collector.addItem(facetOrdinal(ordinal))
			total++
		}
	}
	ordinals := collector.getSortedItems()
	return buildFacetValues(ordinals[min(len(ordinals), facetQuery.Offset):], counts, keys), total, nil
}

// CountFacetValue implements [index.Searcher].
func (r *Reader) CountFacetValue(_ context.Context, facet index.Facet, value string) (int, error) {
	current := r.acquireSnapshot()
	defer current.release()
	counts, err := current.getFacetCounts()
	if ordinal := r.facetTable.getOrdinal(facet, value); int(ordinal) < len(counts) {
		return int(counts[ordinal]), nil
	}
	return 0, err
}

// CountYearRanges implements [index.Searcher].
func (r *Reader) CountYearRanges(_ context.Context, firstYear, yearsPerRange, rangeCount int) ([]int, error) {
	current := r.acquireSnapshot()
	defer current.release()
	if err := current.loadAllDocValues(); err != nil {
		return nil, err
	}
	counts := make([]int, rangeCount)
	for values := range current.iterateLiveDocValues() {
		startOffset := int(values.firstDay/1e4) - firstYear
		endOffset := int(values.lastDay/1e4) - firstYear
		if values.firstDay == 0 || endOffset < 0 {
			continue
		}
		for i := max(0, startOffset) / yearsPerRange; i <= min(endOffset/yearsPerRange, rangeCount-1); i++ {
			counts[i]++
		}
	}
	return counts, nil
}

// iterateLiveDocValues yields the doc values of each live document. Call loadAllDocValues first.
func (s *snapshot) iterateLiveDocValues() iter.Seq[*docValues] {
	return func(yield func(*docValues) bool) {
		var matches []match
		for _, segment := range s.segments {
			matches = segment.appendLiveDocuments(matches[:0])
			for _, match := range matches {
				if !yield(segment.getDocValues(match.doc)) {
					return
				}
			}
		}
	}
}

// countFacetValues returns the number of live documents with each facetOrdinal.
func (s *snapshot) countFacetValues() ([]int32, error) {
	if err := s.loadAllDocValues(); err != nil {
		return nil, err
	}
	counts := make([]int32, len(s.facetTable.getKeys()))
	for values := range s.iterateLiveDocValues() {
		for _, ordinal := range values.facetOrdinals {
			counts[ordinal]++
		}
	}
	return counts, nil
}
