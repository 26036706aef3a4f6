package web

import (
	"context"
	"strings"

	"harvest/index"
)

const maxBylineCreators = 3

type groupView struct {
	index.Group
	Hits []hitView
	// AllURL is the URL of all hits of the group. It is empty if Hits has them all.
	AllURL string
}

type hitView struct {
	index.Hit
	// Target is the URL that the title links to.
	Target   string
	SiteName string
	// Byline lists the creators.
	Byline string
	// Grouped is true if the hit is shown under the heading of a collection.
	Grouped bool
}

// A memberPreview is the first documents of a collection, by title.
type memberPreview struct {
	groups        []groupView
	documentCount int
	// searchURL lists all documents of the collection.
	searchURL string
}

// A hitPresenter builds the lists of hits on the search, collection and record pages.
type hitPresenter struct {
	searcher Searcher
	sites    *siteDirectory
	urls     siteURLs
	messages *messageCatalog
}

func (p *hitPresenter) loadMemberPreview(ctx context.Context, collectionID string) (memberPreview, error) {
	result, err := p.searcher.SearchDocuments(ctx, index.Request{
		Filters:   []index.Filter{{Facet: index.FacetCollection, Value: collectionID}},
		Flat:      true,
		Sort:      index.SortByTitle,
		FacetSize: 1,
	})
	if err != nil {
		return memberPreview{}, err
	}
	searchURL := p.urls.buildFilterURL(index.FacetCollection, collectionID).
		setParameter("flat", "1").
		setParameter("sort", string(index.SortByTitle))
	return memberPreview{
		groups:        p.buildGroupViews(searchURL, result, p.sites.getLabels(ctx)),
		documentCount: result.TotalHits,
		searchURL:     searchURL.String(),
	}, nil
}

// buildGroupViews returns the groups of result, which is the result of the search at searchURL.
func (p *hitPresenter) buildGroupViews(searchURL urlBuilder, result *index.Result, labels siteLabels) []groupView {
	isFlat := parseBoolean(searchURL.query, "flat")
	var views []groupView
	for _, group := range result.Groups {
		if isFlat {
			group.Collection = nil
		}
		view := groupView{Group: group}
		if group.Collection != nil && group.TotalHits > len(group.Hits) {
			view.AllURL = searchURL.setParameter("group", group.Collection.ID).setParameter("flat", "1").String()
		}
		for _, hit := range group.Hits {
			if group.Collection != nil && hit.Snippet == group.Collection.Description {
				hit.Snippet = "" // the heading of the group shows the same text
			}
			view.Hits = append(view.Hits, hitView{
				Hit:      hit,
				Target:   p.urls.buildHitURL(hit),
				SiteName: labels.getLabel(hit.Site),
				Byline:   p.formatByline(hit.Creators),
				Grouped:  group.Collection != nil,
			})
		}
		views = append(views, view)
	}
	return views
}

func (p *hitPresenter) formatByline(creators []string) string {
	if len(creators) <= maxBylineCreators {
		return strings.Join(creators, "; ")
	}
	firstCreators := strings.Join(creators[:maxBylineCreators], "; ")
	return p.messages.formatText(messageTruncatedByline, messageArguments{Value: firstCreators})
}
