package bleveindex

import (
	"harvest/index"
)

// A matchGroup is the matches under one collection, or one match that is under none.
type matchGroup struct {
	bestMatch  sortableMatch
	matchCount int
	// topMatches has a limit of 0 unless the group is on the requested page.
	topMatches topKCollector[sortableMatch]
}

// groupedMatches is the result of groupMatches.
type groupedMatches struct {
	pageGroups      []matchGroup
	totalGroupCount int
	facets          map[index.Facet][]index.FacetValue
}

// groupMatches groups all matches and counts their facet values, and returns the page that request selects.
func groupMatches(reader docValuesReader, matches []match, request index.Request) groupedMatches {
	reader.loadDocValues(matches)
	counter := reader.snapshot.acquireCounter()
	defer reader.snapshot.releaseCounter(counter)
	compare := newMatchComparator(request.Sort)
	bestMatches := topKCollector[sortableMatch]{limit: request.Page * request.PageSize, compare: compare}
	ungroupedCount := 0
	for i, values := range reader.iterateDocValues(matches) {
		counter.addFacetValues(values.facetOrdinals)
		if request.Flat || values.group == 0 {
			bestMatches.addItem(newSortableMatch(matches[i], values))
			ungroupedCount++
		} else {
			counter.addToGroup(newSortableMatch(matches[i], values), compare)
		}
	}
	for _, group := range counter.groups {
		bestMatches.addItem(group.bestMatch)
	}
	sorted := bestMatches.getSortedItems()
	pageMatches := sorted[min(len(sorted), (request.Page-1)*request.PageSize):]
	return groupedMatches{
		pageGroups:      collectPageGroups(reader, matches, request, counter, pageMatches),
		totalGroupCount: ungroupedCount + len(counter.groups),
		facets:          counter.selectTopFacetValues(reader.snapshot.facetTable.getKeys(), request.FacetSize),
	}
}

// collectPageGroups returns the group of each of bestMatches, with its top matches.
func collectPageGroups(
	reader docValuesReader, matches []match, request index.Request, counter *matchCounter, bestMatches []sortableMatch,
) []matchGroup {
	collector := topKCollector[sortableMatch]{limit: request.PerGroup, compare: newMatchComparator(request.Sort)}
	groups := make([]matchGroup, len(bestMatches))
	needsSecondPass := false
	for i, best := range bestMatches {
		if group := counter.findGroup(best.values.group); group != nil && group.matchCount > 1 {
			group.topMatches = collector
			needsSecondPass = true
			continue
		}
		groups[i] = matchGroup{bestMatch: best, matchCount: 1, topMatches: collector}
		groups[i].topMatches.addItem(best)
	}
	if !needsSecondPass {
		return groups
	}
	for i, values := range reader.iterateDocValues(matches) {
		if group := counter.findGroup(values.group); group != nil && group.topMatches.limit > 0 {
			group.topMatches.addItem(newSortableMatch(matches[i], values))
		}
	}
	for i, best := range bestMatches {
		if groups[i].matchCount == 0 {
			groups[i] = *counter.findGroup(best.values.group) // a copy, because the counter is reused
		}
	}
	return groups
}
