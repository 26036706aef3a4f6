package web

import (
	"context"

	"harvest/index"
	"harvest/internal/app"
	"harvest/internal/coverage"
	"harvest/internal/model"
	"harvest/metadata"
	"harvest/web/oaiprovider"
)

// A Searcher queries the search index. It keeps working while the database is unavailable.
type Searcher interface {
	// SearchDocuments returns one page of hits. The error for an invalid request wraps [index.ErrBadRequest].
	SearchDocuments(ctx context.Context, request index.Request) (*index.Result, error)
	// ListFacetValues returns one page of a facet's values, and the number of all matching values.
	ListFacetValues(query index.FacetQuery) (values []index.FacetValue, total int, err error)
	// CountFacetValue returns the number of documents that have value in facet.
	CountFacetValue(facet index.Facet, value string) (int, error)
	// CountYearRanges returns the number of documents in each of rangeCount consecutive ranges of years.
	CountYearRanges(firstYear, yearsPerRange, rangeCount int) ([]int, error)
	// GetIndexInfo returns the number of documents, and a version that changes whenever the index does.
	GetIndexInfo() (documentCount int, version string)
}

// A Catalog provides all data that is not in the search index. [app.Catalog] implements it and documents
// the methods. Each handler receives only the interfaces that it uses.
type Catalog interface {
	documentReader
	collectionReader
	siteReader
	coverageAnalyzer
	errorClassifier
	oaiprovider.Catalog
}

type documentReader interface {
	GetDocument(ctx context.Context, url string) (*metadata.Document, error)
	GetTitles(ctx context.Context, urls []string) (map[string]string, error)
	ListInboundRelations(ctx context.Context, url string, limit int) ([]model.InboundRelation, error)
}

type collectionReader interface {
	GetCollections(ctx context.Context, ids []string) (map[string]metadata.Collection, error)
	ListAncestors(ctx context.Context, id string) ([]metadata.Collection, error)
	ListChildCollections(ctx context.Context, query model.CollectionQuery) ([]metadata.Collection, int, error)
}

type siteReader interface {
	ListSites(ctx context.Context) ([]app.PublicSite, error)
	GetLastRun(ctx context.Context) (*model.LastRun, error)
	GetSiteLabels(ctx context.Context) (map[string]string, error)
}

type coverageAnalyzer interface {
	AnalyzeCoverage(ctx context.Context) (*coverage.Analysis, error)
}

type errorClassifier interface {
	IsTransient(err error) bool
}
