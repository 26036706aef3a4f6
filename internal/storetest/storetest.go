// Package storetest provides real stores for tests.
package storetest

import (
	"path/filepath"
	"testing"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// NewStore returns an embedded store that holds documents, resolved. It is closed when the test ends.
func NewStore(tb testing.TB, documents ...*metadata.Document) *store.Store {
	tb.Helper()
	testStore, err := store.OpenSQLite(tb.Context(), filepath.Join(tb.TempDir(), "harvest.db"))
	testutil.RequireNoError(tb, err)
	closeOnCleanup(tb, testStore)
	PutDocuments(tb, testStore, documents...)
	return testStore
}

// NewPostgresStore returns an empty PostgreSQL store. It is dropped when the test ends.
func NewPostgresStore(tb testing.TB) *store.Store {
	tb.Helper()
	testStore, err := store.OpenPostgres(tb.Context(), CreatePostgresDatabase(tb))
	testutil.RequireNoError(tb, err)
	closeOnCleanup(tb, testStore)
	return testStore
}

func closeOnCleanup(tb testing.TB, testStore *store.Store) {
	tb.Cleanup(func() { testutil.RequireNoError(tb, testStore.Close()) })
}

// RunOnBothDatabases runs test as two subtests, with an empty SQLite store and an empty PostgreSQL store.
func RunOnBothDatabases(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, NewStore(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, NewPostgresStore(t)) })
}

// PutDocuments stores documents and resolves them. A document of [metadata.KindRecord] gets its URL as its record key.
func PutDocuments(tb testing.TB, testStore *store.Store, documents ...*metadata.Document) {
	tb.Helper()
	sources := make([]*model.Source, len(documents))
	for i, document := range documents {
		sources[i] = &model.Source{Document: document}
		if document.Kind == metadata.KindRecord {
			sources[i].RecordKey = document.URL
		}
	}
	PutSources(tb, testStore, sources...)
}

// PutSources stores sources and resolves them.
func PutSources(tb testing.TB, testStore *store.Store, sources ...*model.Source) {
	tb.Helper()
	encodedSources := make([]*store.EncodedSource, len(sources))
	for i, source := range sources {
		encodedSources[i] = store.EncodeSource(source)
	}
	UpdateAndResolve(tb, testStore, func(tx *store.Tx) error { return tx.PutSources(tb.Context(), encodedSources) })
}

// DeletePages deletes the pages at urls and resolves the dirty URLs.
func DeletePages(tb testing.TB, testStore *store.Store, urls ...string) {
	tb.Helper()
	UpdateAndResolve(tb, testStore, func(tx *store.Tx) error { return tx.DeleteSources(tb.Context(), urls) })
}

// UpdateAndResolve commits write and resolves the dirty URLs.
func UpdateAndResolve(tb testing.TB, testStore *store.Store, write func(*store.Tx) error) {
	tb.Helper()
	testutil.RequireNoError(tb, testStore.Update(tb.Context(), write))
	testutil.RequireNoError(tb, resolve.ResolveDirtyURLs(tb.Context(), testStore))
}
