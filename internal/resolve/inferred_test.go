package resolve_test

import (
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

func TestResolve_InfersNestedCollections(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		storetest.PutDocuments(t, testStore,
			newPage("/guide", withHints("/"), withStatement(metadata.Subject, "Tides")),
			newPage("/post", withHints("/category")),
			newPage("/section-page", withTrail("Section", "/guide")),
			newPage("/stated", withHints("/guide"), withParentLabel("Notes")))
		storetest.PutSources(t, testStore, newListing("/category", withHints("/guide")))
		documents := readDocuments(t, testStore)
		testutil.AssertEqual(t, "document count", len(documents), 4)
		for path, expected := range map[string]string{
			"/guide": "", "/post": "Label /category < Page /guide", "/section-page": "Section < Page /guide", "/stated": "Notes",
		} {
			testutil.AssertEqual(t, path, formatAncestors(documents[path]), expected)
		}
		post := documents["/post"]
		testutil.AssertEqual(t, "inferred", []bool{post.IsInferred, post.Collection.IsInferred}, []bool{true, true})
		testutil.AssertEqual(t, "statements", len(post.Statements), 0)
	})
}

func TestResolve_ListsDocumentInEveryCollectionUntilAndAfterRemoval(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		storetest.PutDocuments(t, testStore,
			newPage("/both", withParent("/a"), withParent("/b")), newPage("/other", withParent("/c")))
		assertListed := func(path string, expected int) {
			t.Helper()
			query := model.ChangeQuery{
				Until: time.Now().Add(
					time.Hour,
				),
				Collection:  model.GetCollectionID(buildURL(path)),
				WithRemoved: true,
				Limit:       9,
			}
			changes, err := resolve.NewDocumentReader(testStore).ListChanges(t.Context(), query)
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, "changes in "+path, len(changes), 1)
			testutil.AssertEqual(t, "collections of the change in "+path, len(changes[0].CollectionPaths), expected)
		}
		testutil.AssertEqual(t, "group", readDocuments(t, testStore)["/both"].Collection.URL, buildURL("/a"))
		assertListed("/b", 2)
		storetest.DeletePages(t, testStore, buildURL("/both"))
		assertListed("/a", 2)
		assertListed("/b", 2)
		assertListed("/c", 1)
	})
}

func TestResolve_PrefersCanonicalURLAmongDuplicates(t *testing.T) {
	content := withContent("Tides", generateText("tides"))
	testStore := storetest.NewStore(t, newPage("/t", content, withCanonical("/tides")), newPage("/tides", content))
	documents := readDocuments(t, testStore)
	testutil.AssertEqual(t, "only /tides is a document", len(documents) == 1 && documents["/tides"] != nil, true)
}

func TestResolve_MergesForeignRecordOnlyIntoRelatedPage(t *testing.T) {
	for recordTitle, expected := range map[string]string{"Cheap pills": "Harbour charts | Library", "Harbour charts": "Harbour charts"} {
		testStore := storetest.NewStore(t, newPage("/a", withContent("Harbour charts | Library", "text")))
		record := newPage("/a", withContent(recordTitle, ""), withKind(metadata.KindRecord))
		record.Seed = "http://example.net/oai oai"
		storetest.PutSources(t, testStore, &model.Source{Document: record, RecordKey: "1"})
		testutil.AssertEqual(t, "title", readDocuments(t, testStore)["/a"].Title, expected)
	}
}

func TestResolve_BoundsInheritedValues(t *testing.T) {
	testStore := storetest.NewStore(
		t,
		newPage(
			"/a",
			withStatement(metadata.Description, strings.Repeat("x", 300_000)),
		),
		newPage("/b", withParent("/a")),
	)
	testutil.AssertEqual(t, "length", len([]rune(readDocuments(t, testStore)["/b"].Statements[0].Value)), 2000)
}

func TestTakeDown_CoversCopiesRecordsAndFullText(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		longPath := "/item?q=" + strings.ReplaceAll(strings.Repeat(generateText("abcdefgh"), 8), " ", "-")
		text := generateText("secret") + generateText("more") + generateText("words")
		putRecord := func(path string) {
			record := newPage(path, withKind(metadata.KindRecord))
			storetest.PutSources(t, testStore, &model.Source{Document: record, RecordKey: "1"})
		}
		storetest.PutDocuments(t, testStore,
			newPage(longPath, withContent("Secret", text), withRelation(metadata.HasFormat, "/full.txt")),
			newPage("/full.txt", withKind(metadata.KindFile)),
			newPage("/print", withContent("Secret", text+"print")))
		putRecord(longPath)
		storetest.PutDocuments(t, testStore, newPage("/part", withParent(longPath), withHints("/print")))
		storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
			_, err := tx.TakeDown(t.Context(), buildURL(longPath))
			return err
		})
		putRecord("/new-landing-page")
		storetest.PutDocuments(t, testStore, newPage("/later", withContent("Secret", text+"later")))

		documents := readDocuments(t, testStore)
		testutil.AssertEqual(t, "document count", len(documents), 1)
		part := documents["/part"]
		testutil.AssertEqual(t, "references", len(part.Trail)+len(part.Relations)+len(part.ParentHints), 0)
	})
}
