package bleveindex

import (
	"math/bits"
	"slices"
)

// A match is a document with its score so far. Every slice of matches is sorted by doc.
type match struct {
	doc   docNumber
	score float32
}

// intersectMatches returns the documents that are in both left and right, with the sum of their scores.
func intersectMatches(left, right []match) []match {
	intersection := make([]match, 0, min(len(left), len(right)))
	for i, j := 0, 0; i < len(left) && j < len(right); {
		switch leftMatch, rightMatch := left[i], right[j]; {
		case leftMatch.doc < rightMatch.doc:
			i++
		case leftMatch.doc > rightMatch.doc:
			j++
		default:
			intersection = append(intersection, match{leftMatch.doc, leftMatch.score + rightMatch.score})
			i++
			j++
		}
	}
	return intersection
}

// subtractMatches returns the matches whose documents are not in excluded.
func subtractMatches(matches, excluded []match) []match {
	difference := make([]match, 0, len(matches))
	for _, candidate := range matches {
		for len(excluded) > 0 && excluded[0].doc < candidate.doc {
			excluded = excluded[1:]
		}
		if len(excluded) == 0 || excluded[0].doc != candidate.doc {
			difference = append(difference, candidate)
		}
	}
	return difference
}

// concatenateMatches never returns nil, which as a set of candidates would mean all documents.
func concatenateMatches(chunks [][]match) []match {
	if matches := slices.Concat(chunks...); matches != nil {
		return matches
	}
	return []match{}
}

// findMatch returns the index at which doc is, or would be, in matches.
func findMatch(matches []match, doc docNumber) (position int, isFound bool) {
	return slices.BinarySearchFunc(matches, doc, func(candidate match, doc docNumber) int {
		return int(candidate.doc) - int(doc)
	})
}

// A scoreAccumulator sums scores by document, in any order of documents.
type scoreAccumulator struct {
	scores []float32
	// matchedBitmap has a bit for each document that addScore was called with.
	matchedBitmap []uint64
}

// acquireAccumulator returns an empty accumulator, to be passed to drainAccumulator.
func (s *snapshot) acquireAccumulator() *scoreAccumulator {
	if accumulator, ok := s.accumulatorPool.Get().(*scoreAccumulator); ok {
		return accumulator
	}
	return &scoreAccumulator{
		scores:        make([]float32, s.docNumberCount),
		matchedBitmap: make([]uint64, s.docNumberCount/64+1),
	}
}

func (a *scoreAccumulator) addScore(doc docNumber, score float32) {
	a.scores[doc] += score
	a.matchedBitmap[doc/64] |= 1 << (doc % 64)
}

// drainAccumulator returns the sums in accumulator, and puts it back in the pool.
func (s *snapshot) drainAccumulator(accumulator *scoreAccumulator) []match {
	matchCount := 0
	for _, block := range accumulator.matchedBitmap {
		matchCount += bits.OnesCount64(block)
	}
	matches := make([]match, 0, matchCount)
	for i, block := range accumulator.matchedBitmap {
		for ; block != 0; block &= block - 1 {
			doc := docNumber(i*64 + bits.TrailingZeros64(block))
			matches = append(matches, match{doc, accumulator.scores[doc]})
			accumulator.scores[doc] = 0
		}
	}
	clear(accumulator.matchedBitmap)
	s.accumulatorPool.Put(accumulator)
	return matches
}
