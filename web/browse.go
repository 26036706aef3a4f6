package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"harvest/index"
)

const facetValuesPerPage = 60

// browseView is the data of browse.html. It has a histogram for the year facet, and a value list for the others.
type browseView struct {
	layoutData
	valueListView
	histogramView
	// By is the name of the facet.
	By   string
	Tabs []link
	// Find is the substring that the values are filtered by.
	Find string
}

type valueListView struct {
	Orders []link
	// FindForm are the hidden inputs of the filter form.
	FindForm []nameValuePair
	// Total is the number of values on all pages.
	Total  int
	Values []link
	Pager  pager
}

// A browseHandler serves the values of one facet over the whole index.
type browseHandler struct {
	searcher Searcher
	facets   *facetLister
	urls     siteURLs
	theme    *theme
}

func (h *browseHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	currentURL := h.urls.buildURLWithQuery("/browse", r.URL.Query())
	facet := cmp.Or(index.Facet(currentURL.query.Get("by")), index.FacetSubject)
	if !slices.Contains(listBrowsableFacets(), facet) {
		return newNotFoundError(messageFacetNotFound)
	}
	page, err := parsePageNumber(currentURL.query)
	if err != nil {
		return err
	}
	title := h.theme.messages.formatText(messageBrowseTitle, messageArguments{Name: string(facet)})
	view := browseView{
		layoutData: layoutData{Title: title, Section: "browse"},
		By:         string(facet),
		Tabs:       h.buildTabs(facet),
		Find:       currentURL.query.Get("find"),
	}
	if facet == index.FacetYear {
		view.histogramView, err = h.buildHistogram(currentURL)
	} else {
		view.valueListView, err = h.buildValueList(r.Context(), currentURL, facet, page)
	}
	if err != nil {
		return err
	}
	return h.theme.renderPage(w, "browse.html", view)
}

func listBrowsableFacets() []index.Facet {
	return []index.Facet{
		index.FacetSubject, index.FacetCreator, index.FacetType, index.FacetLanguage, index.FacetYear, index.FacetSite,
	}
}

func (h *browseHandler) buildTabs(currentFacet index.Facet) []link {
	var tabs []link
	for _, facet := range listBrowsableFacets() {
		tabs = append(tabs, link{
			Label:   capitalizeASCII(string(facet)),
			URL:     h.urls.buildURL("/browse").setParameter("by", string(facet)).String(),
			Current: facet == currentFacet,
		})
	}
	return tabs
}

func (h *browseHandler) buildValueList(
	ctx context.Context, currentURL urlBuilder, facet index.Facet, page int,
) (valueListView, error) {
	isAlphabetical := currentURL.query.Get("order") == "name"
	valueLinks, valueCount, err := h.facets.listValueLinks(ctx, index.FacetQuery{
		Facet:        facet,
		Containing:   currentURL.query.Get("find"),
		Alphabetical: isAlphabetical,
		Offset:       (page - 1) * facetValuesPerPage,
		Limit:        facetValuesPerPage,
	})
	if err != nil {
		return valueListView{}, err
	}
	return valueListView{
		Orders: []link{{
			Label:   h.theme.messages.getText(messageOrderByCount),
			URL:     currentURL.removeParameter("order").String(),
			Current: !isAlphabetical,
		}, {
			Label:   h.theme.messages.getText(messageOrderByName),
			URL:     currentURL.setParameter("order", "name").String(),
			Current: isAlphabetical,
		}},
		FindForm: currentURL.listHiddenInputs("find"),
		Total:    valueCount,
		Values:   valueLinks,
		Pager:    newPager(currentURL, page, valueCount, facetValuesPerPage),
	}, nil
}
