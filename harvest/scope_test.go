package harvest_test

import (
	"net/http"
	"net/url"
	"testing"

	"harvest/internal/model"
	"harvest/internal/store"
	. "harvest/internal/testutil"
)

func TestScope_FollowsSeedOptions(t *testing.T) {
	for options, expected := range map[string]string{
		"":                         "/a/ /a/drafts/x /a/list /a/listed /a/one /a/two",
		"scope=host":               "/a/ /a/drafts/x /a/list /a/listed /a/one /a/two /b/ /items/1",
		"depth=0":                  "/a/",
		"depth=1":                  "/a/ /a/drafts/x /a/list /a/one",
		"max-pages=2":              "/a/ /a/one",
		"exclude=/a/d exclude=*t$": "/a/ /a/one /a/two",
		"depth=1 include=/items/":  "/a/ /a/drafts/x /a/list /a/one /items/1",
		"noindex=/a/list$":         "/a/ /a/drafts/x /a/listed /a/one /a/two",
		"depth=1 include=/items/ exclude=/items/": "/a/ /a/drafts/x /a/list /a/one",
	} {
		t.Run(options, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, buildDirectoryTree())
			fixture.runHarvest(site.URL + "/a/ " + options)
			fixture.assertIndexedPaths(site, expected)
		})
	}
}

func TestScope_AppliesChangedOptionsToStoredPages(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildDirectoryTree())
	fixture.runHarvest(site.URL + "/a/ depth=1")
	fixture.runHarvest(site.URL + "/a/ exclude=/a/drafts/ noindex=/a/one subject=History collection=Papers")
	fixture.assertIndexedPaths(site, "/a/ /a/list /a/listed /a/two")
	document := fixture.loadDocuments(site)["/a/list"]
	AssertEqual(t, "collection", document.Collection.Title, "Papers")
	AssertEqual(t, "subjects", document.Values("subject"), []string{"History"})
	fixture.runHarvest(site.URL + "/a/ depth=0")
	fixture.assertIndexedPaths(site, "/a/ /a/list /a/listed /a/two")
}

// The proxy is a loopback server that responds for every host, so no name is looked up.
func TestScope_CoversDomainThroughProxy(t *testing.T) {
	fixture := newFixture(t)
	proxy := NewSite(t, Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		ServePage(r.Host, BuildLinks("http://maps.example.org/", "http://example.net/"))(w, r)
	}})
	fixture.proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }
	fixture.runHarvest("http://www.example.org/ scope=domain")
	fixture.assertOutcome("http://maps.example.org/", model.OutcomeIndexed)
	fixture.assertOutcome("http://example.net/", model.OutcomeOutOfScope)
}

func TestScope_SeedWithoutTrailingSlash(t *testing.T) {
	for expected, routes := range map[string]Routes{
		"/a/ /a/drafts/x /a/list /a/one": {"/a": ServeRedirect("/a/")},
		"/a /b/":                         {"/a": ServePage("A", BuildLinks("/b/"))},
		"/a/index.html": {
			"/a": ServeRedirect("/a/"), "/a/": ServeRedirect("/a/index.html"),
			"/a/index.html": ServePage("A", BuildLinks("/b/")),
		},
		"": {
			"/a": ServeResponse(403, ""), "/robots.txt": ServeText("Sitemap: /map.xml"),
			"/map.xml": ServeText("<urlset><url><loc>/b/</loc></url></urlset>"),
		},
	} {
		t.Run(expected, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, buildDirectoryTree())
			site.SetRoutes(routes)
			fixture.runHarvest(site.URL + "/a depth=1")
			fixture.assertIndexedPaths(site, expected)
		})
	}
}

func TestScope_SitemapAsSeed(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildDirectoryTree())
	const sitemap = "<urlset><url><loc>/a/one</loc></url><url><loc>/b/</loc></url></urlset>"
	site.SetRoutes(Routes{"/a/sitemap.xml": ServeResponse(200, sitemap, "Content-Type", "text/xml")})
	AssertEqual(t, "state", fixture.harvestSite(site.URL+"/a/sitemap.xml").State, store.StateOK)
	fixture.assertIndexedPaths(site, "/a/one /a/two")
}

