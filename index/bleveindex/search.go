package bleveindex

import (
	"cmp"
	"context"
	"sync"

	"harvest/index"
	"harvest/index/query"
)

// SearchDocuments implements [index.Searcher].
func (r *Reader) SearchDocuments(ctx context.Context, request index.Request) (_ *index.Ranking, err error) {
	current := r.acquireSnapshot()
	defer current.release()
	defer r.detectReadFailure(ctx, &err)
	executor, err := newQueryExecutor(current, r.source, request)
	if err != nil {
		return nil, err
	}
	request = executor.request
	matches := executor.findMatches(ctx)
	if err := executor.errors.getFirstError(); err != nil {
		return nil, err
	}
	ranking := &index.Ranking{Exact: true, TotalHits: len(matches)}
	if len(matches) == 0 {
		addSuggestions(ctx, executor, ranking)
	} else {
		ranking.StemVariants = executor.scorer.listStemVariants(ctx, executor.tree)
	}
	applyBoosts(ctx, executor, matches)
	grouped := groupMatches(executor.docValues, matches, request)
	if request.Explain { // a second evaluation, so that only the components of the page's hits are kept
		executor.explainer.selectHits(grouped.pageGroups)
		applyBoosts(ctx, executor, executor.findMatches(ctx))
	}
	if err := executor.errors.getFirstError(); err != nil {
		return nil, err
	}
	ranking.TotalGroups = grouped.totalGroupCount
	ranking.Facets = grouped.facets
	ranking.Groups = buildRankedGroups(grouped.pageGroups, r.facetTable.getKeys(), executor.explainer)
	return ranking, nil
}

func applyBoosts(ctx context.Context, executor *queryExecutor, matches []match) {
	if len(matches) > 0 && executor.request.Sort == index.SortByRelevance {
		applyProximityBoost(ctx, executor, matches)
		applyRelevanceFeedback(ctx, executor, matches)
	}
}

// ListMatchingIDs implements [index.Searcher].
func (r *Reader) ListMatchingIDs(ctx context.Context, request index.Request) ([]int64, error) {
	current := r.acquireSnapshot()
	defer current.release()
	executor, err := newQueryExecutor(current, r.source, request)
	if err != nil {
		return nil, err
	}
	matches := executor.findMatches(ctx)
	ids := make([]int64, 0, len(matches))
	for _, values := range executor.docValues.iterateDocValues(matches) {
		ids = append(ids, values.documentID)
	}
	if err := executor.errors.getFirstError(); err != nil {
		return nil, err
	}
	return ids, nil
}

func buildRankedGroups(groups []matchGroup, facetKeys []string, explainer *scoreExplainer) []index.RankedGroup {
	rankedGroups := make([]index.RankedGroup, len(groups))
	for i, group := range groups {
		topMatches := group.topMatches.getSortedItems()
		hits := make([]index.RankedHit, len(topMatches))
		for j, match := range topMatches {
			hits[j] = index.RankedHit{
				DocumentID:  match.values.documentID,
				Score:       roundScore(match.score),
				Explanation: explainer.explainScore(match.doc),
			}
		}
		collectionID := getKeyValue(facetKeys[group.bestMatch.values.group])
		rankedGroups[i] = index.RankedGroup{CollectionID: collectionID, TotalHits: group.matchCount, Hits: hits}
	}
	return rankedGroups
}

// newQueryExecutor validates request and assembles the components that execute it on current.
func newQueryExecutor(current *snapshot, source DocumentSource, request index.Request) (*queryExecutor, error) {
	request, tree, err := index.ParseRequest(request)
	if err != nil {
		return nil, err
	}
	recorder := &errorRecorder{}
	explainer := &scoreExplainer{}
	return &queryExecutor{
		request:   request,
		tree:      tree,
		snapshot:  current,
		source:    source,
		errors:    recorder,
		explainer: explainer,
		docValues: docValuesReader{snapshot: current, errors: recorder},
		scorer: &termScorer{
			snapshot:   current,
			errors:     recorder,
			explainer:  explainer,
			hasKeyword: query.HasKeyword(tree),
			terms:      map[termQuery]*expandedTerm{},
		},
	}, nil
}

// An errorRecorder keeps the first error of one search. A step that fails records its error and returns
// an incomplete result, so only the end of the search checks for errors. It is safe for concurrent use.
type errorRecorder struct {
	mutex      sync.Mutex
	firstError error
}

// recordError ignores a nil err.
func (r *errorRecorder) recordError(err error) {
	if err != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.firstError = cmp.Or(r.firstError, err)
	}
}

func (r *errorRecorder) getFirstError() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.firstError
}
