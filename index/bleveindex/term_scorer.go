package bleveindex

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"harvest/index/analysis"
	"harvest/index/query"
	"harvest/internal/parallel"
	"harvest/metadata"
)

// A termQuery is one term of a query. An empty field means any field.
type termQuery struct {
	field metadata.Element
	text  string
	mode  matchMode
}

type matchMode int

const (
	matchStemVariants matchMode = iota // the term, and those with the same stem in the language of their document
	matchExact
	matchPrefix
)

// formatDescription returns the term as a score explanation shows it.
func (q termQuery) formatDescription() string {
	text := strings.TrimPrefix(q.text, identifierPrefix)
	if q.field == "" {
		return text
	}
	return string(q.field) + ":" + text
}

// An expandedTerm is the state of one termQuery during a search.
type expandedTerm struct {
	expandOnce sync.Once
	variants   termVariants
	// weight is the IDF, reduced for a stop word. It is 0 until the term is scored.
	weight float32
}

// A termScorer computes the BM25F scores of single terms during one search. It is safe for concurrent use.
type termScorer struct {
	snapshot  *snapshot
	errors    *errorRecorder
	explainer *scoreExplainer
	// hasKeyword is true if the query has a word that is not a stop word.
	hasKeyword bool

	// mutex guards terms and their weights.
	mutex sync.Mutex
	terms map[termQuery]*expandedTerm
}

// isIgnorableStopWord reports whether word is a stop word in a query that has other words.
func (s *termScorer) isIgnorableStopWord(word string) bool {
	return s.hasKeyword && analysis.IsStopWord(word)
}

// expandTerm finds the variants of term, once per search.
func (s *termScorer) expandTerm(ctx context.Context, term termQuery) *expandedTerm {
	s.mutex.Lock()
	expanded := s.terms[term]
	if expanded == nil {
		expanded = &expandedTerm{}
		s.terms[term] = expanded
	}
	s.mutex.Unlock()
	expanded.expandOnce.Do(func() {
		if term.mode != matchStemVariants {
			expanded.variants = termVariants{term.text: allStemmers}
			return
		}
		var err error
		expanded.variants, err = s.snapshot.getStemVariants(ctx, term.text)
		s.errors.recordError(err)
	})
	return expanded
}

// listStemVariants returns the [index.Ranking.StemVariants] of the positive words of tree.
func (s *termScorer) listStemVariants(ctx context.Context, tree query.Node) map[string][]string {
	variantsByWord := map[string][]string{}
	for leaf := range query.IteratePositiveLeaves(tree) {
		if word, ok := leaf.(query.Word); ok && !s.isIgnorableStopWord(word.Text) {
			expanded := s.expandTerm(ctx, termQuery{word.Field, word.Text, matchStemVariants})
			variantsByWord[word.Text] = slices.Collect(maps.Keys(expanded.variants))
		}
	}
	return variantsByWord
}

// scoreTerm returns the documents that contain term, with their BM25F scores.
func (s *termScorer) scoreTerm(ctx context.Context, term termQuery) []match {
	matches := s.readTermFrequencies(ctx, term)
	weight := computeIDF(len(matches), s.snapshot.liveCount)
	if term.mode == matchStemVariants && s.isIgnorableStopWord(term.text) {
		weight *= stopWordWeight
	}
	for i := range matches {
		matches[i].score = weight * saturateFrequency(matches[i].score)
	}
	s.explainer.addComponent(term.formatDescription(), matches)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.terms[term].weight = weight
	return matches
}

// readTermFrequencies returns the documents that contain term. Each score is the weighted term frequency.
func (s *termScorer) readTermFrequencies(ctx context.Context, term termQuery) []match {
	variants := s.expandTerm(ctx, term).variants
	readSegments := func(segments []*segment) []match {
		matches, err := readPostings(ctx, s.snapshot, segments, term, variants)
		s.errors.recordError(err)
		return matches
	}
	segments := s.snapshot.segments
	if term.mode != matchPrefix || len(segments) < 2 {
		return readSegments(segments)
	}
	// A short prefix matches thousands of terms, so the segments are read in parallel.
	chunks := slices.Collect(slices.Chunk(segments, max(1, len(segments)/runtime.GOMAXPROCS(0)/2)))
	chunkMatches := make([][]match, len(chunks))
	parallel.ForEach(len(chunks), func(i int) { chunkMatches[i] = readSegments(chunks[i]) })
	return concatenateMatches(chunkMatches)
}
