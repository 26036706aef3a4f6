package web

import (
	"context"
	"errors"
	"net/http"

	"harvest/index"
)

// The number of entries in the lists of the home page.
const (
	homeSubjectCount = 18
	homeListLength   = 6
)

// homeView is the data of home.html.
type homeView struct {
	layoutData
	// Documents is the number of indexed documents.
	Documents       int
	CollectionCount int
	SiteCount       int
	// Each list has the entries with the most documents.
	Collections []collectionView
	Subjects    []link
	Types       []link
	Sites       []link
}

// A homeHandler serves the home page.
type homeHandler struct {
	searcher    Searcher
	collections collectionReader
	facets      *facetLister
	theme       *theme
}

func (h *homeHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	listTopValues := func(facet index.Facet, limit int) ([]link, int, error) {
		return h.facets.listValueLinks(r.Context(), index.FacetQuery{Facet: facet, Limit: limit})
	}
	subjects, _, subjectsErr := listTopValues(index.FacetSubject, homeSubjectCount)
	types, _, typesErr := listTopValues(index.FacetType, homeListLength)
	sites, siteCount, sitesErr := listTopValues(index.FacetSite, homeListLength)
	collections, collectionCount, collectionsErr := h.listLargestCollections(r.Context())
	if err := errors.Join(subjectsErr, typesErr, sitesErr, collectionsErr); err != nil {
		return err
	}
	documentCount, _ := h.searcher.GetIndexInfo()
	return h.theme.renderPage(w, "home.html", homeView{
		Documents:       documentCount,
		CollectionCount: collectionCount,
		SiteCount:       siteCount,
		Collections:     collections,
		Subjects:        subjects,
		Types:           types,
		Sites:           sites,
	})
}

// listLargestCollections returns the collections with the most documents, and the number of all collections.
func (h *homeHandler) listLargestCollections(ctx context.Context) ([]collectionView, int, error) {
	query := index.FacetQuery{Facet: index.FacetCollection, Limit: homeListLength}
	facetValues, collectionCount, err := h.searcher.ListFacetValues(query)
	if err != nil {
		return nil, 0, err
	}
	ids := make([]string, len(facetValues))
	for i, facetValue := range facetValues {
		ids[i] = facetValue.Value
	}
	// The error is ignored so that the page, with its search box, works while the database is unavailable.
	collectionsByID, _ := h.collections.GetCollections(ctx, ids)
	var views []collectionView
	for _, facetValue := range facetValues {
		if collection, ok := collectionsByID[facetValue.Value]; ok {
			views = append(views, collectionView{Collection: collection, Documents: facetValue.Count})
		}
	}
	return views, collectionCount, nil
}
