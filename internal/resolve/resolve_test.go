package resolve_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

func TestResolve_ChoosesParentsByRuleOrder(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, testStore *store.Store) {
		const otherSitePage = "http://other.example/x"
		storetest.PutDocuments(t, testStore,
			newPage("/whole", withPart("/part"), withPart("/own"), withPart(otherSitePage), withParent("/top")),
			newPage("/set", withFrame("/part"), withFrame("/inner")),
			newPage("/inner", withFrame("/framed")),
			newPage("/own", withParentLabel("Letters"), withParent("/old")),
			newPage("/l1", withParentLabel("Letters")), newPage("/l2", withParentLabel("LETTERS")),
			newPage("/self", withParent("/self")),
			newPage("/cycle2", withParent("/cycle1")), newPage("/cycle1", withParent("/cycle2")),
			newPage("/part"), newPage("/framed"), newPage("/new"), newPage(otherSitePage))
		storetest.PutSources(t, testStore, model.NewRedirectSource(buildURL("/old"), buildURL("/new")))
		documents := readDocuments(t, testStore)
		for path, expected := range map[string]string{
			"/part":       "Page /whole < http://example.org/top",
			"/framed":     "Page /inner < Page /set",
			"/own":        "Page /new",
			"/l2":         "Letters",
			"/self":       "",
			"/cycle2":     "Page /cycle1",
			"/cycle1":     "",
			otherSitePage: "",
		} {
			testutil.AssertEqual(t, "ancestors of "+path, formatAncestors(documents[path]), expected)
		}
		testutil.AssertEqual(t, "outermost frameset", documents["/framed"].Frameset, buildURL("/set"))
		cycleRoot := documents["/cycle1"]
		cycleMember := documents["/cycle2"]
		testutil.AssertEqual(t, "collection ID of a cycle's root", cycleRoot.CollectionID, cycleMember.Collection.ID)
		testutil.AssertEqual(t, "collection ID of its member", cycleMember.CollectionID, "")
	})
}

func TestResolve_LimitsNestingDepth(t *testing.T) {
	var chain []*metadata.Document
	for i := range 30 {
		chain = append(chain, newPage(fmt.Sprint("/", i), withParent(fmt.Sprint("/", i+1))))
	}
	ancestors := readDocuments(t, storetest.NewStore(t, chain...))["/0"].Trail
	if len(ancestors) != 8 || ancestors[7].URL != buildURL("/8") {
		t.Errorf("ancestors = %v, expected /1 to /8", ancestors)
	}
}

// formatDerivedStatements returns the statements that document does not state itself, with their origins.
func formatDerivedStatements(document *metadata.Document) string {
	var formatted []string
	for _, statement := range document.Statements {
		if !statement.DC {
			originPath := strings.TrimPrefix(statement.InheritedFrom, siteURL)
			formatted = append(formatted, fmt.Sprintf("%s=%s@%s", statement.Term, statement.Value, originPath))
		}
	}
	return strings.Join(formatted, " ")
}

func TestResolve_InheritsMissingElementsFromNearestAncestor(t *testing.T) {
	testStore := storetest.NewStore(t,
		newPage("/top", withStatement(metadata.Subject, "Far"), withStatement(metadata.Rights, "Open"),
			withStatement(metadata.Creator, "Top")),
		newPage("/mid", withParent("/top"), withStatement(metadata.Subject, "Near"),
			withStatement(metadata.Date, "1999"), withRelation(metadata.HasFormat, "/mid.pdf")),
		newPage("/leaf", withParent("/mid"), withStatement(metadata.Creator, "Leaf")),
		newPage("/mid.pdf", withKind(metadata.KindFile)),
		newPage("/orphan"))
	putSeed(t, testStore, store.Seed{Key: seedKey})
	putSeed(t, testStore, store.Seed{Key: seedKey, Collection: "Ours", Subject: "History"})
	documents := readDocuments(t, testStore)
	for path, expected := range map[string]string{
		"/leaf":    "subject=Near@/mid rights=Open@/top",
		"/mid.pdf": "subject=Near@/mid date=1999@/mid creator=Top@/top rights=Open@/top",
		"/orphan":  "subject=History@ isPartOf=Ours@",
	} {
		testutil.AssertEqual(t, "derived statements of "+path, formatDerivedStatements(documents[path]), expected)
	}
	testutil.AssertEqual(t, "ancestors of the full text", formatAncestors(documents["/mid.pdf"]), "Page /top < Ours")
	testutil.AssertEqual(t, "title of the full text", documents["/mid.pdf"].Title, "Page /mid")
}

