package indextest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"harvest/index"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
)

// joinSortedHitNames returns the names of the hits of result, sorted and separated by spaces.
func joinSortedHitNames(result *index.Result) string {
	return strings.Join(slices.Sorted(slices.Values(ListHitNames(result))), " ")
}

func testQueryLanguage(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend,
		BuildPage("a", `<html lang="en"><title>The Who</title>`, testutil.BuildMetaTag("DC.creator", "Ek, Anna"),
			testutil.BuildMetaTag("DC.date", "1920s"), testutil.BuildMetaTag("DC.identifier", "ISBN 978-0-306-40615-7"),
			"rock music"),
		BuildPage("b", `<html lang="en"><title>Libraries</title>`, testutil.BuildMetaTag("DC.type", "Text"),
			testutil.BuildMetaTag("DCTERMS.abstract", "Tidal pools"), testutil.BuildMetaTag("DC.subject", "Shores"),
			"music of rock, by Ek"),
		BuildPage("c", `<html lang="fr"><title>Géologie</title>`, testutil.BuildMetaTag("DCTERMS.isPartOf", "/b"),
			"l'industrie des roches"),
		BuildPage("d", `<html lang="ja"><title>案内</title>国立国会図書館の利用`),
	)
	for _, testCase := range []struct{ query, expected string }{
		{"rock music", "a b"},
		{`"rock music"`, "a"},
		{`"music rock"`, ""},
		{"rock -who", "b"},
		{"who OR geologie", "a c"},
		{"lib*", "b"},
		{"library", "b"},
		{"creator:ek", "a"},
		{`creator:"ek anna"`, "a"},
		{`title:"rock music"`, ""},
		{"abstract:tidal", "b c"},
		{"type:text", "b"},
		{"date:1925", "a"},
		{"date:..1919", ""},
		{"9780306406157", "a"},
		{"language:french", "c"},
		{"industrie roche", "c"},
		{"図書館", "d"},
		{"館国", ""},
		{"the who", "a"},
		{"shores industrie", "c"},
		{"collection:libraries", "b c"},
		{"site:example.org rock", "a b"},
		{BaseURL + "d", "d"},
		{`" ((`, ""},
	} {
		result := SearchDocuments(t, fixture.service, index.Request{Query: testCase.query})
		testutil.AssertEqual(t, testCase.query, joinSortedHitNames(result), testCase.expected)
	}
	result := SearchDocuments(t, fixture.service, index.Request{Query: "industrie rock -who", Any: true})
	testutil.AssertEqual(t, "hits for any word", joinSortedHitNames(result), "b c")
}

func testInvalidRequests(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend)
	for _, request := range []index.Request{
		{PageSize: 1001},
		{Sort: "best"},
		{Query: strings.Repeat("a ", 5000)},
		{Query: strings.Repeat("(", 40) + "a"},
	} {
		if _, err := fixture.searcher.SearchDocuments(t.Context(), request); !errors.Is(err, index.ErrBadRequest) {
			t.Errorf("SearchDocuments(%.40v) returned %v, expected ErrBadRequest", request, err)
		}
	}
}

func testSortOrders(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend,
		BuildPage("a", "<title>Zebra</title>", testutil.BuildMetaTag("DC.date", "1605"), "catalogue of animals"))
	storetest.PutDocuments(t, fixture.store, BuildPage("c", "<title>Ant</title>", "catalogue without a date"))
	storetest.PutDocuments(t, fixture.store,
		BuildPage("b", "<title>Éland</title>", testutil.BuildMetaTag("DC.date", "1997-07-16"), "catalogue"))
	fixture.updateIndex(t)
	for sort, expected := range map[index.Sort]string{
		index.SortNewest: "bac", index.SortOldest: "abc", index.SortByTitle: "cba", index.SortLastAdded: "bca",
	} {
		result := SearchDocuments(t, fixture.service, index.Request{Query: "catalogue", Sort: sort})
		testutil.AssertEqual(t, string(sort), strings.Join(ListHitNames(result), ""), expected)
	}
	result := SearchDocuments(t, fixture.service, index.Request{Sort: index.SortLastAdded})
	testutil.AssertEqual(t, "hits without a query", result.TotalHits, 3)
}

func testDocumentIDs(t *testing.T, backend Backend) {
	fixture := newFixture(t, backend, BuildPage("a", "<title>Heron</title>grey"), BuildPage("b", "egret"))
	ids, err := fixture.searcher.ListMatchingIDs(t.Context(), index.Request{Query: "heron"})
	testutil.RequireNoError(t, err)
	if len(ids) != 1 {
		t.Fatalf("ListMatchingIDs returned %v, expected one ID", ids)
	}
	const unknownID = 1 << 40
	actual, err := fixture.searcher.GetStoredFields(t.Context(), []int64{ids[0], unknownID})
	testutil.RequireNoError(t, err)
	expected := map[int64]index.StoredFields{ids[0]: {URL: BaseURL + "a", Title: "Heron"}}
	testutil.AssertEqual(t, "stored fields", actual, expected)
}
