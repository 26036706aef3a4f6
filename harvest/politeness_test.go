package harvest_test

import (
	"net/http"
	"testing"
	"time"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestCrawl_IdentifiesAgentAndOperator(t *testing.T) {
	fixture := newFixture(t)
	fixture.options.Agent = "deskbot/2.1"
	fixture.contact = "desk@example.edu (mornings)"
	site := NewSite(t, Routes{"/": ServePage("Unlisted", BuildMetaTag("deskbot", "noindex"))})
	fixture.runHarvest(site.URL)
	fixture.assertOutcome(site.URL+"/", model.OutcomeNoIndex)
	header := site.ListRequests("/")[0].Header
	AssertEqual(t, "User-Agent", header.Get("User-Agent"), `deskbot/2.1 (+desk@example.edu \(mornings\))`)
	AssertEqual(t, "From", header.Get("From"), "desk@example.edu")
}

func TestCrawl_KeepsDelayWithSeveralConnections(t *testing.T) {
	fixture := newFixture(t)
	fixture.connectionsPerHost = 4
	site := NewSite(t, BuildLinkedPages(4))
	start := time.Now()
	fixture.runHarvest(site.URL + "/ delay=100ms")
	for i, request := range site.ListRequests("/")[1:] {
		if elapsed := request.At.Sub(start); elapsed < time.Duration(i)*100*time.Millisecond {
			t.Errorf("request %d came after only %v", i, elapsed)
		}
	}
}

func TestCrawl_ObeysLongRetryAfterAcrossRuns(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(5))
	site.SetRoutes(Routes{"/p0": ServeResponse(429, "", "Retry-After", "3600")})
	AssertEqual(t, "state", fixture.harvestSite(site.URL).State, store.StateAttention)
	AssertEqual(t, "requests for pages", len(site.ListRequests("/p")), 1)

	requestCount := len(site.ListRequests("/"))
	status := fixture.harvestSite(site.URL)
	AssertEqual(t, "state within the hour", status.State, store.StateUnfinished)
	AssertContains(t, status.Detail, "no request before")
	AssertEqual(t, "requests after the second run", len(site.ListRequests("/")), requestCount)

	fixture.expireWait(site)
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /p1 /p2 /p3 /p4")
}

// expireWait moves the time before which site allows no request into the past.
func (f *crawlFixture) expireWait(site *Site) {
	result := store.PassResult{StoppedEarly: true, NextRequestAt: time.Now().Add(-time.Minute)}
	storetest.UpdateAndResolve(f.t, f.store, func(tx *store.Tx) error {
		_, err := tx.EndPass(f.t.Context(), site.Host, result)
		return err
	})
}

func TestCrawl_ObeysRetryAfterOnRedirect(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(1))
	fixture.runHarvest(site.URL)
	site.SetRoutes(Routes{"/p0": ServeResponse(302, "", "Location", "/closed", "Retry-After", "3600")})
	AssertContains(t, fixture.harvestSite(site.URL).Detail, "Retry-After")
	AssertEqual(t, "requests for the target", len(site.ListRequests("/closed")), 0)
	fixture.assertIndexedPaths(site, "/ /p0")
}

func TestRun_EndsDespiteCrawlDelayOfOneDay(t *testing.T) {
	fixture := newFixture(t)
	fixture.connectionsPerHost = 4
	fast := NewSite(t, BuildLinkedPages(1))
	slow := NewSite(t, BuildLinkedPages(3))
	slow.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nCrawl-delay: 86400")})
	for range 2 {
		fixture.runHarvest(fast.URL, slow.URL)
		fixture.assertIndexedPaths(fast, "/ /p0")
		AssertEqual(t, "requests to the slow site", len(slow.ListRequests("/")), 1)
	}
	for _, expected := range []string{"/", "/ /p0", "/ /p0 /p1"} {
		fixture.expireWait(slow)
		fixture.runHarvest(fast.URL, slow.URL)
		fixture.assertIndexedPaths(slow, expected)
	}
}

func TestRun_RefreshesFinishedSiteWhileAnotherIsSlow(t *testing.T) {
	fixture := newFixture(t)
	fixture.options.RefreshInterval = time.Second
	fast := NewSite(t, BuildLinkedPages(1))
	slow := NewSite(t, Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		for len(fast.ListRequests("/p0")) < 2 && r.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		ServePage("Slow")(w, r)
	}})
	fixture.runHarvest(fast.URL, slow.URL)
	fixture.assertIndexedPaths(slow, "/")
	AssertEqual(t, "requests to the slow site", len(slow.ListRequests("/")), 3) // robots.txt, the page and /sitemap.xml
	AssertEqual(t, "robots.txt is read again", len(fast.ListRequests("/robots.txt")) > 1, true)
}

func TestCrawl_ObeysCleanParamAndNoindex(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, Routes{
		"/robots.txt": ServeText("User-agent: *\nNoindex: /b\nClean-param: ref&from /item\n"),
		"/":           ServePage("Home", BuildLinks("/item?id=1&ref=x", "/item?from=y&id=1", "/item?id=2", "/b")),
		"/item":       func(w http.ResponseWriter, r *http.Request) { ServePage(r.RequestURI)(w, r) },
		"/b":          ServePage("B", BuildLinks("/c")),
		"/c":          ServePage("C"),
	})
	fixture.runHarvest(site.URL)
	AssertEqual(t, "requests for items", len(site.ListRequests("/item")), 2)
	fixture.assertIndexedPaths(site, "/ /c /item?id=1 /item?id=2")
}
