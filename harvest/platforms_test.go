package harvest_test

import (
	"fmt"
	"net/http"
	"testing"

	"harvest/internal/model"
	. "harvest/internal/testutil"
)

func serveBlogPage(title, bodyClass string, markup ...string) http.HandlerFunc {
	head := BuildMetaTag("generator", "WordPress 6.1") + `<body class="` + bodyClass + `">`
	return ServePage(title, append([]string{head}, markup...)...)
}

func buildBlog() Routes {
	category := `<a rel="category tag" href="/category/maps/coast/">Coast</a>`
	return Routes{
		"/":                     serveBlogPage("Blog", "home blog", BuildLinks("/tides/", "/tag/sea/", "/2020/05/")),
		"/tides/":               serveBlogPage("Tides", "single", category, BuildLinks("/tides/photo/")),
		"/tides/photo/":         serveBlogPage("Photo", "single attachment"),
		"/unlinked/":            serveBlogPage("Unlinked", "page"),
		"/tag/sea/":             serveBlogPage("Sea", "archive tag"),
		"/category/maps/":       serveBlogPage("Maps", "archive category"),
		"/category/maps/coast/": serveBlogPage("Category: Coast", "archive category"),
		"/?sitemap=index":       ServeText(`<urlset><url><loc>/unlinked/</loc></url></urlset>`),
	}
}

func TestRun_HarvestsOnlyItemsOfPlatform(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildBlog())
	for range 2 {
		fixture.runHarvest(site.URL)
		fixture.assertIndexedPaths(site, "/tides/ /unlinked/")
	}
	trail := fixture.loadDocuments(site)["/tides/"].Trail
	AssertEqual(t, "collections", []string{trail[0].Title, trail[1].Title}, []string{"Coast", "Maps"})
	AssertEqual(t, "requests for archives", len(site.ListRequests("/tag/"))+len(site.ListRequests("/2020/")), 0)
	fixture.assertOutcome(site.URL+"/tag/sea/", model.OutcomeOutOfScope, "WordPress", "include=")
}

func TestRun_RemovesArchivesThatAreNoLongerIncluded(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildBlog())
	fixture.runHarvest(site.URL + " include=/")
	fixture.assertDocumentCount(site, 7)
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/tides/ /unlinked/")
}

func TestRun_KeepsItemsWhilePlatformServesItsHomePageEverywhere(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(20))
	fixture.runHarvest(site.URL)
	setSameRoute(site, 20, serveBlogPage("Blog", "home blog"))
	fixture.runHarvest(site.URL)
	fixture.assertDocumentCount(site, 21)
}

func TestRun_ReadsItemListOfPlatform(t *testing.T) {
	fixture := newFixture(t)
	head := BuildMetaTag("generator", "MediaWiki 1.39") + `<link rel="EditURI" href="/w/api.php?action=rsd">`
	site := NewSite(t, Routes{
		"/wiki/Main": ServePage("Main", head),
		"/wiki/A":    ServePage("A", head),
		"/wiki/B":    ServePage("B", head),
		"/w/api.php": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("gapcontinue") == "B" {
				fmt.Fprint(w, `{"query": {"pages": [{"fullurl": "/wiki/B"}]}}`)
			} else {
				fmt.Fprint(w, `{"continue": {"gapcontinue": "B"}, "query": {"pages": [{"fullurl": "/wiki/A"}]}}`)
			}
		},
	})
	fixture.runHarvest(site.URL + "/wiki/Main")
	fixture.assertIndexedPaths(site, "/wiki/A /wiki/B /wiki/Main")
}

func TestRun_TriesDefaultSitemapWithoutDepthLimit(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, Routes{
		"/":            ServePage("Home"),
		"/unlinked":    ServePage("Unlinked"),
		"/sitemap.xml": ServeText(`<urlset><url><loc>/unlinked</loc></url></urlset>`),
	})
	fixture.runHarvest(site.URL + " depth=1")
	fixture.assertIndexedPaths(site, "/")
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/ /unlinked")
}

func TestRun_StopsFetchingVariantsOfCanonicalURL(t *testing.T) {
	fixture := newFixture(t)
	var variantURLs, recordURLs []string
	for i := range 30 {
		variantURLs = append(variantURLs, fmt.Sprint("/post?sidebar=", i))
		recordURLs = append(recordURLs, fmt.Sprint("/record?n=", i))
	}
	site := NewSite(t, Routes{
		"/":     ServePage("Home", BuildLinks("/post", "/record")),
		"/post": ServePage("Post", `<link rel="canonical" href="/post">`, BuildLinks(variantURLs...)),
		"/record": func(w http.ResponseWriter, r *http.Request) { // its canonical URL is wrong
			ServePage(
				"Record "+r.FormValue("n"),
				`<link rel="canonical" href="/record">`,
				BuildLinks(recordURLs...),
			)(
				w,
				r,
			)
		},
	})
	for run := 1; run <= 2; run++ {
		fixture.runHarvest(site.URL)
		fixture.assertDocumentCount(site, 33)
		AssertEqual(t, "requests for the post", len(site.ListRequests("/post")), 6*run)
	}
}
