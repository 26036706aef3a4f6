package web

import (
	"cmp"
	"context"

	"harvest/internal/urlutil"
	"harvest/metadata"
)

type relationView struct {
	Kind  string
	Label string
	// URL is the record page of an indexed target, the HTTP URL of any other target, or empty.
	URL string
}

func (h *recordHandler) listOutgoingRelations(
	ctx context.Context, document *metadata.Document,
) ([]relationView, error) {
	targetURLs := make([]string, len(document.Relations))
	for i, relation := range document.Relations {
		targetURLs[i] = relation.URL
	}
	titlesByURL, err := h.documents.GetTitles(ctx, targetURLs)
	if err != nil {
		return nil, err
	}
	var views []relationView
	for _, relation := range document.Relations {
		title, isIndexed := titlesByURL[relation.URL]
		view := relationView{
			Kind:  capitalizeASCII(splitCamelCase(relation.Kind)),
			Label: cmp.Or(title, relation.Label, relation.URL),
		}
		if isIndexed {
			view.URL = h.urls.buildRecordURL(relation.URL)
		} else if urlutil.IsHTTP(relation.URL) {
			view.URL = relation.URL
		}
		views = append(views, view)
	}
	return views, nil
}

func (h *recordHandler) listIncomingRelations(ctx context.Context, documentURL string) ([]relationView, error) {
	relations, err := h.documents.ListInboundRelations(ctx, documentURL, maxRelations)
	if err != nil {
		return nil, err
	}
	var views []relationView
	for _, relation := range relations {
		views = append(views, relationView{
			Kind:  splitCamelCase(relation.Kind),
			Label: cmp.Or(relation.Title, relation.URL),
			URL:   h.urls.buildRecordURL(relation.URL),
		})
	}
	return views, nil
}
