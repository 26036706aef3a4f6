// Package indextest is the conformance suite for implementations of [index.Indexer] and [index.Searcher].
// It checks matches, filters, facets, groups, sort orders, changes and checkpoints against a real store.
// It does not check scores, which differ between back ends.
package indextest

import (
	"testing"

	"harvest/index"
	"harvest/internal/search"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// A Backend opens one index, which is empty at first. Each method may be called again after its result is closed.
type Backend interface {
	OpenIndexer() (index.Indexer, error)
	OpenSearcher(source *search.StoreSource) (index.Searcher, error)
}

// RunConformanceTests runs the suite as subtests of t. It calls newBackend once for each.
func RunConformanceTests(t *testing.T, newBackend func(*testing.T) Backend) {
	for _, testCase := range []struct {
		name string
		run  func(*testing.T, Backend)
	}{
		{"QueryLanguage", testQueryLanguage},
		{"InvalidRequests", testInvalidRequests},
		{"SortOrders", testSortOrders},
		{"Filters", testFilters},
		{"Groups", testGroups},
		{"FacetListing", testFacetListing},
		{"DocumentIDs", testDocumentIDs},
		{"Changes", testChanges},
		{"Checkpoints", testCheckpoints},
		{"Reset", testReset},
		{"Takedown", testTakedown},
		{"AnotherStore", testAnotherStore},
		{"ReferenceModel", testReferenceModel},
	} {
		t.Run(testCase.name, func(t *testing.T) { testCase.run(t, newBackend(t)) })
	}
}

// A fixture is a store with an up-to-date index.
type fixture struct {
	backend  Backend
	store    *store.Store
	searcher index.Searcher
	service  *search.Service
}

func newFixture(t *testing.T, backend Backend, documents ...*metadata.Document) *fixture {
	t.Helper()
	documentStore := storetest.NewStore(t, documents...)
	catchUp(t, backend, documentStore)
	searcher, err := backend.OpenSearcher(search.NewStoreSource(documentStore))
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { testutil.RequireNoError(t, searcher.Close()) })
	return &fixture{backend, documentStore, searcher, search.NewService(documentStore, searcher)}
}

// updateIndex indexes the changes of the store, and makes them visible to the searcher.
func (f *fixture) updateIndex(t *testing.T) {
	t.Helper()
	catchUp(t, f.backend, f.store)
	testutil.RequireNoError(t, f.searcher.Refresh())
}

func (f *fixture) countHits(t *testing.T, queryText string) int {
	t.Helper()
	return SearchDocuments(t, f.service, index.Request{Query: queryText}).TotalHits
}

func catchUp(t *testing.T, backend Backend, documentStore *store.Store) {
	t.Helper()
	indexer, err := backend.OpenIndexer()
	testutil.RequireNoError(t, err)
	feeder := search.NewFeeder(documentStore, indexer)
	testutil.RequireNoError(t, feeder.CatchUp(t.Context()))
	testutil.RequireNoError(t, feeder.Close())
}
