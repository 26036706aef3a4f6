package harvest_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

// serveWithETag responds with 304 to a conditional request. Both responses have the given headers.
func serveWithETag(headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == `"1"` {
			ServeResponse(304, "", headers...)(w, r)
			return
		}
		ServeResponse(200, BuildHTML("Tagged"), append([]string{"ETag", `"1"`}, headers...)...)(w, r)
	}
}

func TestRefresh_ChangesOnlyOnEvidence(t *testing.T) {
	t.Parallel()
	storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
		fixture := newFixtureWithStore(t, harvestStore)
		site := NewSite(t, BuildLinkedPages(6))
		site.SetRoutes(Routes{"/p0": serveWithETag()})
		fixture.runHarvest(site.URL)
		before, err := harvestStore.GetLastChangeNumber(t.Context())
		RequireNoError(t, err)
		AssertEqual(t, "unchanged", fixture.runHarvest(site.URL).Unchanged, 7)
		after, err := harvestStore.GetLastChangeNumber(t.Context())
		RequireNoError(t, err)
		AssertEqual(t, "last change number", after, before)
		AssertEqual(t, "validator", site.ListRequests("/p0")[1].Header.Get("If-None-Match"), `"1"`)

		site.SetRoutes(Routes{
			"/p1": nil, "/p2": ServeRedirect("/p0"), "/p3": ServeResponse(403, ""),
			"/robots.txt": ServeText("User-agent: *\nDisallow: /p4"),
		})
		fixture.runHarvest(site.URL)
		fixture.assertIndexedPaths(site, "/ /p0 /p3 /p5")
		fixture.assertOutcome(site.URL+"/p3", model.OutcomeBlocked, "still in the index")
		fixture.assertOutcome(site.URL+"/p4", model.OutcomeRobotsTxt, "line 2", "Disallow: /p4")
	})
}

func TestRefresh_AppliesSnippetLimitOf304(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(1))
	for _, tags := range []string{"all", "nosnippet", "nosnippet"} {
		site.SetRoutes(Routes{"/p0": serveWithETag("X-Robots-Tag", tags)})
		fixture.runHarvest(site.URL)
	}
	AssertEqual(t, "snippet limit", fixture.loadDocuments(site)["/p0"].MaxSnippet, new(0))
	AssertEqual(t, "requests, of which the second run made two", len(site.ListRequests("/p0")), 4)
}

func TestCrawl_SiteWideCanonicalLosesNothing(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(15))
	setPages(site, 15, func(path string) http.HandlerFunc { return ServePage(path, `<link rel="canonical" href="/">`) })
	fixture.runHarvest(site.URL)
	fixture.assertDocumentCount(site, 16)
}

func TestCrawl_DetectsSoft404(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	serveMissing := func(w http.ResponseWriter, r *http.Request) { ServePage("Sorry", "We have no", r.URL.Path)(w, r) }
	site.SetRoutes(Routes{"/p1": nil, "*": serveMissing})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /p0 /p2")
	fixture.assertOutcome(site.URL+"/p1", model.OutcomeSoft404)
}

func TestRefresh_RepeatsFailedSoft404Probe(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	site.SetRoutes(Routes{"/p1": ServePage("Sorry"), "*": ServeResponse(503, "")})
	fixture.runHarvest(site.URL)
	site.SetRoutes(Routes{"*": ServePage("Sorry")})
	fixture.runHarvest(site.URL)
	fixture.assertOutcome(site.URL+"/p1", model.OutcomeSoft404)
}

func TestRefresh_StoresAndFollowsChangedPage(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	fixture.runHarvest(site.URL)
	site.SetRoutes(Routes{"/p1": ServePage("Page 1", "otter", BuildLinks("new")), "/new": ServePage("New")})
	fixture.runHarvest(site.URL)
	AssertContains(t, fixture.loadDocuments(site)["/p1"].Text, "otter")
	fixture.assertIndexedPaths(site, "/ /new /p0 /p1")
}

func TestRefresh_ExclusionsReachPagesOutOfScope(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildDirectoryTree())
	fixture.runHarvest(site.URL + "/a/ scope=host depth=1")
	site.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /b/"), "/a/one": ServeResponse(403, "")})
	fixture.runHarvest(site.URL + "/a/ depth=1 exclude=/items/ noindex=/a/one")
	fixture.assertIndexedPaths(site, "/a/ /a/drafts/x /a/list")
}

func TestRefresh_ResumedPassObeysNewRobotsFile(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	run := fixture.runHarvest(site.URL).Run
	// This leaves the pass as a kill just before its end does.
	storetest.UpdateAndResolve(t, fixture.store, func(tx *store.Tx) error {
		_, err := tx.ScheduleSite(t.Context(), run, site.Host, "")
		return err
	})
	site.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /p")})
	requestCount := len(site.ListRequests("/"))
	fixture.runHarvest(site.URL)
	AssertEqual(t, "requests of the resumed pass", len(site.ListRequests("/"))-requestCount, 1)
	fixture.assertIndexedPaths(site, "/")
}

func TestRefresh_KeepsLaterCopyOfTakenDownPageOut(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	fixture.runHarvest(site.URL)
	fixture.takeDown(site.URL + "/p0")
	site.SetRoutes(Routes{"/": ServePage("Index", BuildLinks("p0?print=1"))})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /p1")
	fixture.assertOutcome(site.URL+"/p0?print=1", model.OutcomeRemoved)
}

func TestRefresh_DoesNotCountDuplicateAsUnchanged(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	setSameRoute(site, 2, ServePage("Duplicate"))
	fixture.runHarvest(site.URL)
	AssertEqual(t, "unchanged", fixture.runHarvest(site.URL).Unchanged, 2)
}

func TestRefresh_AppliesMinorEditBeforeEndOfPass(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(250))
	fixture.runHarvest(site.URL)
	serveOnceEditIsStored := func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			if text, _ := fixture.store.GetSourceText(r.Context(), site.URL+"/p0"); strings.Contains(text, "otter") {
				ServePage("Last page")(w, r)
				return
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
	site.SetRoutes(Routes{"/p0": ServePage("Page 0", "otter"), "/p249": serveOnceEditIsStored})
	fixture.runHarvest(site.URL)
	fixture.assertOutcome(site.URL+"/p249", model.OutcomeIndexed)
}

func TestCrawl_FileInheritsDescriptionOfLandingPage(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, Routes{
		"/": ServePage("Theses", BuildLinks("item")),
		"/item": ServePage("Voles", BuildMetaTag("DCTERMS.isPartOf", "/"), BuildMetaTag("DC.creator", "Ek, Anna"),
			BuildMetaTag("citation_pdf_url", "/full.txt")),
		"/full.txt": ServeText("Burrows of the water vole."),
	})
	fixture.runHarvest(site.URL)
	file := fixture.loadDocuments(site)["/full.txt"]
	if file == nil || file.Collection == nil {
		t.Fatalf("the file is %+v, expected a document with a collection", file)
	}
	actual := []string{file.Title, file.Values("creator")[0], file.Collection.Title}
	AssertEqual(t, "title, creator and collection", actual, []string{"Voles", "Ek, Anna", "Theses"})
}
