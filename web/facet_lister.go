package web

import (
	"cmp"
	"context"

	"harvest/index"
)

// A facetLister lists the values of a facet over the whole index, for the home and browse pages.
type facetLister struct {
	searcher Searcher
	sites    *siteDirectory
	urls     siteURLs
}

// listValueLinks returns a link to the documents of each value that query selects, and the number of all values.
func (l *facetLister) listValueLinks(ctx context.Context, query index.FacetQuery) ([]link, int, error) {
	facetValues, valueCount, err := l.searcher.ListFacetValues(query)
	if err != nil {
		return nil, 0, err
	}
	var labels siteLabels
	if query.Facet == index.FacetSite {
		labels = l.sites.getLabels(ctx)
	}
	var links []link
	for _, facetValue := range facetValues {
		links = append(links, link{
			Label: getFacetValueLabel(query.Facet, facetValue, labels),
			URL:   l.urls.buildFilterURL(query.Facet, facetValue.Value).String(),
			Count: facetValue.Count,
		})
	}
	return links, valueCount, nil
}

func getFacetValueLabel(facet index.Facet, facetValue index.FacetValue, labels siteLabels) string {
	if facet == index.FacetSite {
		return labels.getLabel(facetValue.Value)
	}
	return cmp.Or(facetValue.Label, facetValue.Value)
}
