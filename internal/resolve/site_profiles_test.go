package resolve_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harvest/internal/enrich"
	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const siteFooter = "\nRegistered charity, supported by the regional lottery fund."

func withSuffix(text string) documentOption {
	return func(document *metadata.Document) { document.Text += text }
}

func withDetectedLanguage(language string) documentOption {
	return func(document *metadata.Document) {
		document.Language = language
		document.IsLanguageUndeclared = true
	}
}

// newSitePages returns the pages /start up to /end, exclusive.
func newSitePages(start, end int, options ...documentOption) []*model.Source {
	var sources []*model.Source
	for i := start; i < end; i++ {
		sources = append(sources, &model.Source{Document: newPage(fmt.Sprint("/", i), options...)})
	}
	return sources
}

// queueSources stores sources and does not resolve them.
func queueSources(t *testing.T, testStore *store.Store, sources ...*model.Source) {
	t.Helper()
	var encodedSources []*store.EncodedSource
	for _, source := range sources {
		encodedSources = append(encodedSources, store.EncodeSource(source))
	}
	err := testStore.Update(t.Context(), func(tx *store.Tx) error { return tx.PutSources(t.Context(), encodedSources) })
	testutil.RequireNoError(t, err)
}

// countNewChanges stores and resolves sources, and returns the number of documents that get a new change number.
func countNewChanges(t *testing.T, testStore *store.Store, sources ...*model.Source) int {
	t.Helper()
	before, err := testStore.GetLastChangeNumber(t.Context())
	testutil.RequireNoError(t, err)
	storetest.PutSources(t, testStore, sources...)
	changes, err := resolve.NewDocumentReader(testStore).ListChangesAfter(t.Context(), before, 100)
	testutil.RequireNoError(t, err)
	return len(changes)
}

func TestResolve_OmitsTemplateFromPagesOnly(t *testing.T) {
	storetest.RunOnBothDatabases(t, checkTemplateIsOmitted)
}

func checkTemplateIsOmitted(t *testing.T, testStore *store.Store) {
	storetest.PutDocuments(t, testStore,
		newPage("/file", withKind(metadata.KindFile), withSuffix(siteFooter)),
		newPage("http://other.example/", withSuffix(siteFooter)))
	storetest.PutSources(t, testStore, newSitePages(0, 12, withSuffix(siteFooter))...)
	documents := readDocuments(t, testStore)
	testutil.AssertEqual(t, "page", documents["/0"].Text, generateText("/0"))
	testutil.AssertContains(t, documents["/file"].Text, siteFooter)
	testutil.AssertContains(t, documents["http://other.example/"].Text, siteFooter)
	sourceText, err := testStore.GetSourceText(t.Context(), buildURL("/0"))
	testutil.RequireNoError(t, err)
	testutil.AssertContains(t, sourceText, siteFooter)
}

func TestResolve_NumbersOnlyVisibleProfileChanges(t *testing.T) {
	withDate := func(day int) documentOption { return withSuffix(fmt.Sprintf("\nPage generated on May %d, 2024", day)) }
	testStore := storetest.NewStore(t)
	storetest.PutSources(t, testStore, slices.Concat(newSitePages(0, 10, withDate(1)), newSitePages(10, 20))...)
	testutil.AssertEqual(t, "changes when the block reaches most pages",
		countNewChanges(t, testStore, newSitePages(20, 21, withDate(1))...), 11)
	testutil.AssertEqual(t, "changes for the same sources",
		countNewChanges(t, testStore, newSitePages(0, 10, withDate(1))...), 0)
	testutil.AssertEqual(t, "changes for a new date in the template",
		countNewChanges(t, testStore, newSitePages(0, 10, withDate(2))...), 0)
	testutil.AssertEqual(t, "changes for new content",
		countNewChanges(t, testStore, newSitePages(0, 1, withSuffix(" edited"), withDate(3))...), 1)
}

func TestResolveQueuedURLs_ChangesDocumentsOfGrowingSiteOnce(t *testing.T) {
	const batchSize, pageCount = 50, 3 * enrich.SampleSize / 50 * 50
	testStore := storetest.NewStore(t)
	for start := 0; start < pageCount; start += batchSize {
		queueSources(t, testStore, newSitePages(start, start+batchSize, withSuffix(siteFooter))...)
		testutil.RequireNoError(t, resolve.ResolveQueuedURLs(t.Context(), testStore))
	}
	testutil.RequireNoError(t, resolve.ResolveDirtyURLs(t.Context(), testStore))
	changeCount, err := testStore.GetLastChangeNumber(t.Context())
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "change count", changeCount, pageCount)
}

func TestResolve_CorrectsUndeclaredLanguage(t *testing.T) {
	testStore := storetest.NewStore(t,
		newPage("/code", withDetectedLanguage("fr")),
		newPage("/unknown", withDetectedLanguage("")),
		newPage("/declared", func(document *metadata.Document) { document.Language = "fr" }))
	storetest.PutSources(t, testStore, newSitePages(0, 6, withDetectedLanguage("en"))...)
	documents := readDocuments(t, testStore)
	actual := []string{documents["/code"].Language, documents["/unknown"].Language, documents["/declared"].Language}
	testutil.AssertEqual(t, "languages", actual, []string{"en", "en", "fr"})
}

