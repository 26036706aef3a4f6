package bleveindex

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"harvest/index/analysis"
	"harvest/internal/parallel"
	"harvest/metadata"
)

const (
	// feedbackDocumentCount is the number of top matches that are assumed to be relevant.
	feedbackDocumentCount = 4
	// feedbackTextBytes limits the text that is read from each of them.
	feedbackTextBytes = 4000
	// Of the expansionCandidateCount most frequent stems, expansionTermCount are selected by frequency times IDF.
	expansionCandidateCount = 40
	expansionTermCount      = 20
	// feedbackWeight is the largest boost, relative to the top score.
	feedbackWeight = 1.2
	// feedbackSmoothing is added to each document length, so that a very short document does not dominate.
	feedbackSmoothing = 100
)

// applyRelevanceFeedback applies pseudo-relevance feedback to a search for any word: it raises the scores of
// the matches that contain the expansion terms of the top matches. It adds no matches.
func applyRelevanceFeedback(ctx context.Context, executor *queryExecutor, matches []match) {
	if !executor.request.Any || len(matches) <= feedbackDocumentCount {
		return
	}
	topMatches := executor.docValues.selectTopMatches(matches, feedbackDocumentCount)
	candidates := listExpansionCandidates(ctx, executor.source, topMatches)
	accumulator := executor.snapshot.acquireAccumulator()
	for _, term := range selectExpansionTerms(ctx, executor.scorer, candidates) {
		for _, posting := range term.frequencies {
			accumulator.addScore(posting.doc, term.weight*saturateFrequency(posting.score))
		}
	}
	boosts := executor.snapshot.drainAccumulator(accumulator)
	var maxBoost float32
	for _, boost := range boosts {
		maxBoost = max(maxBoost, boost.score)
	}
	for i := range boosts {
		boost := &boosts[i]
		boost.score *= feedbackWeight * topMatches[0].score / maxBoost
		if position, ok := findMatch(matches, boost.doc); ok {
			matches[position].score += boost.score
		}
	}
	executor.explainer.addComponent("likeness to the best hits", boosts)
}

// An expansionCandidate is a stem of the top matches.
type expansionCandidate struct {
	// word is the first word with the stem.
	word string
	// relativeFrequency is summed over the top matches, each weighted by its score.
	relativeFrequency float64
}

// listExpansionCandidates returns the most frequent stems of topMatches, in descending order.
func listExpansionCandidates(
	ctx context.Context, source DocumentSource, topMatches []sortableMatch,
) []expansionCandidate {
	documentIDs := make([]int64, len(topMatches))
	for i, top := range topMatches {
		documentIDs[i] = top.values.documentID
	}
	documents, _ := source.GetDocuments(ctx, documentIDs) // if the store is unavailable, search without feedback
	frequencyByStem := map[string]float64{}
	wordByStem := map[string]string{}
	for _, top := range topMatches {
		document := documents[top.values.documentID]
		if document == nil {
			continue
		}
		stemmer := analysis.GetStemmer(document.Language)
		var stems []string
		for token := range analysis.Tokenize(buildFeedbackText(document)) {
			if word := string(token.Term); len(word) > 2 && !analysis.IsStopWord(word) {
				stem := stemmer.StemTerm(word)
				stems = append(stems, stem)
				wordByStem[stem] = cmp.Or(wordByStem[stem], word)
			}
		}
		documentWeight := math.Pow(float64(top.score/topMatches[0].score), 2)
		for _, stem := range stems {
			frequencyByStem[stem] += documentWeight / (float64(len(stems)) + feedbackSmoothing)
		}
	}
	stems := slices.SortedFunc(maps.Keys(frequencyByStem), func(left, right string) int {
		return cmp.Or(cmp.Compare(frequencyByStem[right], frequencyByStem[left]), strings.Compare(left, right))
	})
	candidates := make([]expansionCandidate, min(len(stems), expansionCandidateCount))
	for i := range candidates {
		candidates[i] = expansionCandidate{wordByStem[stems[i]], frequencyByStem[stems[i]]}
	}
	return candidates
}

// buildFeedbackText returns the title twice, the subjects, the descriptions and the start of the body.
func buildFeedbackText(document *metadata.Document) string {
	text := strings.Join(slices.Concat(
		[]string{document.Title, document.Title},
		document.Values(metadata.Subject),
		document.Values(metadata.Description),
		[]string{document.Text[:min(len(document.Text), feedbackTextBytes)]},
	), " ")
	return text[:min(len(text), 2*feedbackTextBytes)]
}

type expansionTerm struct {
	weight      float32
	frequencies []match
}

// selectExpansionTerms returns the candidates that are most frequent in the top matches and rarest in the index.
func selectExpansionTerms(ctx context.Context, scorer *termScorer, candidates []expansionCandidate) []expansionTerm {
	terms := make([]expansionTerm, len(candidates))
	parallel.ForEach(len(terms), func(i int) {
		frequencies := scorer.readTermFrequencies(ctx, termQuery{text: candidates[i].word, mode: matchStemVariants})
		idf := computeIDF(len(frequencies), scorer.snapshot.liveCount)
		terms[i] = expansionTerm{float32(candidates[i].relativeFrequency) * idf, frequencies}
	})
	slices.SortStableFunc(terms, func(left, right expansionTerm) int { return cmp.Compare(right.weight, left.weight) })
	return terms[:min(len(terms), expansionTermCount)]
}
