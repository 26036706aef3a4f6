package bleveindex_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"harvest/index"
	"harvest/index/indextest"
	"harvest/internal/search"
	"harvest/internal/searchtest"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func indexDocuments(tb testing.TB, documents ...*metadata.Document) *search.Service {
	return searchtest.NewService(tb, storetest.NewStore(tb, documents...))
}

func TestRanking_OrdersPairs(t *testing.T) {
	const filler = " words about the coast and the sea"
	stuffedSubject := BuildMetaTag("DC.subject", strings.Repeat("glacier; ice; cheap; flights; ", 50))
	for _, testCase := range []struct{ name, query, better, worse string }{
		{"title over body", "glacier", "<title>Glacier</title>" + filler, "<title>Notes</title>glacier" + filler},
		{"exact term over stem variant", "maps", "<title>A</title>maps" + filler, "<title>B</title>map" + filler},
		{
			"adjacent over distant words", "salt marsh",
			"<title>A</title>salt marsh" + filler, "<title>B</title>salt" + filler + " marsh",
		},
		{
			"one keyword over keyword stuffing", "glacier",
			"<title>A</title>" + BuildMetaTag("DC.subject", "glacier"), "<title>B</title>" + stuffedSubject,
		},
	} {
		for _, expected := range [][]string{{"a", "b"}, {"b", "a"}} { // both orders, so that a tie fails
			service := indexDocuments(t,
				indextest.BuildPage(expected[0], `<html lang="en">`, testCase.better),
				indextest.BuildPage(expected[1], `<html lang="en">`, testCase.worse))
			result := indextest.SearchDocuments(t, service, index.Request{Query: testCase.query})
			AssertEqual(t, testCase.name, indextest.ListHitNames(result), expected)
		}
	}
}

func TestSearchDocuments_ExplainsWholeScore(t *testing.T) {
	service := indexDocuments(t, indextest.BuildPage("a", "<title>Zebra</title>The Catalogues of Malmö are here."))
	request := index.Request{Query: "catalogue malmo", Explain: true}
	hit := indextest.SearchDocuments(t, service, request).Groups[0].Hits[0]
	var explainedScore float64
	for _, part := range hit.Explanation {
		explainedScore += part.Score
	}
	if math.Abs(hit.Score-explainedScore) > 0.001 {
		t.Errorf("the explanation adds up to %f, expected %f", explainedScore, hit.Score)
	}
}

func TestSearchDocuments_SuggestsAlternatives(t *testing.T) {
	service := indexDocuments(t,
		indextest.BuildPage("a", "<title>Zebra</title>", BuildMetaTag("DC.creator", "Ek"), "The Catalogues"),
		indextest.BuildPage("b", "<title>Ant</title>catalogue"))
	for queryText, expected := range map[string]string{
		"zebra cataloges": "zebra catalogues", "author:ek": "creator:ek", "xylophone": "",
	} {
		result := indextest.SearchDocuments(t, service, index.Request{Query: queryText})
		AssertEqual(t, "suggestion for "+queryText, result.Suggestion, expected)
	}
	result := indextest.SearchDocuments(t, service, index.Request{Query: "zebra ant"})
	AssertEqual(t, "hits with any word", result.AnyHits, 2)
}

func TestExplain_LimitsPartsAndKeepsTheirSum(t *testing.T) {
	var words []string
	for i := range 100 {
		words = append(words, fmt.Sprint("word", i))
	}
	text := strings.Join(words, " ")
	service := searchtest.NewService(t, storetest.NewStore(t, indextest.BuildPage("a", text)))
	for query, maxPartCount := range map[string]int{text: 33, strings.Repeat("word1 ", 500): 2} {
		hit := indextest.SearchDocuments(t, service, index.Request{Query: query, Explain: true}).Groups[0].Hits[0]
		var sum float64
		for _, part := range hit.Explanation {
			sum += part.Score
		}
		if len(hit.Explanation) > maxPartCount || math.Abs(sum/hit.Score-1) > 0.001 {
			t.Errorf("%d parts sum to %g, expected at most %d that sum to %g",
				len(hit.Explanation), sum, maxPartCount, hit.Score)
		}
	}
}