func TestResolve_TrimsSiteNameFromCollectionTitle(t *testing.T) {
	withSiteName := func(document *metadata.Document) { document.Title += " - Town Library" }
	testStore := storetest.NewStore(t, newPage("/maps", withSiteName), newPage("/a", withSiteName, withParent("/maps")))
	storetest.PutSources(t, testStore, newSitePages(0, 2, withSiteName)...)
	testutil.AssertEqual(t, "collection", formatAncestors(readDocuments(t, testStore)["/a"]), "Page /maps")
}

// newVariant returns the post /post/ under query, with a list that depends on query.
func newVariant(query string) *metadata.Document {
	text := "Post\n" + generateText("post") + generateText("body") + "\n" + generateText(query)[:200]
	return newPage("/post/"+query, withContent("Post", text), withCanonical("/post/"))
}

func TestResolve_MergesQueryVariants(t *testing.T) {
	testStore := storetest.NewStore(t)
	listPaths := func() []string { return slices.Sorted(maps.Keys(readDocuments(t, testStore))) }
	for i := 15; i > 0; i-- {
		storetest.PutSources(t, testStore, &model.Source{Document: newVariant(fmt.Sprint("?query-1-page=", i))})
	}
	testutil.AssertEqual(t, "without the canonical page", listPaths(), []string{"/post/?query-1-page=1"})
	storetest.PutSources(t, testStore, &model.Source{Document: newVariant("")})
	testutil.AssertEqual(t, "with the canonical page", listPaths(), []string{"/post/"})
	testutil.AssertEqual(t, "text", readDocuments(t, testStore)["/post/"].Text, newVariant("").Text)
}

// generateProfiledPage returns a page whose template, title suffix and language each prevail about half of the time.
func generateProfiledPage(random *rand.Rand, urlCount int) *metadata.Document {
	if random.IntN(10) == 0 {
		return newVariant([]string{"", "?a=1", "?a=2", "?bb=1"}[random.IntN(4)])
	}
	index := random.IntN(urlCount)
	document := newPage(fmt.Sprint([]string{"/", "/x/", "/x/"}[index%3], index), withParent("/0"),
		withDetectedLanguage([]string{"en", "en", "en", "fr", "de"}[random.IntN(5)]))
	if random.IntN(2) == 0 {
		document.Text += siteFooter
	}
	if random.IntN(3) == 0 {
		document.Title += " - Site"
	}
	if random.IntN(8) == 0 {
		document.Seed = buildURL("/x/")
	}
	return document
}

func TestResolve_AnyUpdateOrderEqualsRebuildWithProfiles(t *testing.T) {
	for randomSeed := range *historyCount / 5 {
		t.Run(fmt.Sprint("seed ", randomSeed), func(t *testing.T) {
			urlCount := []int{30, 30, 60, 30, 30, 60, 30, 2 * enrich.SampleSize}[randomSeed%8]
			updatedStore := storetest.NewStore(t)
			sources := applyProfileHistory(t, rand.New(rand.NewPCG(uint64(randomSeed), 2)), urlCount, updatedStore)
			rebuiltStore := storetest.NewStore(t)
			storetest.PutSources(t, rebuiltStore, sources...)
			actual := strings.Split(dumpVisibleState(t, updatedStore), "\n")
			expected := strings.Split(dumpVisibleState(t, rebuiltStore), "\n")
			testutil.AssertEqual(t, "line count", len(actual), len(expected))
			for i := range min(len(actual), len(expected)) {
				if actual[i] != expected[i] {
					t.Fatalf("after updates:\n%s\nafter a rebuild:\n%s", actual[i], expected[i])
				}
			}
		})
	}
}

// applyProfileHistory stores and deletes random pages, resolves some of them after each step and finally all,
// and returns the remaining sources.
func applyProfileHistory(t *testing.T, random *rand.Rand, urlCount int, testStore *store.Store) []*model.Source {
	t.Helper()
	ctx := t.Context()
	sourcesByURL := map[string]*model.Source{}
	for range 12 {
		var sources []*model.Source
		for range random.IntN(urlCount / 2) {
			source := &model.Source{Document: generateProfiledPage(random, urlCount)}
			sources = append(sources, source)
			sourcesByURL[source.Document.URL] = source
		}
		queueSources(t, testStore, sources...)
		testutil.RequireNoError(t, resolve.ResolveBatch(ctx, testStore, random.IntN(urlCount/2)))
		var deletedURLs []string
		for range random.IntN(urlCount / 5) {
			url := generateProfiledPage(random, urlCount).URL
			deletedURLs = append(deletedURLs, url)
			delete(sourcesByURL, url)
		}
		err := testStore.Update(ctx, func(tx *store.Tx) error { return tx.DeleteSources(ctx, deletedURLs) })
		testutil.RequireNoError(t, err)
		if random.IntN(3) == 0 {
			testutil.RequireNoError(t, resolve.ResolveDirtyURLs(ctx, testStore))
		}
	}
	testutil.RequireNoError(t, resolve.ResolveDirtyURLs(ctx, testStore))
	return slices.Collect(maps.Values(sourcesByURL))
}
