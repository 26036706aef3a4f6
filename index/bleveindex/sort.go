package bleveindex

import (
	"cmp"
	"strings"

	"harvest/index"
)

// A sortableMatch is a match with its doc values.
type sortableMatch struct {
	doc    docNumber
	score  float32
	values *docValues
}

func newSortableMatch(scored match, values *docValues) sortableMatch {
	return sortableMatch{scored.doc, scored.score, values}
}

// A matchComparator returns a negative number if left ranks before right.
type matchComparator func(left, right sortableMatch) int

func compareByRelevance(left, right sortableMatch) int {
	switch {
	case left.score > right.score:
		return -1
	case left.score < right.score:
		return 1
	}
	return cmp.Compare(left.values.urlHash, right.values.urlHash)
}

// newMatchComparator returns a total order, so that pagination neither repeats nor skips a hit.
func newMatchComparator(sort index.Sort) matchComparator {
	var compareKeys func(left, right *docValues) int
	switch sort {
	case index.SortNewest:
		compareKeys = func(left, right *docValues) int { return cmp.Compare(right.firstDay, left.firstDay) }
	case index.SortOldest:
		compareKeys = func(left, right *docValues) int { // 0, for no date, wraps around to the maximum
			return cmp.Compare(uint32(left.firstDay-1), uint32(right.firstDay-1))
		}
	case index.SortByTitle:
		compareKeys = func(left, right *docValues) int { return strings.Compare(left.titleKey, right.titleKey) }
	case index.SortLastAdded:
		compareKeys = func(left, right *docValues) int { return cmp.Compare(right.documentID, left.documentID) }
	default:
		return compareByRelevance
	}
	return func(left, right sortableMatch) int {
		if order := compareKeys(left.values, right.values); order != 0 {
			return order
		}
		return compareByRelevance(left, right)
	}
}
