// Package search connects the store to an index back end, of which it knows only the interfaces in package index.
// A [Feeder] applies the store's change log to an indexer. A [Service] turns a searcher's document IDs
// into hits with titles and snippets.
package search

import (
	"context"

	"harvest/index"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/metadata"
)

// A Service serves searches from an index and the store. It is safe for concurrent use.
type Service struct {
	searcher  index.Searcher
	store     *store.Store
	documents *resolve.DocumentReader
}

// NewService returns a service that loads the hits of searcher from documentStore.
// Closing the service closes searcher.
func NewService(documentStore *store.Store, searcher index.Searcher) *Service {
	return &Service{searcher: searcher, store: documentStore, documents: resolve.NewDocumentReader(documentStore)}
}

// SearchDocuments returns one page of hits. While the store is unavailable, the result is [index.Result.Partial].
func (s *Service) SearchDocuments(ctx context.Context, request index.Request) (*index.Result, error) {
	request, tree, err := index.ParseRequest(request)
	if err != nil {
		return nil, err
	}
	ranking, err := s.searcher.SearchDocuments(ctx, request)
	if err != nil {
		return nil, err
	}
	result := &index.Result{
		TotalHits:   ranking.TotalHits,
		TotalGroups: ranking.TotalGroups,
		Exact:       ranking.Exact,
		Suggestion:  ranking.Suggestion,
		AnyHits:     ranking.AnyHits,
		Groups:      []index.Group{},
		Facets:      ranking.Facets,
	}
	if ranking.TotalHits == 0 {
		return result, nil
	}
	page, err := s.loadPageData(ctx, ranking, tree)
	if err != nil {
		return nil, err
	}
	result.Partial = page.isPartial
	result.Groups = buildGroups(ranking, page)
	setLanguageLabels(result.Facets[index.FacetLanguage])
	for i, value := range result.Facets[index.FacetCollection] {
		result.Facets[index.FacetCollection][i].Label = page.collections[value.Value].Title
	}
	return result, nil
}

// ListMatchingIDs returns the IDs of all documents that request matches.
func (s *Service) ListMatchingIDs(ctx context.Context, request index.Request) ([]int64, error) {
	return s.searcher.ListMatchingIDs(ctx, request)
}

// ListFacetValues returns one page of a facet's values, and the total number of values. Only languages have labels.
func (s *Service) ListFacetValues(facetQuery index.FacetQuery) (values []index.FacetValue, total int, err error) {
	values, total, err = s.searcher.ListFacetValues(context.Background(), facetQuery)
	if facetQuery.Facet == index.FacetLanguage {
		setLanguageLabels(values)
	}
	return values, total, err
}

// CountFacetValue returns the number of documents that have value in facet.
func (s *Service) CountFacetValue(facet index.Facet, value string) (int, error) {
	return s.searcher.CountFacetValue(context.Background(), facet, value)
}

// CountYearRanges returns the number of documents whose date overlaps each of rangeCount
// consecutive ranges of yearsPerRange years. The first range starts at firstYear.
func (s *Service) CountYearRanges(firstYear, yearsPerRange, rangeCount int) ([]int, error) {
	return s.searcher.CountYearRanges(context.Background(), firstYear, yearsPerRange, rangeCount)
}

// GetIndexInfo returns the number of documents, and a version that changes whenever a document does.
func (s *Service) GetIndexInfo() (documentCount int, version string) {
	return s.searcher.GetIndexInfo()
}

// Warm preloads, now and at each Refresh, the data that searches would otherwise load on demand. A server calls it.
func (s *Service) Warm() error { return s.searcher.Warm() }

// Refresh switches to the latest published state of the index.
func (s *Service) Refresh() error { return s.searcher.Refresh() }

// Close waits for the searches in progress and releases the index.
func (s *Service) Close() error { return s.searcher.Close() }

func setLanguageLabels(values []index.FacetValue) {
	for i, value := range values {
		values[i].Label = metadata.GetLanguageName(value.Value)
	}
}
