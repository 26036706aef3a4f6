package web

import (
	"context"
	"net/http"

	"harvest/index"
	"harvest/internal/model"
	"harvest/metadata"
)

const (
	collectionsPerPage = 30
	// Under each listed collection, the page previews this many levels, with this many children per collection.
	previewDepth      = 2
	previewChildCount = 5
)

// collectionsView is the data of collections.html.
type collectionsView struct {
	layoutData
	// Open is the selected collection. It is nil on the page of the top-level collections.
	Open *collectionView
	// Trail is the ancestors of Open, from the top level down.
	Trail []metadata.Collection
	// Parts is the first documents of Open, and PartsURL lists them all.
	Parts    []groupView
	PartsURL string

	// Find is the substring that collection titles are filtered by.
	Find string
	// Branches is one page of the child collections, and Total is their number on all pages.
	Branches []collectionView
	Total    int
	Pager    pager
}

type collectionView struct {
	metadata.Collection
	// Documents is the number of documents, including those of descendant collections.
	Documents int
	Children  []collectionView
	// MoreChildren is the number of children that Children omits.
	MoreChildren int
}

// A collectionsHandler serves the collection tree.
type collectionsHandler struct {
	searcher    Searcher
	collections collectionReader
	hits        *hitPresenter
	urls        siteURLs
	theme       *theme
}

func (h *collectionsHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	currentURL := h.urls.buildURLWithQuery("/collections", r.URL.Query())
	page, err := parsePageNumber(currentURL.query)
	if err != nil {
		return err
	}
	view := collectionsView{
		layoutData: layoutData{Title: h.theme.messages.getText(messageCollectionsTitle), Section: "collections"},
		Find:       currentURL.query.Get("find"),
	}
	collectionID := currentURL.query.Get("id")
	if collectionID != "" {
		if err := h.addSelectedCollection(r.Context(), &view, collectionID); err != nil {
			return err
		}
	}
	query := model.CollectionQuery{
		Parent:     collectionID,
		Containing: view.Find,
		Offset:     (page - 1) * collectionsPerPage,
		Limit:      collectionsPerPage,
	}
	view.Branches, view.Total, err = h.loadSubtrees(r.Context(), query, previewDepth)
	if err != nil {
		return err
	}
	view.Pager = newPager(currentURL, page, view.Total, collectionsPerPage)
	return h.theme.renderPage(w, "collections.html", view)
}

// addSelectedCollection sets the fields of view that describe the collection with collectionID.
func (h *collectionsHandler) addSelectedCollection(
	ctx context.Context, view *collectionsView, collectionID string,
) error {
	path, err := h.collections.ListAncestors(ctx, collectionID)
	if err != nil {
		return err
	}
	if len(path) == 0 {
		return newNotFoundError(messageCollectionNotFound)
	}
	members, err := h.hits.loadMemberPreview(ctx, collectionID)
	if err != nil {
		return err
	}
	collection := path[len(path)-1]
	view.Title = collection.Title
	view.Open = &collectionView{Collection: collection, Documents: members.documentCount}
	view.Trail = path[:len(path)-1]
	view.Parts = members.groups
	view.PartsURL = members.searchURL
	view.Box = searchBox{
		Placeholder: h.theme.messages.getText(messageCollectionSearch),
		Hidden:      []nameValuePair{{Name: string(index.FacetCollection), Value: collectionID}},
	}
	return nil
}

// loadSubtrees returns the collections that query selects, each with depth levels of descendants,
// and the number of collections that match query.
func (h *collectionsHandler) loadSubtrees(
	ctx context.Context, query model.CollectionQuery, depth int,
) ([]collectionView, int, error) {
	collections, matchCount, err := h.collections.ListChildCollections(ctx, query)
	if err != nil {
		return nil, 0, err
	}
	views := make([]collectionView, len(collections))
	for i, collection := range collections {
		views[i], err = h.loadSubtree(ctx, collection, depth)
		if err != nil {
			return nil, 0, err
		}
	}
	return views, matchCount, nil
}

func (h *collectionsHandler) loadSubtree(
	ctx context.Context, collection metadata.Collection, depth int,
) (collectionView, error) {
	documentCount, err := h.searcher.CountFacetValue(index.FacetCollection, collection.ID)
	view := collectionView{Collection: collection, Documents: documentCount}
	if err != nil || depth == 0 {
		return view, err
	}
	childQuery := model.CollectionQuery{Parent: collection.ID, Limit: previewChildCount}
	children, childCount, err := h.loadSubtrees(ctx, childQuery, depth-1)
	view.Children = children
	view.MoreChildren = childCount - len(children)
	return view, err
}
