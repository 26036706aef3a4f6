package bleveindex

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"harvest/index/analysis"
	"harvest/index/query"
	"harvest/metadata"
)

const (
	// proximityRerankCount is the number of top matches whose token sequences are read.
	proximityRerankCount = 100
	// proximityWindow is the maximum distance, in tokens, between the two words of a pair.
	proximityWindow = 3
	// proximityWeight is the weight of a pair of adjacent query words, relative to a single word.
	proximityWeight = 0.4
	// titlePairWeight is the frequency that a pair in the title counts as.
	titlePairWeight = 2
	// allWordsInTitleBoost is the fraction of its score that a document gains if its title has all query words.
	allWordsInTitleBoost = 0.4
	// exactTitleBoost is the fraction that it gains if its title equals the query.
	exactTitleBoost = 0.25
)

// applyProximityBoost raises the scores of the top matches, for each pair of adjacent query words
// that is close together in the document, and for a title that has all query words or equals the query.
func applyProximityBoost(ctx context.Context, executor *queryExecutor, matches []match) {
	scorer := newProximityScorer(ctx, executor.tree, executor.scorer)
	wordCount := len(scorer.wordWeights)
	if wordCount == 0 || wordCount == 1 && len(matches) < 2 {
		return
	}
	queryKey := analysis.BuildSortKey(executor.request.Query, maxTitleKeyBytes)
	var boosts []match
	for _, top := range executor.docValues.selectTopMatches(matches, proximityRerankCount) {
		var boost float32
		if top.values.titleKey == queryKey {
			boost = exactTitleBoost * top.score
		}
		if wordCount > 1 {
			addBoost := func(sequence []byte) { boost += scorer.computeBoost(sequence, top.score) }
			segment := executor.snapshot.findSegment(top.doc)
			executor.errors.recordError(segment.visitStoredField(top.doc, tokenSequenceField, addBoost))
		}
		if boost > 0 {
			i, _ := findMatch(matches, top.doc)
			matches[i].score += boost
			boosts = append(boosts, match{top.doc, boost})
		}
	}
	slices.SortFunc(boosts, func(left, right match) int { return cmp.Compare(left.doc, right.doc) })
	executor.explainer.addComponent("words together, or all in the title", boosts)
}

// A proximityScorer finds the words of one query, except stop words, in token sequences.
type proximityScorer struct {
	// wordWeights holds the IDF of each word, in query order.
	wordWeights []float32
	// wordIndexesByCode maps the token code of each stem variant to indexes in wordWeights.
	wordIndexesByCode map[uint32][]int
	// codeFilter is indexed by the top 10 bits of a code. It rejects most codes without a map lookup.
	codeFilter [1024]bool
}

func newProximityScorer(ctx context.Context, tree query.Node, terms *termScorer) *proximityScorer {
	scorer := &proximityScorer{wordIndexesByCode: map[uint32][]int{}}
	for leaf := range query.IteratePositiveLeaves(tree) {
		word, ok := leaf.(query.Word)
		if !ok || terms.isIgnorableStopWord(word.Text) {
			continue
		}
		expanded := terms.expandTerm(ctx, termQuery{word.Field, word.Text, matchStemVariants})
		for variant := range expanded.variants {
			code := getTokenCode(hashTerm(variant))
			scorer.wordIndexesByCode[code] = append(scorer.wordIndexesByCode[code], len(scorer.wordWeights))
			scorer.codeFilter[code>>22] = true
		}
		scorer.wordWeights = append(scorer.wordWeights, expanded.weight)
	}
	return scorer
}

// computeBoost scores each pair of adjacent query words as an additional BM25 term.
// baseScore is the document's score so far.
func (s *proximityScorer) computeBoost(sequence tokenHashSequence, baseScore float32) (boost float32) {
	occurrences := s.scanSequence(sequence)
	if !slices.ContainsFunc(occurrences, func(word wordOccurrences) bool { return !word.isInTitle }) {
		boost = allWordsInTitleBoost * baseScore
	}
	for i := 1; i < len(occurrences); i++ {
		weightSum := s.wordWeights[i-1] + s.wordWeights[i]
		boost += proximityWeight * weightSum / 2 * saturateFrequency(occurrences[i].pairFrequency)
	}
	return boost
}

// wordOccurrences describes one query word in one document.
type wordOccurrences struct {
	lastPosition int
	// pairFrequency counts the occurrences that follow the previous query word, each divided by the distance.
	pairFrequency float32
	isInTitle     bool
}

// scanSequence returns the occurrences of each query word in sequence.
func (s *proximityScorer) scanSequence(sequence tokenHashSequence) []wordOccurrences {
	words := make([]wordOccurrences, len(s.wordWeights))
	position := proximityWindow // so that a lastPosition of 0 is outside the window
	isTitle := false
	for ; len(sequence) >= tokenCodeBytes; sequence = sequence[tokenCodeBytes:] {
		code := binary.LittleEndian.Uint32(sequence)
		position++
		if isSeparatorCode(code) {
			position += proximityWindow // no pair spans two values
			isTitle = getSeparatorElement(code) == elementNumbers[metadata.Title]
			continue
		}
		if !s.codeFilter[code>>22] {
			continue
		}
		pairWeight := float32(1)
		if isTitle {
			pairWeight = titlePairWeight
		}
		for _, i := range s.wordIndexesByCode[code] {
			if i > 0 {
				if distance := position - words[i-1].lastPosition; distance > 0 && distance <= proximityWindow {
					words[i].pairFrequency += pairWeight / float32(distance)
				}
			}
			words[i].lastPosition = position
			words[i].isInTitle = words[i].isInTitle || isTitle
		}
	}
	return words
}
