package bleveindex

import (
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"harvest/index"
	"harvest/index/query"
)

// A docValuesReader loads the doc values of matches on demand, and filters and ranks matches by them.
type docValuesReader struct {
	snapshot *snapshot
	errors   *errorRecorder
}

// loadDocValues also assigns the ordinals of the facet values of matches, so it precedes any ordinal lookup.
func (r docValuesReader) loadDocValues(matches []match) {
	for segment, segmentMatches := range r.snapshot.splitBySegment(matches) {
		r.errors.recordError(segment.loadDocValues(segmentMatches, r.snapshot.facetTable))
	}
}

// iterateDocValues yields the index and the doc values of each of matches.
func (r docValuesReader) iterateDocValues(matches []match) iter.Seq2[int, *docValues] {
	r.loadDocValues(matches)
	return func(yield func(int, *docValues) bool) {
		i := 0
		for segment, segmentMatches := range r.snapshot.splitBySegment(matches) {
			for _, match := range segmentMatches {
				if !yield(i, segment.getDocValues(match.doc)) {
					return
				}
				i++
			}
		}
	}
}

// selectTopMatches returns the limit matches with the highest scores, in descending order.
func (r docValuesReader) selectTopMatches(matches []match, limit int) []sortableMatch {
	collector := topKCollector[sortableMatch]{limit: limit, compare: compareByRelevance}
	for i, values := range r.iterateDocValues(matches) {
		collector.addItem(newSortableMatch(matches[i], values))
	}
	return collector.getSortedItems()
}

func (r docValuesReader) applyFilter(matches []match, filter index.Filter) []match {
	if filter.Facet == index.FacetYear && len(filter.Value) > len("1999") {
		if dateRange, ok := query.ParseDateRange(filter.Value); ok {
			return r.filterByDate(matches, dateRange)
		}
	}
	return r.filterByFacet(matches, filter.Facet, filter.Value)
}

// filterByFacet returns the matches that have any of facetValues in facet.
func (r docValuesReader) filterByFacet(matches []match, facet index.Facet, facetValues ...string) []match {
	r.loadDocValues(matches)
	ordinals := make([]facetOrdinal, len(facetValues))
	for i, value := range facetValues {
		ordinals[i] = r.snapshot.facetTable.getOrdinal(facet, value)
	}
	return r.filterMatches(matches, func(values *docValues) bool {
		return slices.ContainsFunc(ordinals, func(ordinal facetOrdinal) bool {
			return slices.Contains(values.facetOrdinals, ordinal)
		})
	})
}

func (r docValuesReader) filterByGroup(matches []match, collectionID string) []match {
	r.loadDocValues(matches)
	group := r.snapshot.facetTable.getOrdinal(index.FacetCollection, collectionID)
	return r.filterMatches(matches, func(values *docValues) bool { return values.group == group })
}

func (r docValuesReader) filterByDate(matches []match, dateRange query.DateRange) []match {
	return r.filterMatches(matches, func(values *docValues) bool {
		return values.firstDay != 0 && int(values.firstDay) <= dateRange.To && int(values.lastDay) >= dateRange.From
	})
}

func (r docValuesReader) filterByURL(matches []match, documentURL string) []match {
	urlHash := xxhash.Sum64String(documentURL)
	return r.filterMatches(matches, func(values *docValues) bool { return values.urlHash == urlHash })
}

// filterMatches returns a new slice, never nil, of the matches that satisfy predicate.
func (r docValuesReader) filterMatches(matches []match, predicate func(*docValues) bool) []match {
	filtered := []match{}
	for i, values := range r.iterateDocValues(matches) {
		if predicate(values) {
			filtered = append(filtered, matches[i])
		}
	}
	return filtered
}
