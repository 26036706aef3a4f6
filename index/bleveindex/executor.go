package bleveindex

import (
	"context"
	"slices"

	"harvest/index"
	"harvest/index/query"
	"harvest/internal/parallel"
)

const (
	// maxConcurrentOperands limits the operands of an OR whose matches are in memory at once.
	maxConcurrentOperands = 8
	// phraseChunkSize is the number of candidates that one task checks for a phrase.
	phraseChunkSize = 2048
)

// A queryExecutor evaluates the query tree and the filters of one request on one snapshot.
//
// Its methods take candidates, the matches of the operands evaluated so far. They return the subset that also
// matches, with the new scores added. Nil candidates mean all documents, so an empty result is never nil.
type queryExecutor struct {
	request  index.Request
	tree     query.Node // nil if the query has no words
	snapshot *snapshot
	source   DocumentSource

	scorer    *termScorer
	docValues docValuesReader
	explainer *scoreExplainer
	errors    *errorRecorder
}

// findMatches returns the documents that match the whole request, with their BM25F scores.
func (e *queryExecutor) findMatches(ctx context.Context) (matches []match) {
	request := &e.request
	listsAllDocuments := request.Sort == index.SortLastAdded && request.Query == ""
	switch {
	case e.tree != nil && request.Any:
		matches = e.matchNode(ctx, rewriteForAnyWord(e.tree), nil)
	case e.tree != nil:
		matches = e.matchNode(ctx, e.tree, nil)
	case len(request.Filters) > 0 || request.Group != "" || listsAllDocuments:
		matches = e.snapshot.listLiveDocuments()
	}
	for _, filter := range request.Filters {
		matches = e.docValues.applyFilter(matches, filter)
	}
	if request.Group != "" {
		matches = e.docValues.filterByGroup(matches, request.Group)
	}
	return matches
}

func (e *queryExecutor) matchNode(ctx context.Context, node query.Node, candidates []match) []match {
	err := ctx.Err()
	e.errors.recordError(err)
	if err != nil || candidates != nil && len(candidates) == 0 {
		return []match{}
	}
	switch node := node.(type) {
	case query.And:
		compareCosts := func(left, right query.Node) int { return int(getNodeCost(left) - getNodeCost(right)) }
		for _, operand := range slices.SortedStableFunc(slices.Values(node), compareCosts) {
			candidates = e.matchNode(ctx, operand, candidates)
		}
		return candidates
	case query.Or:
		return restrictToCandidates(e.matchUnion(ctx, node, candidates), candidates)
	case query.Word:
		return e.matchTerm(ctx, termQuery{node.Field, node.Text, matchStemVariants}, candidates)
	case query.Prefix:
		return e.matchTerm(ctx, termQuery{node.Field, node.Text, matchPrefix}, candidates)
	case query.Identifier:
		return e.matchTerm(ctx, termQuery{text: identifierPrefix + node.ID, mode: matchExact}, candidates)
	case query.Phrase:
		return e.matchPhrase(ctx, node, candidates)
	}
	if candidates == nil {
		candidates = e.snapshot.listLiveDocuments()
	}
	return e.matchFilterNode(ctx, node, candidates)
}

// matchFilterNode evaluates the nodes that have no postings. candidates is not nil.
func (e *queryExecutor) matchFilterNode(ctx context.Context, node query.Node, candidates []match) []match {
	switch node := node.(type) {
	case query.Not:
		return subtractMatches(candidates, e.matchNode(ctx, node.Operand, candidates))
	case query.Site:
		return e.docValues.filterByFacet(candidates, index.FacetSite, node.Name, "www."+node.Name)
	case query.Language:
		return e.docValues.filterByFacet(candidates, index.FacetLanguage, node.Code)
	case query.Collection:
		collectionIDs, err := e.source.FindCollections(ctx, node.Name)
		e.errors.recordError(err)
		return e.docValues.filterByFacet(candidates, index.FacetCollection, collectionIDs...)
	case query.DateRange:
		return e.docValues.filterByDate(candidates, node)
	case query.DocumentURL:
		matches := e.docValues.filterByURL(candidates, node.URL)
		for i := range matches {
			matches[i].score += urlMatchScore
		}
		return matches
	}
	return []match{}
}

func (e *queryExecutor) matchTerm(ctx context.Context, term termQuery, candidates []match) []match {
	return restrictToCandidates(e.scorer.scoreTerm(ctx, term), candidates)
}

// matchUnion returns the documents that any of operands matches, without the scores of candidates.
func (e *queryExecutor) matchUnion(ctx context.Context, operands []query.Node, candidates []match) []match {
	candidates = slices.Clone(candidates)
	for i := range candidates {
		candidates[i].score = 0
	}
	accumulator := e.snapshot.acquireAccumulator()
	chunkSize := maxConcurrentOperands
	if slices.ContainsFunc(operands, containsUnion) { // nested concurrency would multiply the memory at each level
		chunkSize = 1
	}
	for chunk := range slices.Chunk(operands, chunkSize) {
		operandMatches := make([][]match, len(chunk))
		parallel.ForEach(len(chunk), func(i int) { operandMatches[i] = e.matchNode(ctx, chunk[i], candidates) })
		for _, matches := range operandMatches { // summed in query order, so that a score never depends on timing
			for _, match := range matches {
				accumulator.addScore(match.doc, match.score)
			}
		}
	}
	return e.snapshot.drainAccumulator(accumulator)
}

// matchPhrase intersects the postings of the phrase's terms, and then checks each token sequence.
func (e *queryExecutor) matchPhrase(ctx context.Context, phrase query.Phrase, candidates []match) []match {
	for _, word := range phrase.Words {
		candidates = e.matchTerm(ctx, termQuery{phrase.Field, word, matchExact}, candidates)
	}
	if len(phrase.Words) == 1 {
		return candidates
	}
	encodedPhrase := encodePhrase(phrase.Words)
	elementNumber := elementNumbers[phrase.Field]
	chunks := slices.Collect(slices.Chunk(candidates, phraseChunkSize))
	parallel.ForEach(len(chunks), func(i int) {
		var matches []match
		var hasPhrase bool
		checkSequence := func(sequence []byte) {
			hasPhrase = tokenHashSequence(sequence).containsPhrase(encodedPhrase, elementNumber)
		}
		for _, candidate := range chunks[i] {
			segment := e.snapshot.findSegment(candidate.doc)
			e.errors.recordError(segment.visitStoredField(candidate.doc, tokenSequenceField, checkSequence))
			if hasPhrase {
				matches = append(matches, candidate)
			}
		}
		chunks[i] = matches
	})
	return concatenateMatches(chunks)
}

func restrictToCandidates(matches, candidates []match) []match {
	if candidates == nil {
		return matches
	}
	return intersectMatches(candidates, matches)
}
