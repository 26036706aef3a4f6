package web

import (
	"cmp"
	"context"
	"strings"

	"harvest/index"
	"harvest/metadata"
)

// A filterView is an active filter of a search.
type filterView struct {
	Facet string
	Label string
	// URL is the same search without this filter.
	URL string
}

func (h *searchHandler) buildFilterViews(
	ctx context.Context, currentURL urlBuilder, request index.Request, labels siteLabels,
) []filterView {
	var views []filterView
	if request.Group != "" {
		views = append(views, filterView{
			Facet: h.theme.messages.getText(messageGroupFilter),
			Label: h.getCollectionTitle(ctx, request.Group),
			URL:   currentURL.removeParameter("group").removeParameter("flat").String(),
		})
	}
	for _, filter := range request.Filters {
		views = append(views, filterView{
			Facet: capitalizeASCII(string(filter.Facet)),
			Label: h.getFilterLabel(ctx, filter, labels),
			URL:   currentURL.removeValue(string(filter.Facet), filter.Value).String(),
		})
	}
	return views
}

func (h *searchHandler) getFilterLabel(ctx context.Context, filter index.Filter, labels siteLabels) string {
	switch filter.Facet {
	case index.FacetLanguage:
		return cmp.Or(metadata.GetLanguageName(filter.Value), filter.Value)
	case index.FacetSite:
		return labels.getLabel(filter.Value)
	case index.FacetYear:
		return strings.Replace(filter.Value, "..", "–", 1)
	case index.FacetCollection:
		return h.getCollectionTitle(ctx, filter.Value)
	default:
		return filter.Value
	}
}

// getCollectionTitle returns collectionID itself if the collection is unknown or the database is unavailable.
func (h *searchHandler) getCollectionTitle(ctx context.Context, collectionID string) string {
	collectionsByID, _ := h.collections.GetCollections(ctx, []string{collectionID})
	return cmp.Or(collectionsByID[collectionID].Title, collectionID)
}
