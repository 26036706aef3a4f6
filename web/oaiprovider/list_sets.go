package oaiprovider

import (
	"context"
	"strings"

	"harvest/internal/model"
	"harvest/metadata"
)

// listSets returns one page of sets. Its resumption token is the ID of the last collection on the page.
func (r Repository) listSets(ctx context.Context, resumptionToken string) (*listPage, error) {
	if !optionalCollectionIDPattern.MatchString(resumptionToken) {
		return nil, errBadToken
	}
	collections, err := r.Catalog.ListCollectionsAfter(ctx, resumptionToken, pageSize+1)
	switch {
	case err != nil:
		return nil, err
	case len(collections) == 0 && resumptionToken != "":
		return nil, errBadToken
	case len(collections) == 0:
		return nil, errNoSets
	}
	page := newListPage(resumptionToken)
	if len(collections) > pageSize {
		collections = collections[:pageSize]
		page.ResumptionToken = &collections[pageSize-1].ID
	}
	for _, collection := range collections {
		page.Sets = append(page.Sets, buildSet(collection))
	}
	return page, nil
}

func buildSet(collection model.CollectionWithPath) set {
	result := set{Spec: strings.Join(collection.Path, ":"), Name: collection.Title}
	if collection.Description != "" {
		result.Description = newDublinCore()
		result.Description.addElement(metadata.Description, collection.Description, "")
	}
	return result
}
