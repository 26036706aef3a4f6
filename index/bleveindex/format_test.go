package bleveindex

import (
	"encoding/hex"
	"slices"
	"testing"

	"harvest/index"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func analyzeSampleDocument() *analyzedDocument {
	document := &metadata.Document{
		URL: "https://a.org/", Title: "Old map", Text: "sea map", Language: "sv",
		Statements: []metadata.Statement{{Element: metadata.Subject, Value: "Sea"}},
	}
	document.CollectionID = "c1"
	var documentAnalyzer analyzer
	return documentAnalyzer.analyzeDocument(300, document)
}

// If this test fails, existing indexes would be misread: increment formatVersion with the expected values.
func TestAnalyzeDocument_WritesFormat1(t *testing.T) {
	analyzed := analyzeSampleDocument()
	AssertEqual(t, "format version", formatVersion, 1)
	AssertEqual(t, "Bleve ID", analyzed.bleveID, "8c")
	AssertEqual(t, "terms", analyzed.termText, "oldmapsea")
	AssertEqual(t, "statistics terms", analyzed.statisticsTerms, [2]string{"l\x09", "s\x12"})
	AssertEqual(t, "payloads", analyzed.payloads, []postingPayload{0x25600909, 0x25601909, 0x81801909})
	AssertEqual(t, "token sequence", hex.EncodeToString(analyzed.tokenSequence),
		"00010000198185d5bf2410f400030000e105ab4400000000e105ab44bf2410f4")
	AssertEqual(t, "doc values", hex.EncodeToString(analyzed.docValues),
		"f0d4a097c3f7e7b435ac020000086f6c64206d617020030663310400536561030373760605612e6f726703066331")
}

func TestDecodeDocValues_ReversesEncoding(t *testing.T) {
	table := newFacetTable()
	values, _ := decodeDocValues(analyzeSampleDocument().docValues, table, nil)
	AssertEqual(t, "document ID", values.documentID, 300)
	AssertEqual(t, "title key", values.titleKey, "old map ")
	AssertEqual(t, "group", values.group, table.getOrdinal(index.FacetCollection, "c1"))
	var facetValues []string
	for _, ordinal := range values.facetOrdinals {
		facetValues = append(facetValues, getKeyValue(table.getKeys()[ordinal]))
	}
	AssertEqual(t, "facet values", facetValues, []string{"Sea", "sv", "a.org", "c1"})
}

func TestStoredFacets_CoverAllFacets(t *testing.T) {
	expected := slices.Sorted(slices.Values(index.ListFacets()))
	AssertEqual(t, "facets", slices.Sorted(slices.Values(storedFacets[:])), expected)
}

func TestNewPostingPayload_ClampsToBitWidths(t *testing.T) {
	payload := newPostingPayload(127, 31, &termStats{bodyFrequency: 1000, metadataWeight: 100, elements: 1 << 14})
	AssertEqual(t, "body length", payload.getBodyLength(), 127)
	AssertEqual(t, "stemmer", payload.getStemmer(), 31)
	AssertEqual(t, "body frequency", payload.getBodyFrequency(), 255)
	AssertEqual(t, "metadata weight", payload.getMetadataWeight(), 511.0/16)
	AssertEqual(t, "elements", payload.getElements(), 1<<14)
}

func TestContainsPhrase(t *testing.T) {
	sequence := tokenHashSequence(analyzeSampleDocument().tokenSequence)
	for _, testCase := range []struct {
		name     string
		terms    []string
		element  metadata.Element
		expected bool
	}{
		{"anywhere", []string{"sea", "map"}, "", true},
		{"in its element", []string{"old", "map"}, metadata.Title, true},
		{"in another element", []string{"sea", "map"}, metadata.Title, false},
		{"across two values", []string{"map", "sea"}, "", false},
	} {
		actual := sequence.containsPhrase(encodePhrase(testCase.terms), elementNumbers[testCase.element])
		AssertEqual(t, testCase.name, actual, testCase.expected)
	}
}
