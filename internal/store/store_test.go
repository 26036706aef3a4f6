package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const siteURL = "https://example.org/"

func newPage(name string, relations ...metadata.Relation) *metadata.Document {
	return &metadata.Document{
		URL: siteURL + name, Kind: metadata.KindPage, Title: name, Text: "about " + name, Relations: relations,
	}
}

func newIsPartOfRelation(parentName string) metadata.Relation {
	return metadata.Relation{Kind: metadata.IsPartOf, URL: siteURL + parentName}
}

func TestOpenSQLite_ExplainsUnusableFiles(t *testing.T) {
	damagedPath := filepath.Join(t.TempDir(), "damaged.db")
	testutil.RequireNoError(t, os.WriteFile(damagedPath, []byte(strings.Repeat("no database ", 1000)), 0o600))
	newerDatabase := createEmptyDatabase(t, false)
	newerDatabase.execute(t, "PRAGMA user_version = 99")
	for path, expectedAdvice := range map[string]string{
		damagedPath:                        "restore a backup",
		newerDatabase.location:             "newer version",
		filepath.Join(damagedPath, "x.db"): "-data",
	} {
		_, err := store.OpenSQLite(t.Context(), path)
		testutil.AssertContains(t, fmt.Sprint(err), path, expectedAdvice)
	}
}

func TestOpenPostgres_OmitsPasswordFromErrors(t *testing.T) {
	httpHost := strings.TrimPrefix(testutil.NewSite(t, nil).URL, "http://") // not PostgreSQL, so connecting fails
	for _, dsn := range []string{
		"postgres://user:s3cret@" + httpHost + "/db?connect_timeout=1",
		"postgres://user:s3cret%@" + httpHost + "/db",
	} {
		if _, err := store.OpenPostgres(t.Context(), dsn); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("error = %v, expected one without the password", err)
		}
	}
}

func TestChangeLog_SkipsNoChangeWhenCommitsAreReordered(t *testing.T) {
	testStore := storetest.NewPostgresStore(t)
	var cursor int64
	readNewTitles := func() []string {
		testutil.RequireNoError(t, resolve.ResolveDirtyURLs(t.Context(), testStore))
		changes, err := resolve.NewDocumentReader(testStore).ListChangesAfter(t.Context(), cursor, 10)
		testutil.RequireNoError(t, err)
		var titles []string
		for _, change := range changes {
			cursor = change.Number
			titles = append(titles, change.Document.Title)
		}
		return titles
	}
	testutil.RequireNoError(t, testStore.Update(t.Context(), func(slowTx *store.Tx) error {
		earlySource := store.EncodeSource(&model.Source{Document: newPage("early")})
		err := slowTx.PutSources(t.Context(), []*store.EncodedSource{earlySource})
		storetest.PutDocuments(t, testStore, newPage("late"))
		testutil.AssertEqual(t, "before the first transaction commits", readNewTitles(), []string{"late"})
		return err
	}))
	testutil.AssertEqual(t, "after it commits", readNewTitles(), []string{"early"})
}

// putHierarchy stores two nested collections, a page that references the outer one, and a removed page.
func putHierarchy(t *testing.T, testStore *store.Store) {
	t.Helper()
	storetest.PutDocuments(t, testStore,
		newPage("top"),
		newPage("mid_dle", newIsPartOfRelation("top")),
		newPage("leaf", newIsPartOfRelation("mid_dle")),
		newPage("citing", metadata.Relation{Kind: "references", URL: siteURL + "top"}),
		newPage("old"))
	storetest.DeletePages(t, testStore, siteURL+"old")
}

func TestCollectionQueries_FollowHierarchy(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		putHierarchy(t, testStore)
		middleID := model.GetCollectionID(siteURL + "mid_dle")
		for expectedID, query := range map[string]model.CollectionQuery{
			model.GetCollectionID(siteURL + "top"): {Limit: 5},
			middleID:                               {Containing: "_", Limit: 5},
		} {
			collections, totalCount, err := testStore.ListChildCollections(t.Context(), query)
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, "first ID", collections[0].ID, expectedID)
			testutil.AssertEqual(t, "total count", totalCount, 1)
		}
		ancestors, err := testStore.ListAncestors(t.Context(), middleID)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "ancestors", ancestors[0].Title+" "+ancestors[1].Title, "top mid_dle")
	})
}

func TestRelationQueries_ReturnTitlesOfIndexedDocuments(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		putHierarchy(t, testStore)
		relations, err := testStore.ListInboundRelations(t.Context(), siteURL+"top", 5)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "inbound relations", relations,
			[]model.InboundRelation{{Kind: "references", URL: siteURL + "citing", Title: "citing"}})
		titles, err := testStore.GetTitles(t.Context(), []string{siteURL + "top", siteURL + "old"})
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "titles", titles, map[string]string{siteURL + "top": "top"})
	})
}

func TestListChangeRows_FiltersByTimeAndCollection(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		putHierarchy(t, testStore)
		topID := model.GetCollectionID(siteURL + "top")
		future := time.Now().Add(time.Hour)
		for expectedCount, query := range map[int]model.ChangeQuery{
			5: {Until: future},
			0: {Until: time.Now().Add(-time.Hour)},
			2: {Until: future, Collection: topID},
		} {
			query.Limit = 10
			changes, err := resolve.NewDocumentReader(testStore).ListChanges(t.Context(), query)
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, fmt.Sprintf("changes for %+v", query), len(changes), expectedCount)
		}
	})
}
