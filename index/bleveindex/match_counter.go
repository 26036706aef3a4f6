package bleveindex

import (
	"strings"

	"harvest/index"
)

// A matchCounter counts matches by facet value and by group, in arrays that are indexed by facetOrdinal
// and reused between searches.
type matchCounter struct {
	facetCounts []int32
	// countedOrdinals lists the ordinals whose count is not 0.
	countedOrdinals []facetOrdinal
	// groupIndexes holds indexes into groups, plus 1. It is 0 for a collection without matches.
	groupIndexes []int32
	groups       []matchGroup
}

// acquireCounter returns an empty counter for all ordinals assigned so far.
func (s *snapshot) acquireCounter() *matchCounter {
	ordinalCount := len(s.facetTable.getKeys())
	if counter, ok := s.counterPool.Get().(*matchCounter); ok && len(counter.facetCounts) >= ordinalCount {
		return counter
	}
	return &matchCounter{facetCounts: make([]int32, ordinalCount), groupIndexes: make([]int32, ordinalCount)}
}

func (s *snapshot) releaseCounter(counter *matchCounter) {
	for _, ordinal := range counter.countedOrdinals {
		counter.facetCounts[ordinal] = 0
	}
	for _, group := range counter.groups {
		counter.groupIndexes[group.bestMatch.values.group] = 0
	}
	counter.countedOrdinals = counter.countedOrdinals[:0]
	counter.groups = counter.groups[:0]
	s.counterPool.Put(counter)
}

func (c *matchCounter) addFacetValues(ordinals []facetOrdinal) {
	for _, ordinal := range ordinals {
		c.facetCounts[ordinal]++
		if c.facetCounts[ordinal] == 1 {
			c.countedOrdinals = append(c.countedOrdinals, ordinal)
		}
	}
}

// findGroup returns nil if no match has been added under collection.
func (c *matchCounter) findGroup(collection facetOrdinal) *matchGroup {
	if position := c.groupIndexes[collection]; position != 0 {
		return &c.groups[position-1]
	}
	return nil
}

func (c *matchCounter) addToGroup(member sortableMatch, compare matchComparator) {
	group := c.findGroup(member.values.group)
	if group == nil {
		c.groups = append(c.groups, matchGroup{bestMatch: member, matchCount: 1})
		c.groupIndexes[member.values.group] = int32(len(c.groups))
		return
	}
	group.matchCount++
	if compare(member, group.bestMatch) < 0 {
		group.bestMatch = member
	}
}

// selectTopFacetValues returns the limit most frequent values of each facet.
func (c *matchCounter) selectTopFacetValues(keys []string, limit int) map[index.Facet][]index.FacetValue {
	var collectors [len(storedFacets)]topKCollector[facetOrdinal]
	for i := range collectors {
		collectors[i] = topKCollector[facetOrdinal]{limit: limit, compare: newCountComparator(c.facetCounts, keys)}
	}
	for _, ordinal := range c.countedOrdinals {
		collectors[keys[ordinal][0]].addItem(ordinal)
	}
	valuesByFacet := make(map[index.Facet][]index.FacetValue, len(storedFacets))
	for i, facet := range storedFacets {
		valuesByFacet[facet] = buildFacetValues(collectors[i].getSortedItems(), c.facetCounts, keys)
	}
	return valuesByFacet
}

// newCountComparator orders ordinals by descending count, and then by key.
func newCountComparator(counts []int32, keys []string) func(left, right facetOrdinal) int {
	return func(left, right facetOrdinal) int {
		if counts[left] != counts[right] {
			return int(counts[right] - counts[left])
		}
		return strings.Compare(keys[left], keys[right])
	}
}

func buildFacetValues(ordinals []facetOrdinal, counts []int32, keys []string) []index.FacetValue {
	values := make([]index.FacetValue, len(ordinals))
	for i, ordinal := range ordinals {
		values[i] = index.FacetValue{Value: getKeyValue(keys[ordinal]), Count: int(counts[ordinal])}
	}
	return values
}
