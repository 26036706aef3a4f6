package web

import (
	"slices"

	"harvest/index"
)

const (
	collapsedFacetSize = 6  // values per facet
	expandedFacetSize  = 60 // values of the facet that the "more" parameter names
	openFacetCount     = 3  // facets that are open by default
)

// A facetView is one facet in the sidebar of the search page.
type facetView struct {
	Name   string
	Values []link
	// MoreURL is the same search with this facet expanded. It is empty if no values are hidden.
	MoreURL string
	// Open is the initial state of the details element.
	Open bool
}

// buildFacetViews returns the facets of result that have values.
func buildFacetViews(currentURL urlBuilder, result *index.Result, labels siteLabels) []facetView {
	displayOrder := []index.Facet{
		index.FacetCollection, index.FacetSubject, index.FacetCreator, index.FacetType,
		index.FacetYear, index.FacetLanguage, index.FacetSite,
	}
	var views []facetView
	for _, facet := range displayOrder {
		if len(result.Facets[facet]) == 0 {
			continue
		}
		view := buildFacetView(currentURL, facet, result.Facets[facet], labels)
		view.Open = view.Open || len(views) < openFacetCount
		views = append(views, view)
	}
	return views
}

func buildFacetView(
	currentURL urlBuilder, facet index.Facet, facetValues []index.FacetValue, labels siteLabels,
) facetView {
	name := string(facet)
	isExpanded := currentURL.query.Get("more") == name
	view := facetView{Name: capitalizeASCII(name), Open: isExpanded || currentURL.query.Has(name)}
	if !isExpanded && len(facetValues) > collapsedFacetSize {
		facetValues = facetValues[:collapsedFacetSize]
		view.MoreURL = currentURL.setParameter("more", name).String() + "#facets"
	}
	if facet == index.FacetYear {
		slices.SortFunc(facetValues, compareYears)
	}
	collapsedURL := currentURL.removeParameter("more")
	for _, facetValue := range facetValues {
		valueLink := link{
			Label:   getFacetValueLabel(facet, facetValue, labels),
			Count:   facetValue.Count,
			Current: slices.Contains(currentURL.query[name], facetValue.Value),
		}
		if valueLink.Current {
			valueLink.URL = currentURL.removeValue(name, facetValue.Value).String()
		} else {
			valueLink.URL = collapsedURL.addValue(name, facetValue.Value).String()
		}
		view.Values = append(view.Values, valueLink)
	}
	return view
}
