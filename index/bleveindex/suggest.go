package bleveindex

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"harvest/index"
	"harvest/index/analysis"
	"harvest/index/query"
)

// These limits bound the work for a query of unknown words.
const (
	maxCorrectedWords       = 4
	maxCorrectionCandidates = 50
	maxEditDistance         = 2
	// A word is corrected only if it has minCharactersPerEdit for each edit, and is shorter than the maximum.
	minCharactersPerEdit       = 3
	maxCorrectedWordCharacters = 30
)

// fieldAliasReplacer maps the field names of other catalogues to those of the query language.
var fieldAliasReplacer = strings.NewReplacer(
	"author:", "creator:", "year:", "date:", "keyword:", "subject:", "lang:", "language:",
)

// addSuggestions sets ranking.Suggestion and ranking.AnyHits for a request that has no matches.
func addSuggestions(ctx context.Context, executor *queryExecutor, ranking *index.Ranking) {
	request := executor.request
	checker := spellChecker{scorer: executor.scorer, corrections: map[string]string{}}
	leafCount := 0
	for leaf := range query.IteratePositiveLeaves(executor.tree) {
		leafCount++
		checker.checkLeaf(ctx, leaf)
	}
	candidates := []string{fieldAliasReplacer.Replace(request.Query), checker.applyCorrections(request.Query)}
	for _, candidate := range candidates {
		if candidate != request.Query && countAlternativeHits(ctx, executor, candidate, request.Any) > 0 {
			ranking.Suggestion = candidate
			break
		}
	}
	if leafCount > 1 && !request.Any {
		ranking.AnyHits = countAlternativeHits(ctx, executor, request.Query, true)
	}
}

// countAlternativeHits returns the number of matches of queryText under the filters of original.
// It returns 0 after an error, so that a query that fails is not suggested.
func countAlternativeHits(ctx context.Context, original *queryExecutor, queryText string, anyWord bool) int {
	executor, err := newQueryExecutor(original.snapshot, original.source, index.Request{
		Query:   queryText,
		Filters: original.request.Filters,
		Group:   original.request.Group,
		Any:     anyWord,
	})
	if err != nil {
		return 0
	}
	matches := executor.findMatches(ctx)
	if executor.errors.getFirstError() != nil {
		return 0
	}
	return len(matches)
}

// A spellChecker finds corrections for the query words that are not in the index.
type spellChecker struct {
	scorer *termScorer
	// corrections maps an unknown word to its correction, which is empty if there is none.
	corrections map[string]string
}

func (c *spellChecker) checkLeaf(ctx context.Context, leaf query.Node) {
	switch leaf := leaf.(type) {
	case query.Word:
		c.checkTerm(ctx, termQuery{text: leaf.Text, mode: matchStemVariants})
	case query.Phrase:
		for _, word := range leaf.Words {
			c.checkTerm(ctx, termQuery{text: word, mode: matchExact})
		}
	}
}

func (c *spellChecker) checkTerm(ctx context.Context, term termQuery) {
	if len(c.corrections) < maxCorrectedWords && len(c.scorer.readTermFrequencies(ctx, term)) == 0 {
		c.corrections[term.text] = c.findCorrection(ctx, term.text)
	}
}

// findCorrection returns the most frequent term at the smallest edit distance from word, or "".
func (c *spellChecker) findCorrection(ctx context.Context, word string) string {
	length := utf8.RuneCountInString(word)
	if length >= maxCorrectedWordCharacters {
		return ""
	}
	for distance := 1; distance <= min(maxEditDistance, length/minCharactersPerEdit); distance++ {
		correction, err := c.findMostFrequentTerm(ctx, word, distance)
		c.scorer.errors.recordError(err)
		if err != nil || correction != "" {
			return correction
		}
	}
	return ""
}

// findMostFrequentTerm returns the term within editDistance of word that the most documents contain, or "".
func (c *spellChecker) findMostFrequentTerm(
	ctx context.Context, word string, editDistance int,
) (bestTerm string, err error) {
	candidates, err := c.scorer.snapshot.scorchSnapshot.FieldDictFuzzy(termsField, word, editDistance, "")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, candidates.Close()) }()
	bestCount := 0
	for range maxCorrectionCandidates {
		entry, err := candidates.Next()
		if entry == nil || err != nil {
			return bestTerm, err
		}
		count := len(c.scorer.readTermFrequencies(ctx, termQuery{text: entry.Term, mode: matchExact}))
		if count > bestCount {
			bestTerm = entry.Term
			bestCount = count
		}
	}
	return bestTerm, nil
}

// applyCorrections returns queryText with each unknown word replaced by its correction.
func (c *spellChecker) applyCorrections(queryText string) string {
	var corrected strings.Builder
	offset := 0
	for token := range analysis.Tokenize(queryText) {
		if correction := c.corrections[string(token.Term)]; correction != "" && !token.IsUnspaced {
			corrected.WriteString(queryText[offset:token.Start] + correction)
			offset = token.End
		}
	}
	return corrected.String() + queryText[offset:]
}
