package harvest_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"harvest/harvest"
	"harvest/harvest/crawl"
	"harvest/harvest/fetch"
	"harvest/harvest/oai"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
	"harvest/internal/diagnostics"
	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A crawlFixture is a store, and the options of the next run.
type crawlFixture struct {
	t     *testing.T
	store *store.Store

	options            harvest.Options
	contact            string
	connectionsPerHost int
	maxPageBytes       int64
	proxy              func(*http.Request) (*url.URL, error)
}

// newFixture makes the test parallel, and returns a fixture with an embedded store.
func newFixture(t *testing.T) *crawlFixture {
	t.Parallel()
	return newFixtureWithStore(t, storetest.NewStore(t))
}

func newFixtureWithStore(t *testing.T, harvestStore *store.Store) *crawlFixture {
	options := harvest.Options{Agent: "harvestbot", Logger: slog.New(slog.DiscardHandler)}
	return &crawlFixture{t: t, store: harvestStore, options: options, connectionsPerHost: 1}
}

// runHarvest harvests the lines of a seeds file, with no delay unless they give one, and resolves the documents.
func (f *crawlFixture) runHarvest(seedLines ...string) harvest.Report {
	f.t.Helper()
	report, err := f.tryHarvest(f.t.Context(), seedLines...)
	RequireNoError(f.t, err)
	return report
}

func (f *crawlFixture) tryHarvest(ctx context.Context, seedLines ...string) (harvest.Report, error) {
	defaults := seeds.GetDefaults()
	defaults.Delay = 0
	parsedSeeds, err := seeds.Parse([]byte(strings.Join(seedLines, "\n")), defaults)
	if err != nil {
		return harvest.Report{}, err
	}
	fetcher := f.newFetcher(parsedSeeds)
	defer fetcher.Close()
	classifier := response.NewClassifier(response.Options{Agent: f.options.Agent, MaxPageBytes: f.maxPageBytes})
	defer classifier.Close()

	options := f.options
	options.Scope = harvest.NewScope(parsedSeeds)
	options.Client = fetch.NewPolitenessClient(fetcher, fetch.PolitenessOptions{
		Agent: options.Agent, ConnectionsPerHost: f.connectionsPerHost, RetryBackoff: time.Millisecond,
		GetDelay: func(site string) time.Duration { return options.Scope.GetDelay(site, 0) },
	})
	options.NewConnectors = func(ctx context.Context) ([]harvest.Connector, error) {
		pages, err := crawl.NewConnector(ctx, crawl.Options{
			Store: f.store, Classifier: classifier, Agent: options.Agent, ConnectionsPerHost: f.connectionsPerHost,
		})
		return []harvest.Connector{oai.NewConnector(f.store, classifier.GetMaxFileBytes()), pages}, err
	}
	report, err := harvest.NewCoordinator(f.store, options).RunHarvest(ctx)
	RequireNoError(f.t, resolve.ResolveDirtyURLs(f.t.Context(), f.store))
	return report, err
}

func (f *crawlFixture) newFetcher(parsedSeeds []*seeds.Seed) *fetch.CollyFetcher {
	options := fetch.Options{
		UserAgent: fetch.FormatUserAgent(f.options.Agent, f.contact), From: urlutil.ExtractEmailAddress(f.contact),
		Timeout: time.Minute, Proxy: f.proxy,
	}
	for _, seed := range parsedSeeds {
		options.AllowedPrivateHosts = append(options.AllowedPrivateHosts, seed.URL)
	}
	return fetch.NewCollyFetcher(options)
}

// harvestSite runs a harvest, and returns the status of its first site.
func (f *crawlFixture) harvestSite(seedLines ...string) diagnostics.SiteStatus {
	f.t.Helper()
	return diagnostics.NewSiteStatus(f.runHarvest(seedLines...).Sites[0])
}

// loadDocuments returns the documents of site by path.
func (f *crawlFixture) loadDocuments(site *Site) map[string]*metadata.Document {
	f.t.Helper()
	documents := map[string]*metadata.Document{}
	for document, err := range resolve.NewDocumentReader(f.store).IterateAllDocuments(f.t.Context()) {
		RequireNoError(f.t, err)
		if path, ok := strings.CutPrefix(document.URL, site.URL+"/"); ok {
			documents["/"+path] = document
		}
	}
	return documents
}

// assertIndexedPaths compares the paths of the documents of site, sorted and separated by spaces.
func (f *crawlFixture) assertIndexedPaths(site *Site, expected string) {
	f.t.Helper()
	AssertEqual(f.t, "indexed paths", strings.Join(slices.Sorted(maps.Keys(f.loadDocuments(site))), " "), expected)
}

func (f *crawlFixture) assertDocumentCount(site *Site, expected int) {
	f.t.Helper()
	AssertEqual(f.t, "document count", len(f.loadDocuments(site)), expected)
}

// countDocumentsWith returns the number of documents of site whose text has word.
func (f *crawlFixture) countDocumentsWith(site *Site, word string) (count int) {
	f.t.Helper()
	for _, document := range f.loadDocuments(site) {
		if strings.Contains(document.Text, word) {
			count++
		}
	}
	return count
}

func (f *crawlFixture) assertOutcome(url string, expected model.Outcome, expectedDetails ...string) {
	f.t.Helper()
	report, err := diagnostics.ExplainURL(f.t.Context(), f.store, url)
	RequireNoError(f.t, err)
	AssertEqual(f.t, "outcome of "+url+" ("+report.Detail+")", report.Outcome, expected)
	AssertContains(f.t, report.Detail, expectedDetails...)
}

func (f *crawlFixture) takeDown(target string) {
	f.t.Helper()
	storetest.UpdateAndResolve(f.t, f.store, func(tx *store.Tx) error {
		_, err := tx.TakeDown(f.t.Context(), target)
		return err
	})
}

// setPages replaces the routes of the first count pages of [BuildLinkedPages].
func setPages(site *Site, count int, buildRoute func(path string) http.HandlerFunc) {
	for i := range count {
		path := fmt.Sprint("/p", i)
		site.SetRoutes(Routes{path: buildRoute(path)})
	}
}

// setSameRoute gives the first count pages one route. A nil route deletes them.
func setSameRoute(site *Site, count int, route http.HandlerFunc) {
	setPages(site, count, func(string) http.HandlerFunc { return route })
}

func serveTemporaryRedirect(target string) http.HandlerFunc {
	return ServeResponse(http.StatusFound, "", "Location", target)
}

// buildDirectoryTree returns a site with the directories /a/, /b/ and /items/.
func buildDirectoryTree() Routes {
	return Routes{
		"/a/":         ServePage("A", BuildLinks("one", "drafts/x", "list", "/b/", "/items/1")),
		"/a/one":      ServePage("One", BuildLinks("two")),
		"/a/two":      ServePage("Two"),
		"/a/drafts/x": ServePage("Draft"),
		"/a/list":     ServePage("List", BuildLinks("listed")),
		"/a/listed":   ServePage("Listed"),
		"/b/":         ServePage("B"),
		"/items/1":    ServePage("Item"),
	}
}