func TestResolve_DeduplicatesPages(t *testing.T) {
	withSameContent := withContent("Same", generateText("same"))
	templateText := generateText("menu") + generateText("more")
	testStore := storetest.NewStore(t,
		newPage("/a", withSameContent),
		newPage("/a/index.html", withSameContent),
		newPage("http://other.example/a", withSameContent),
		newPage("/print", withContent("Print: Same", generateText("same")+"printed"), withCanonical("/a/index.html")),
		newPage("/", withContent("Site", templateText)),
		newPage("/news", withContent("Site", templateText+generateText("news")[:200]), withCanonical("/")),
		newPage("/dead", withCanonical("/nowhere")),
		newPage("/empty1", withContent("", "")),
		newPage("/empty2", withContent("", "")),
		newPage("/y", withContent("Loop", generateText("loop")+"y"), withCanonical("/z")),
		newPage("/z", withContent("Loop", generateText("loop")+"z"), withCanonical("/y")))
	expected := []string{"/", "/a", "/dead", "/empty1", "/empty2", "/news", "/y", "/z", "http://other.example/a"}
	testutil.AssertEqual(t, "documents", slices.Sorted(maps.Keys(readDocuments(t, testStore))), expected)

	storetest.DeletePages(t, testStore, buildURL("/a"))
	documents := readDocuments(t, testStore)
	if documents["/a/index.html"] == nil || documents["/print"] != nil {
		t.Error("expected the next shortest duplicate to replace the deleted page")
	}
}

func TestResolve_MergesRecordWithItsPage(t *testing.T) {
	const recordURL = "https://resolver.example/x"
	withDOI := withStatement(metadata.Identifier, "doi:10.1/x")
	testStore := storetest.NewStore(t,
		newPage("/item"),
		newPage("/item", withKind(metadata.KindRecord), withStatement(metadata.Creator, "By URL")),
		newPage("/paper", withDOI),
		newPage(recordURL, withKind(metadata.KindRecord), withDOI, withParentLabel("Theses")))
	documents := readDocuments(t, testStore)
	testutil.AssertEqual(t, "document count", len(documents), 2)
	testutil.AssertEqual(t, "statement merged by URL", documents["/item"].Statements[0].Value, "By URL")
	testutil.AssertEqual(t, "collection merged by DOI", formatAncestors(documents["/paper"]), "Theses")

	storetest.DeletePages(t, testStore, buildURL("/paper"))
	if readDocuments(t, testStore)[recordURL] == nil {
		t.Error("expected the record to become a document when its page is deleted")
	}
}

func TestResolve_ChangesOnlyDependentDocuments(t *testing.T) {
	testStore := storetest.NewStore(t,
		newPage("/set"),
		newPage("/part", withParent("/set")),
		newPage("/own", withParent("/set"), withStatement(metadata.Subject, "Own")),
		newPage("/orphan"))
	for _, step := range []struct {
		collectionPage *metadata.Document
		expectedURLs   []string
	}{
		{newPage("/set"), nil},
		{newPage("/set", withContent("New title", "new text")), []string{buildURL("/set")}},
		{newPage("/set", withStatement(metadata.Subject, "Botany")), []string{buildURL("/set"), buildURL("/part")}},
	} {
		lastNumber, err := testStore.GetLastChangeNumber(t.Context())
		testutil.RequireNoError(t, err)
		storetest.PutDocuments(t, testStore, step.collectionPage)
		changes, err := resolve.NewDocumentReader(testStore).ListChangesAfter(t.Context(), lastNumber, 10)
		testutil.RequireNoError(t, err)
		var actualURLs []string
		for _, change := range changes {
			actualURLs = append(actualURLs, change.URL)
		}
		testutil.AssertEqual(t, "changed URLs", actualURLs, step.expectedURLs)
	}
}

func BenchmarkResolve_LargeCollection(b *testing.B) {
	for _, memberCount := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(memberCount), func(b *testing.B) {
			documents := []*metadata.Document{newPage("/set", withStatement(metadata.Subject, "Maps"))}
			for i := range memberCount {
				documents = append(documents, newPage(fmt.Sprint("/", i), withParent("/set")))
			}
			for b.Loop() {
				storetest.NewStore(b, documents...)
			}
		})
	}
}
