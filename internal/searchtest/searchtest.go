// Package searchtest gives tests a search service over a real index of the embedded back end.
package searchtest

import (
	"testing"

	"harvest/index/bleveindex"
	"harvest/internal/search"
	"harvest/internal/store"
	"harvest/internal/testutil"
)

// NewService indexes the documents of documentStore in a temporary directory, and returns a service
// over that index. The service is closed when the test ends.
func NewService(tb testing.TB, documentStore *store.Store) *search.Service {
	tb.Helper()
	return OpenService(tb, tb.TempDir(), documentStore)
}

// OpenService is like [NewService], and updates or creates the index in directory.
func OpenService(tb testing.TB, directory string, documentStore *store.Store) *search.Service {
	tb.Helper()
	UpdateIndex(tb, directory, documentStore)
	reader, err := bleveindex.OpenReader(directory, search.NewStoreSource(documentStore))
	testutil.RequireNoError(tb, err)
	service := search.NewService(documentStore, reader)
	tb.Cleanup(func() { testutil.RequireNoError(tb, service.Close()) })
	return service
}

// UpdateIndex applies the changes of documentStore to the index in directory.
func UpdateIndex(tb testing.TB, directory string, documentStore *store.Store) {
	tb.Helper()
	writer, err := bleveindex.OpenWriter(directory)
	testutil.RequireNoError(tb, err)
	feeder := search.NewFeeder(documentStore, writer)
	testutil.RequireNoError(tb, feeder.CatchUp(tb.Context()))
	testutil.RequireNoError(tb, feeder.Close())
}
