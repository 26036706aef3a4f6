package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"harvest/index"
)

// searchView is the data of search.html.
type searchView struct {
	layoutData
	*index.Result
	Query string
	// Any is true if a hit needs only one of the query's words.
	Any    bool
	Groups []groupView
	// Chips are the active filters.
	Chips  []filterView
	Facets []facetView
	// YearForm are the hidden inputs of the year range form.
	YearForm []nameValuePair
	Sorts    []link
	Layouts  []link
	Pager    pager

	// The URLs of variants of this search.
	FeedURL       string // as an Atom feed
	SuggestionURL string // with the spelling suggestion
	AnyURL        string // matching any word
	UnfilteredURL string // without filters
}

// A searchHandler serves the search results page.
type searchHandler struct {
	searcher    Searcher
	collections collectionReader
	sites       *siteDirectory
	hits        *hitPresenter
	urls        siteURLs
	theme       *theme
}

func (h *searchHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	currentURL := h.urls.buildURLWithQuery("/search", r.URL.Query())
	if convertedURL, isSubmission := convertFormSubmission(currentURL); isSubmission {
		http.Redirect(w, r, convertedURL.String(), http.StatusSeeOther)
		return nil
	}
	request, err := parseSearchRequest(currentURL.query)
	if err != nil {
		return err
	}
	if isEmptySearch(request) && request.Sort != index.SortLastAdded {
		http.Redirect(w, r, h.urls.buildURL("/browse").String(), http.StatusSeeOther)
		return nil
	}
	request.FacetSize = collapsedFacetSize + 1 // the extra value shows whether there are more
	if currentURL.query.Has("more") {
		request.FacetSize = expandedFacetSize
	}
	result, err := h.searcher.SearchDocuments(r.Context(), request)
	if err != nil {
		return err
	}
	return h.theme.renderPage(w, "search.html", h.buildView(r.Context(), currentURL, request, result))
}

func (h *searchHandler) buildView(
	ctx context.Context, currentURL urlBuilder, request index.Request, result *index.Result,
) searchView {
	labels := h.sites.getLabels(ctx)
	filters := h.buildFilterViews(ctx, currentURL, request, labels)
	title := request.Query
	if title == "" && len(filters) > 0 {
		title = filters[0].Label
	}
	box := searchBox{Query: request.Query, Hidden: currentURL.listHiddenInputs("q", "any", "more")}
	return searchView{
		layoutData:    layoutData{Title: title, Box: box},
		Result:        result,
		Query:         request.Query,
		Any:           request.Any,
		Groups:        h.hits.buildGroupViews(currentURL, result, labels),
		Chips:         filters,
		Facets:        buildFacetViews(currentURL, result, labels),
		YearForm:      currentURL.listHiddenInputs("year"),
		Sorts:         buildSortLinks(currentURL, request),
		Layouts:       h.buildLayoutLinks(currentURL, request.Flat),
		Pager:         newPager(currentURL, request.Page, result.TotalGroups, request.PageSize),
		FeedURL:       h.urls.buildURLWithQuery("/feed", currentURL.query).removeParameter("more").String(),
		SuggestionURL: currentURL.setParameter("q", result.Suggestion).String(),
		AnyURL:        currentURL.setParameter("any", "1").String(),
		UnfilteredURL: h.urls.buildURL("/search").setParameter("q", request.Query).String(),
	}
}

func (h *searchHandler) buildLayoutLinks(currentURL urlBuilder, isFlat bool) []link {
	return []link{{
		Label:   h.theme.messages.getText(messageGroupedLayout),
		URL:     currentURL.removeParameter("flat").String(),
		Current: !isFlat,
	}, {
		Label:   h.theme.messages.getText(messageFlatLayout),
		URL:     currentURL.setParameter("flat", "1").String(),
		Current: isFlat,
	}}
}

func buildSortLinks(currentURL urlBuilder, request index.Request) []link {
	sortOrders := []index.Sort{
		index.SortByRelevance, index.SortNewest, index.SortOldest, index.SortByTitle, index.SortLastAdded,
	}
	if isEmptySearch(request) {
		sortOrders = []index.Sort{index.SortLastAdded} // the only order that lists all documents
	}
	var links []link
	for _, sortOrder := range sortOrders {
		links = append(links, link{
			Label:   capitalizeASCII(string(sortOrder)),
			URL:     currentURL.setParameter("sort", string(sortOrder)).String(),
			Current: sortOrder == cmp.Or(request.Sort, index.SortByRelevance),
		})
	}
	return links
}

// isEmptySearch reports whether request has no query, filter or group.
func isEmptySearch(request index.Request) bool {
	return strings.TrimSpace(request.Query) == "" && len(request.Filters) == 0 && request.Group == ""
}
