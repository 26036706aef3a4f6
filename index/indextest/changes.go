package indextest

import (
	"errors"
	"testing"

	"harvest/index"
	"harvest/internal/search"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
)

func testChanges(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, BuildPage("a", "heron"), BuildPage("b", "egret"))
	testutil.RequireNoError(t, fixture.searcher.Warm())
	_, initialVersion := fixture.searcher.GetIndexInfo()
	fixture.updateIndex(t)
	_, version := fixture.searcher.GetIndexInfo()
	testutil.AssertEqual(t, "version after an update without changes", version, initialVersion)

	storetest.PutDocuments(t, fixture.store, BuildPage("a", "stork"), BuildPage("c", "crane"), BuildPage("d", "ibis"))
	storetest.DeletePages(t, fixture.store, BaseURL+"b")
	fixture.updateIndex(t)
	for word, expected := range map[string]int{"heron": 0, "egret": 0, "stork": 1, "crane": 1} {
		testutil.AssertEqual(t, "hits of "+word, fixture.countHits(t, word), expected)
	}
	documentCount, version := fixture.searcher.GetIndexInfo()
	testutil.AssertEqual(t, "document count", documentCount, 3)
	testutil.AssertEqual(t, "version has changed", version != initialVersion, true)
}

func testCheckpoints(t *testing.T, backend Backend) {
	if _, err := readCheckpoint(t, backend); !errors.Is(err, index.ErrNoSnapshot) {
		t.Errorf("GetCheckpoint of a new index returned %v, expected ErrNoSnapshot", err)
	}
	fixture := newFixture(t, backend, BuildPage("a", "heron"))
	testutil.AssertEqual(t, "stale after indexing", fixture.isStale(t), false)
	storetest.PutDocuments(t, fixture.store, BuildPage("b", "egret"))
	testutil.AssertEqual(t, "stale after a change", fixture.isStale(t), true)
	fixture.updateIndex(t)
	testutil.AssertEqual(t, "stale after an update", fixture.isStale(t), false)

	lastChangeNumber, err := fixture.store.GetLastChangeNumber(t.Context())
	testutil.RequireNoError(t, err)
	checkpoint, err := readCheckpoint(t, backend)
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "change number", checkpoint.ChangeNumber, lastChangeNumber)
}

func testReset(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, BuildPage("a", "heron"))
	indexer, err := backend.OpenIndexer()
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, indexer.Reset(t.Context()))
	if _, err := indexer.GetCheckpoint(t.Context()); !errors.Is(err, index.ErrNoSnapshot) {
		t.Errorf("GetCheckpoint after Reset returned %v, expected ErrNoSnapshot", err)
	}
	testutil.RequireNoError(t, fixture.searcher.Refresh())
	testutil.AssertEqual(t, "hits before the rebuild is published", fixture.countHits(t, "heron"), 1)

	feeder := search.NewFeeder(fixture.store, indexer)
	testutil.RequireNoError(t, errors.Join(feeder.Rebuild(t.Context()), feeder.Close(), fixture.searcher.Refresh()))
	testutil.AssertEqual(t, "hits after the rebuild", fixture.countHits(t, "heron"), 1)
}

func testTakedown(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, BuildPage("a", "heron"), BuildPage("b", "egret"))
	for _, name := range []string{"a", "never-indexed"} {
		storetest.UpdateAndResolve(t, fixture.store, func(tx *store.Tx) error {
			_, err := tx.TakeDown(t.Context(), BaseURL+name)
			return err
		})
		testutil.AssertEqual(t, "stale after the takedown of "+name, fixture.isStale(t), true)
		fixture.updateIndex(t)
		testutil.AssertEqual(t, "stale after the purge of "+name, fixture.isStale(t), false)
	}
	testutil.AssertEqual(t, "hits", fixture.countHits(t, "heron OR egret"), 1)
}

func testAnotherStore(t *testing.T, backend Backend) {
	catchUp(t, backend, storetest.NewStore(t, BuildPage("a", "heron")))
	fixture := newFixture(t, backend, BuildPage("b", "egret"))
	testutil.AssertEqual(t, "hits from the current store", fixture.countHits(t, "egret"), 1)
	testutil.AssertEqual(t, "hits from the other store", fixture.countHits(t, "heron"), 0)
}

// readCheckpoint returns the checkpoint that a new indexer reports.
func readCheckpoint(t *testing.T, backend Backend) (index.Checkpoint, error) {
	t.Helper()
	indexer, err := backend.OpenIndexer()
	testutil.RequireNoError(t, err)
	defer func() { testutil.RequireNoError(t, indexer.Close()) }()
	return indexer.GetCheckpoint(t.Context())
}

func (f *fixture) isStale(t *testing.T) bool {
	t.Helper()
	checkpoint, err := readCheckpoint(t, f.backend)
	testutil.RequireNoError(t, err)
	isStale, err := search.IsStale(t.Context(), f.store, checkpoint)
	testutil.RequireNoError(t, err)
	return isStale
}
