package oaiprovider

import (
	"context"
	"strings"

	"harvest/internal/model"
	"harvest/internal/oaipmh"
)

// listItems returns one page of the response to ListRecords or ListIdentifiers.
func (r Repository) listItems(ctx context.Context, request request) (*listPage, error) {
	query, err := r.buildChangeQuery(ctx, request)
	if err != nil {
		return nil, err
	}
	query.Limit = pageSize + 1 // the extra change shows whether another page follows
	changes, err := r.Catalog.ListChanges(ctx, query)
	if err != nil {
		return nil, err
	}
	if len(changes) == 0 {
		return nil, r.selectEmptyListError(ctx, request)
	}
	page := newListPage(request.resumptionToken)
	if len(changes) > pageSize {
		changes = changes[:pageSize]
		query.After = changes[pageSize-1].Number
		page.ResumptionToken = new(encodeResumptionToken(query))
	}
	for _, change := range changes {
		if request.verb == oaipmh.ListIdentifiers {
			page.Headers = append(page.Headers, buildHeader(change))
		} else {
			page.Records = append(page.Records, buildRecord(change))
		}
	}
	return page, nil
}

// buildChangeQuery returns the query that request selects, without a limit.
func (r Repository) buildChangeQuery(ctx context.Context, request request) (model.ChangeQuery, error) {
	if request.resumptionToken != "" {
		return decodeResumptionToken(request.resumptionToken)
	}
	collectionID := request.setSpec[strings.LastIndexByte(request.setSpec, ':')+1:]
	query := model.ChangeQuery{Until: request.until, Collection: collectionID}
	if request.from.IsZero() {
		return query, nil
	}
	// The former sets of a deleted record are unknown, so an incremental harvest of any well-formed set lists it.
	query.WithRemoved = optionalCollectionIDPattern.MatchString(collectionID)
	var err error
	query.After, err = r.Catalog.GetLastChangeNumberBefore(ctx, request.from)
	return query, err
}

// selectEmptyListError returns noSetHierarchy if request has a set and ListSets would return that error too,
// and otherwise noRecordsMatch (section 3.6).
func (r Repository) selectEmptyListError(ctx context.Context, request request) error {
	if request.setSpec == "" {
		return errNoItems
	}
	collections, err := r.Catalog.ListCollectionsAfter(ctx, "", 1)
	switch {
	case err != nil:
		return err
	case len(collections) == 0:
		return errNoSets
	}
	return errNoItems
}
