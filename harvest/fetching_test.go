package harvest_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"harvest/internal/diagnostics"
	"harvest/internal/model"
	. "harvest/internal/testutil"
)

func TestCrawl_SendsRedirectCookieToItsTargetOnly(t *testing.T) {
	fixture := newFixture(t)
	serveArticle := func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Cookie") != "seen=1" {
			ServeResponse(302, "", "Location", "/article", "Set-Cookie", "seen=1; Path=/")(w, r)
			return
		}
		ServePage("Article", BuildLinks("next"))(w, r)
	}
	site := NewSite(
		t,
		Routes{"/": ServePage("Home", BuildLinks("article")), "/next": ServePage("Next"), "/article": serveArticle},
	)
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /article /next")
	AssertEqual(t, "cookie of the next page", site.ListRequests("/next")[0].Header.Get("Cookie"), "")
}

func TestCrawl_IgnoresSessionIDs(t *testing.T) {
	fixture := newFixture(t)
	links := BuildLinks("item;jsessionid=1A2B", "item;jsessionid=3C4D", "item?utm_source=x#top")
	site := NewSite(t, Routes{"/": ServePage("Home", links), "/item": ServePage("Item")})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /item")
	AssertEqual(t, "request count", len(site.ListRequests("/item")), 1)
}

func serveFacetedSearch(w http.ResponseWriter, r *http.Request) {
	links := []string{"item?id=1"}
	for _, facet := range []string{"f.author", "f.subject", "f.year", "f.type", "f.place", "sort"} {
		for value := range 8 {
			query := maps.Clone(r.URL.Query())
			query.Set(facet, fmt.Sprint("v", value))
			links = append(links, "search?"+query.Encode())
		}
	}
	ServePage("Search", BuildLinks(links...))(w, r)
}

func TestCrawl_LeavesFacetTrapButFollowsLongList(t *testing.T) {
	const listPageCount, pageSize = 150, 2
	fixture := newFixture(t)
	fixture.connectionsPerHost = 4
	serveList := func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		links := []string{fmt.Sprint("?page=", min(page+1, listPageCount-1))}
		for i := range pageSize {
			links = append(links, fmt.Sprint("item?id=", page*pageSize+i))
		}
		ServePage("Catalogue", BuildLinks(links...))(w, r)
	}
	site := NewSite(t, Routes{
		"/":       ServePage("Home", BuildLinks("list?page=0", "search")),
		"/item":   func(w http.ResponseWriter, r *http.Request) { ServePage("Item "+r.FormValue("id"))(w, r) },
		"/list":   serveList,
		"/search": serveFacetedSearch,
	})
	AssertContains(t, fixture.harvestSite(site.URL).Detail, "trap", "/search")
	paths := strings.Join(slices.Collect(maps.Keys(fixture.loadDocuments(site))), " ")
	AssertEqual(t, "item count", strings.Count(paths, "/item"), listPageCount*pageSize)
	if requestCount := len(site.ListRequests("/search")); requestCount > 1000 {
		t.Errorf("%d requests went into the trap, expected at most 1000", requestCount)
	}
}

