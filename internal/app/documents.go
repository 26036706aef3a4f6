package app

import (
	"context"
	"errors"
	"iter"
	"slices"

	"harvest/index"
	"harvest/internal/coverage"
	"harvest/internal/resolve"
	"harvest/internal/search"
	"harvest/metadata"
)

// SearchDocuments answers one request, from an index that it first brings up to date.
func (a *App) SearchDocuments(ctx context.Context, request index.Request) (result *index.Result, err error) {
	err = a.useSearchService(ctx, func(service *search.Service) (err error) {
		result, err = service.SearchDocuments(ctx, request)
		return err
	})
	return result, err
}

// ExportDocuments returns the documents that match query, or all for an empty query, in the order of their accession.
func (a *App) ExportDocuments(ctx context.Context, query string) (iter.Seq2[*metadata.Document, error], error) {
	reader := resolve.NewDocumentReader(a.store)
	if query == "" {
		return reader.IterateAllDocuments(ctx), a.resolveDocuments(ctx)
	}
	var ids []int64
	err := a.useSearchService(ctx, func(service *search.Service) (err error) {
		ids, err = service.ListMatchingIDs(ctx, index.Request{Query: query})
		return err
	})
	slices.Sort(ids)
	return reader.IterateDocuments(ctx, ids), err
}

func (a *App) useSearchService(ctx context.Context, use func(*search.Service) error) error {
	service, err := a.OpenSearchService(ctx)
	if err != nil {
		return err
	}
	err = use(service)
	if errors.Is(err, index.ErrBadRequest) {
		err = &InputError{err}
	}
	return errors.Join(err, service.Close())
}

// AnalyzeCoverage computes the Dublin Core coverage of all documents.
func (a *App) AnalyzeCoverage(ctx context.Context, grouping coverage.Grouping) (*coverage.Analysis, error) {
	if err := a.resolveDocuments(ctx); err != nil {
		return nil, err
	}
	return coverage.Analyze(ctx, a.store, grouping)
}
