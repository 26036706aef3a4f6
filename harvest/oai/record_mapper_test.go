package oai_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"harvest/harvest/oai"
	"harvest/internal/oaipmh"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const mapperEndpoint = "https://example.org/oai"

// mapOAIDCRecord returns the document of a record in setSpecs whose oai_dc container has the children elementsXML.
func mapOAIDCRecord(t *testing.T, mapper oai.Repository, elementsXML string, setSpecs ...string) *metadata.Document {
	t.Helper()
	recordXML := "<record><metadata><dc>" + elementsXML + "</dc></metadata></record>"
	documents, err := mapper.MapRecord(oaipmh.Record{Identifier: "oai:x/1", Sets: setSpecs, XML: []byte(recordXML)})
	testutil.RequireNoError(t, err)
	return documents[0]
}

func TestMapRecord_SelectsLandingPageURL(t *testing.T) {
	for _, testCase := range []struct{ name, identifiers, expected string }{
		{"no identifier", "", "record:example.org/oai:x%2F1"},
		{"page after file", "https://example.org/a.pdf|https://example.org/a", "https://example.org/a"},
		{"page after DOI", "doi:10.1000/1|https://example.org/a", "https://example.org/a"},
		{"DOI", "https://example.org/bitstream/1|doi:10.1000/1", "https://doi.org/10.1000/1"},
		{"handle", "hdl:1721.1/5", "https://hdl.handle.net/1721.1/5"},
	} {
		var elementsXML strings.Builder
		for identifier := range strings.SplitSeq(testCase.identifiers, "|") {
			elementsXML.WriteString("<identifier>" + identifier + "</identifier>")
		}
		document := mapOAIDCRecord(t, oai.Repository{Endpoint: mapperEndpoint}, elementsXML.String())
		testutil.AssertEqual(t, testCase.name, document.URL, testCase.expected)
	}
}

func TestMapRecord_SortsSetsBySpecificity(t *testing.T) {
	mapper := oai.Repository{Endpoint: mapperEndpoint, SetNames: map[string]string{"a:b": "Maps"}}
	document := mapOAIDCRecord(t, mapper, "", "driver", "com_1", "unlisted", "a:b")
	testutil.AssertEqual(t, "relations", document.Relations, []metadata.Relation{
		{Kind: metadata.IsPartOf, URL: "set:" + mapperEndpoint + "#a:b", Label: "Maps"},
		{Kind: metadata.IsPartOf, Label: "unlisted"},
		{Kind: metadata.IsPartOf, Label: "com_1"},
		{Kind: metadata.IsPartOf, Label: "driver"},
	})
}

func TestMapSet_LinksNearestListedAncestor(t *testing.T) {
	mapper := oai.Repository{Endpoint: mapperEndpoint, SetNames: map[string]string{"a": "Library"}}
	testutil.AssertEqual(t, "document", mapper.MapSet(oaipmh.Set{Spec: "a:b:c"}), &metadata.Document{
		URL:       "set:" + mapperEndpoint + "#a:b:c",
		Title:     "a:b:c",
		Relations: []metadata.Relation{{Kind: metadata.IsPartOf, URL: "set:" + mapperEndpoint + "#a"}},
	})
}

func FuzzMapRecord(f *testing.F) {
	f.Add(`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords><record>` +
		`<header><identifier>a</identifier><setSpec>s:t</setSpec></header>` +
		`<metadata><dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier>doi:10.1000/1</dc:identifier>` +
		`<dc:date>1920s</dc:date></dc></metadata></record><resumptionToken>x</resumptionToken></ListRecords></OAI-PMH>`)
	f.Fuzz(func(t *testing.T, body string) {
		response, _ := oaipmh.ParseResponse(strings.NewReader(body))
		for _, record := range response.Records {
			reparsed, err := oaipmh.ParseRecord(record.XML)
			if record.XML != nil && !reflect.DeepEqual(reparsed, record) {
				t.Errorf("ParseRecord(%q) = %+v, %v; expected %+v", record.XML, reparsed, err, record)
			}
			documents, _ := oai.Repository{Endpoint: mapperEndpoint}.MapRecord(record)
			for _, document := range documents {
				if document.URL == "" || !utf8.ValidString(document.URL+document.Title) {
					t.Errorf("URL = %q and title = %q, expected a URL and valid UTF-8", document.URL, document.Title)
				}
			}
		}
	})
}
