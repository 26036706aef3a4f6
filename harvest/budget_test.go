package harvest_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestSample_IsTheSameInEveryStore(t *testing.T) {
	t.Parallel()
	site := NewSite(t, BuildLinkedPages(60))
	var sitemap strings.Builder
	for i := range 60 {
		fmt.Fprintf(&sitemap, "%s/p%d\n", site.URL, i)
	}
	site.SetRoutes(Routes{"/sitemap.xml": ServeText(sitemap.String())})
	var samples [][]string
	for range 2 {
		fixture := newFixtureWithStore(t, storetest.NewStore(t))
		fixture.options.Limits.SampleSize = 7
		AssertContains(t, fixture.harvestSite(site.URL).Detail, "7 of the 60")
		fixture.assertDocumentCount(site, 7)
		samples = append(samples, slices.Sorted(maps.Keys(fixture.loadDocuments(site))))
	}
	AssertEqual(t, "second sample", samples[1], samples[0])
}

func TestSample_TakesFirstPagesWithoutSitemap(t *testing.T) {
	fixture := newFixture(t)
	fixture.options.Limits.SampleSize = 5
	site := NewSite(t, BuildLinkedPages(20))
	AssertContains(t, fixture.harvestSite(site.URL).Detail, "no sitemap")
	fixture.assertDocumentCount(site, 5)
}

func TestSample_ChecksPagesOfEarlierSample(t *testing.T) {
	fixture := newFixture(t)
	fixture.options.Limits.SampleSize = 5
	site := NewSite(t, BuildLinkedPages(2))
	site.SetRoutes(Routes{"/sitemap.xml": ServeText(site.URL + "/p0\n" + site.URL + "/p1")})
	fixture.runHarvest(site.URL)
	site.SetRoutes(Routes{"/sitemap.xml": ServeText(site.URL + "/p1"), "/p0": nil})
	fixture.runHarvest(site.URL)
	fixture.assertIndexedPaths(site, "/p1")
}

func TestBudget_OfOneSeedAdvancesBesideAnotherSeed(t *testing.T) {
	t.Parallel()
	storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
		fixture := newFixtureWithStore(t, harvestStore)
		site := NewSite(t, BuildLinkedPages(9))
		site.SetRoutes(Routes{"/b/": ServePage("B")})
		for _, expected := range []int{5, 8, 11} {
			fixture.runHarvest(site.URL+"/ max-pages=4", site.URL+"/b/")
			fixture.assertDocumentCount(site, expected)
		}
	})
}