func TestScope_IsNotWidenedBySeedThatIsGone(t *testing.T) {
	for _, seedPath := range []string{"/a/", "/a"} {
		t.Run(seedPath, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, Routes{
				"/": ServePage("Home", BuildLinks("other")), "/other": ServePage("Other"),
				"/a": ServeRedirect("/a/"), "/a/": ServePage("A"), "*": ServeRedirect("/"),
			})
			fixture.runHarvest(site.URL + seedPath)
			for _, route := range []http.HandlerFunc{nil, ServeResponse(403, ""), nil} {
				site.SetRoutes(Routes{"/a": route, "/a/": route})
				fixture.runHarvest(site.URL + seedPath)
				fixture.assertIndexedPaths(site, "")
			}
		})
	}
}

func newLibrarySite(t *testing.T) *Site {
	site := NewSite(t, BuildLinkedPages(20))
	site.SetRoutes(Routes{"/library/": ServePage("Library", BuildLinks("a")), "/library/a": ServePage("A")})
	return site
}

func TestScope_IgnoresTemporaryRedirectOfEstablishedSeed(t *testing.T) {
	fixture := newFixture(t)
	site := newLibrarySite(t)
	fixture.runHarvest(site.URL + "/library/")
	site.SetRoutes(Routes{"/library/": serveTemporaryRedirect("/")})
	for range 2 {
		status := fixture.harvestSite(site.URL + "/library/")
		AssertEqual(t, "state", status.State, store.StateAttention)
		AssertContains(t, status.Detail, "redirects temporarily")
		fixture.assertIndexedPaths(site, "/library/ /library/a")
	}
	AssertEqual(t, "requests outside the scope", len(site.ListRequests("/p")), 0)
}

func TestScope_ShrinksWhenTemporaryRedirectEnds(t *testing.T) {
	fixture := newFixture(t)
	site := newLibrarySite(t)
	site.SetRoutes(Routes{"/library/": serveTemporaryRedirect("/")})
	fixture.runHarvest(site.URL + "/library/")
	fixture.assertDocumentCount(site, 21)
	site.SetRoutes(Routes{"/library/": ServePage("Library", BuildLinks("a"))})
	AssertEqual(t, "state", fixture.harvestSite(site.URL+"/library/").State, store.StateOK)
	fixture.assertIndexedPaths(site, "/library/ /library/a")
	fixture.assertOutcome(site.URL+"/p3", model.OutcomeOutOfScope, "temporary redirect")
}

func TestScope_FollowsTemporaryRedirectToLatestVersion(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(
		t,
		Routes{"/latest/": serveTemporaryRedirect("/v1/"), "/v1/": ServePage("First"), "/v2/": ServePage("Second")},
	)
	fixture.runHarvest(site.URL + "/latest/")
	fixture.assertIndexedPaths(site, "/v1/")
	site.SetRoutes(Routes{"/latest/": serveTemporaryRedirect("/v2/")})
	fixture.runHarvest(site.URL + "/latest/")
	fixture.assertIndexedPaths(site, "/v2/")
}

func TestScope_FollowsRedesignedHomePage(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, Routes{"/": ServeRedirect("/cms/"), "/cms/": ServePage("Old")})
	fixture.runHarvest(site.URL)
	site.SetRoutes(Routes{"/": nil, "/cms/": nil, "*": ServeRedirect("/home"), "/home": ServePage("New")})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/home")
}

func TestScope_DirectoryMovesWithoutRedirects(t *testing.T) {
	fixture := newFixture(t)
	index := ServePage("Index", BuildLinks("one"))
	site := NewSite(t, Routes{"/a/": index, "/a/one": ServePage("One"), "/b/": ServePage("Other")})
	fixture.runHarvest(site.URL+"/a/", site.URL+"/b/")
	site.SetRoutes(Routes{"/a/": nil, "/a/one": nil, "/new/": index, "/new/one": ServePage("One")})
	fixture.runHarvest(site.URL + "/new/")
	fixture.assertIndexedPaths(site, "/b/ /new/ /new/one")
	AssertEqual(t, "requests for an out-of-scope page without a duplicate", len(site.ListRequests("/b/")), 1)
	fixture.runHarvest(site.URL + "/new/ exclude=*b/")
	fixture.assertIndexedPaths(site, "/b/ /new/ /new/one")
	fixture.runHarvest(site.URL + "/new/ exclude=/b/")
	fixture.assertIndexedPaths(site, "/new/ /new/one")
}

func TestScope_DirectoryMovesWithRedirects(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, Routes{"/a/": ServePage("Index")})
	fixture.runHarvest(site.URL + "/a/")
	site.SetRoutes(Routes{"/a/": ServeRedirect("/new/"), "/new/": ServePage("Index")})
	AssertEqual(t, "state", fixture.harvestSite(site.URL+"/a/").State, store.StateOK)
	fixture.assertIndexedPaths(site, "/new/")
}
