package indextest

import (
	"testing"

	"harvest/index"
	"harvest/internal/model"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// buildAtlas returns the collection "maps", its subcollection "atlas" with three sheets, and one unrelated page.
func buildAtlas() []*metadata.Document {
	buildSheet := func(name, subject, date string) *metadata.Document {
		return BuildPage(name, "<title>", name, "</title>", testutil.BuildMetaTag("DCTERMS.isPartOf", "/atlas"),
			testutil.BuildMetaTag("DC.subject", subject), testutil.BuildMetaTag("DC.date", date), "lighthouse ", name)
	}
	return []*metadata.Document{
		BuildPage("maps", "<title>Maps</title>"),
		BuildPage("atlas", "<title>Atlas</title>", testutil.BuildMetaTag("DCTERMS.isPartOf", "/maps")),
		buildSheet("north", "Tides", "1850"),
		buildSheet("south", "Tides", "1851"),
		buildSheet("west", "Écluses", "1920s"),
		BuildPage("essay", `<html lang="sv"><title>Essay</title>`, "lighthouse"),
	}
}

func testFilters(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, buildAtlas()...)
	tides := index.Filter{Facet: index.FacetSubject, Value: "Tides"}
	for _, testCase := range []struct {
		filters  []index.Filter
		expected string
	}{
		{[]index.Filter{tides}, "north south"},
		{[]index.Filter{tides, {Facet: index.FacetYear, Value: "1851"}}, "south"},
		{[]index.Filter{{Facet: index.FacetYear, Value: "1851..1920"}}, "south west"},
		{[]index.Filter{{Facet: index.FacetLanguage, Value: "sv"}}, "essay"},
		{[]index.Filter{{Facet: index.FacetSite, Value: "other.example"}}, ""},
		{
			[]index.Filter{{Facet: index.FacetCollection, Value: model.GetCollectionID(BaseURL + "maps")}},
			"north south west",
		},
	} {
		result := SearchDocuments(t, fixture.service, index.Request{Query: "lighthouse", Filters: testCase.filters})
		testutil.AssertEqual(t, "hits in "+testCase.filters[0].Value, joinSortedHitNames(result), testCase.expected)
	}
	result := SearchDocuments(t, fixture.service, index.Request{Filters: []index.Filter{tides}})
	testutil.AssertEqual(t, "hits of a filter without a query", joinSortedHitNames(result), "north south")
}

func testGroups(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, buildAtlas()...)
	request := index.Request{Query: "lighthouse", Sort: index.SortByTitle, PerGroup: 2}
	result := SearchDocuments(t, fixture.service, request)
	testutil.AssertEqual(t, "totals", []int{result.TotalHits, result.TotalGroups}, []int{4, 2})
	testutil.AssertEqual(t, "hits", ListHitNames(result), []string{"essay", "north", "south"})
	testutil.AssertEqual(t, "collection of the second group", result.Groups[1].Collection.Title, "Atlas")
	testutil.AssertEqual(t, "hits in the second group", result.Groups[1].TotalHits, 3)

	request.Flat = true
	request.PageSize = 3
	request.Page = 2
	result = SearchDocuments(t, fixture.service, request)
	testutil.AssertEqual(t, "flat groups", result.TotalGroups, 4)
	testutil.AssertEqual(t, "second flat page", ListHitNames(result), []string{"west"})

	for name, expected := range map[string]string{"atlas": "north south west", "maps": ""} {
		request = index.Request{Query: "lighthouse", Group: model.GetCollectionID(BaseURL + name)}
		result = SearchDocuments(t, fixture.service, request)
		testutil.AssertEqual(t, "hits in group "+name, joinSortedHitNames(result), expected)
	}
}

func testFacetListing(t *testing.T, backend Backend) {
	searcher := newFixture(t, backend, buildAtlas()...).searcher
	tides := index.FacetValue{Value: "Tides", Count: 2}
	locks := index.FacetValue{Value: "Écluses", Count: 1}
	for _, testCase := range []struct {
		name          string
		facetQuery    index.FacetQuery
		expected      []index.FacetValue
		expectedTotal int
	}{
		{"by count", index.FacetQuery{Limit: 5}, []index.FacetValue{tides, locks}, 2},
		{"alphabetical", index.FacetQuery{Alphabetical: true, Limit: 5}, []index.FacetValue{locks, tides}, 2},
		{"offset", index.FacetQuery{Offset: 1, Limit: 1}, []index.FacetValue{locks}, 2},
		{"substring", index.FacetQuery{Containing: "ECL", Limit: 5}, []index.FacetValue{locks}, 1},
		{"total only", index.FacetQuery{}, []index.FacetValue{}, 2},
	} {
		testCase.facetQuery.Facet = index.FacetSubject
		values, total, err := searcher.ListFacetValues(t.Context(), testCase.facetQuery)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, testCase.name, values, testCase.expected)
		testutil.AssertEqual(t, testCase.name+" total", total, testCase.expectedTotal)
	}
	for value, expected := range map[string]int{"Tides": 2, "Unknown": 0} {
		count, err := searcher.CountFacetValue(t.Context(), index.FacetSubject, value)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "count of "+value, count, expected)
	}
	counts, err := searcher.CountYearRanges(t.Context(), 1825, 25, 6)
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "counts by 25 years from 1825", counts, []int{0, 2, 0, 1, 1, 0})
}