func TestCrawl_GivesEachNonPageItsOutcome(t *testing.T) {
	fixture := newFixture(t)
	fixture.maxPageBytes = 1 << 20
	const applicationShell = `<title>App</title><div id="root"></div><script src="a.js"></script>`
	testCases := map[string]struct {
		route    http.HandlerFunc
		expected model.Outcome
	}{
		"/challenge": {
			ServeResponse(200, "<title>Just a moment...</title><p>Checking your browser."),
			model.OutcomeBlocked,
		},
		"/header":    {ServeResponse(200, BuildHTML("Header"), "cf-mitigated", "challenge"), model.OutcomeBlocked},
		"/login":     {ServeResponse(401, ""), model.OutcomeBlocked},
		"/app":       {ServeResponse(200, applicationShell), model.OutcomeNeedsJavaScript},
		"/huge":      {ServePage("Huge", strings.Repeat("word ", 1<<18)), model.OutcomeTooLarge},
		"/short":     {ServeResponse(200, BuildHTML("Short"), "Content-Length", "99999"), model.OutcomeError},
		"/loop":      {ServeRedirect("/loop"), model.OutcomeError},
		"/gone":      {ServeResponse(410, ""), model.OutcomeGone},
		"/film.mp4":  {ServePage("Never requested"), model.OutcomeUnsupportedType},
		"/noindex":   {ServePage("Unlisted", BuildMetaTag("robots", "noindex")), model.OutcomeNoIndex},
		"/private/x": {ServePage("Private"), model.OutcomeRobotsTxt},
	}
	site := NewSite(t, Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /private/")})
	for path, testCase := range testCases {
		site.SetRoutes(Routes{path: testCase.route})
	}
	site.SetRoutes(Routes{"/": ServePage("Home", BuildLinks(slices.Collect(maps.Keys(testCases))...))})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/")
	for path, testCase := range testCases {
		fixture.assertOutcome(site.URL+path, testCase.expected)
	}
	AssertEqual(t, "requests for media", len(site.ListRequests("/film")), 0)
	AssertEqual(t, "disallowed requests", len(site.ListRequests("/private")), 0)
}

func TestCrawl_RetriesTransientFailure(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	site.SetRoutes(Routes{"/p0": func(w http.ResponseWriter, r *http.Request) {
		site.SetRoutes(Routes{"/p0": ServePage("Recovered")})
		ServeResponse(503, "")(w, r)
	}})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /p0 /p1")
}

func TestCrawl_DialsNoPrivateHostThatNoSeedNames(t *testing.T) {
	fixture := newFixture(t)
	unnamed := NewSite(t, Routes{"*": ServePage("Unnamed")})
	site := NewSite(t, Routes{
		"/robots.txt": ServeText("Sitemap: " + unnamed.URL + "/map.xml"),
		"/":           ServeRedirect(unnamed.URL + "/"),
	})
	report := fixture.runHarvest(site.URL)
	AssertEqual(t, "requests to the unnamed host", len(unnamed.ListRequests("/")), 0)
	for _, reported := range report.Sites {
		// The seed's site reports the refused sitemap, and the other its refused robots.txt.
		AssertContains(t, diagnostics.NewSiteStatus(reported).Detail, unnamed.URL, "private IP address")
	}
	AssertEqual(t, "site count", len(report.Sites), 2)
}

// serveEncoded responds with body under each of the content codings in turn. An unknown coding leaves it as it is.
func serveEncoded(t *testing.T, codings, body string) http.HandlerFunc {
	for coding := range strings.SplitSeq(codings, ", ") {
		var encoded bytes.Buffer
		zstdWriter, err := zstd.NewWriter(&encoded, zstd.WithEncoderConcurrency(1))
		RequireNoError(t, err)
		writers := map[string]io.WriteCloser{
			"x-gzip": gzip.NewWriter(&encoded), "deflate": zlib.NewWriter(&encoded),
			"br": brotli.NewWriter(&encoded), "zstd": zstdWriter,
		}
		if writer := writers[coding]; writer != nil {
			_, err = io.WriteString(writer, body)
			RequireNoError(t, err)
			RequireNoError(t, writer.Close())
			body = encoded.String()
		}
	}
	return ServeResponse(200, body, "Content-Encoding", codings)
}

func TestCrawl_DecodesUnrequestedContentCodings(t *testing.T) {
	for _, codings := range []string{"x-gzip", "deflate", "br", "zstd", "br, x-gzip", "UTF-8"} {
		t.Run(codings, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(2))
			site.SetRoutes(Routes{
				"/robots.txt": serveEncoded(t, codings, "User-agent: *\nDisallow: /p1"),
				"/":           serveEncoded(t, codings, BuildHTML("Home", BuildLinks("p0", "p1", "gone"))),
				"/gone":       ServeResponse(404, "Not compressed at all", "Content-Encoding", codings),
			})
			fixture.runHarvest(site.URL)
			fixture.assertIndexedPaths(site, "/ /p0")
			fixture.assertOutcome(site.URL+"/p1", model.OutcomeRobotsTxt)
			fixture.assertOutcome(site.URL+"/gone", model.OutcomeGone)
		})
	}
}

func TestCrawl_TreatsUnknownSuccessStatusAs200(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	site.SetRoutes(
		Routes{"/p0": ServeResponse(299, BuildHTML("Unknown")), "/p1": ServeResponse(202, BuildHTML("Accepted"))},
	)
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /p0")
}

func TestCrawl_KeepsBytesOfLatin1Location(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(1))
	site.SetRoutes(Routes{"/p0": ServeRedirect("/caf\xE9"), "/caf%E9": ServePage("Café")})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /caf%E9")
}
