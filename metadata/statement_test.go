package metadata_test

import (
	"testing"

	"harvest/internal/testutil"
	"harvest/metadata"
)

func newDublinCoreStatement(term metadata.Term, value string) metadata.Statement {
	statement, _ := metadata.NewStatement(term, value, metadata.FromMeta, true)
	return statement
}

func newMappedStatement(term metadata.Term, value string) metadata.Statement {
	statement, _ := metadata.NewStatement(term, value, metadata.FromMeta, false)
	return statement
}

func TestLanguageCode_NormalizesValues(t *testing.T) {
	assertNormalized(t, metadata.ReadLanguageCode, map[string][]string{
		"en":  {"en", "eng", "en_US", "EN-gb", "English", "English (UK)", "http://id.loc.example/iso639-2/eng"},
		"de":  {"ger", "deu", "Deutsch"},
		"fr":  {"fre", "français"},
		"grc": {"grc"},
		"he":  {"Hebrew"},
		"":    {"", "und", "other", "not given", "12"},
	})
}

func TestReadIdentifier_NormalizesValues(t *testing.T) {
	assertNormalized(t, metadata.ReadIdentifier, map[string][]string{
		"doi:10.1000/ab": {"10.1000/AB", "doi:10.1000/ab", "https://dx.doi.org/10.1000%2Fab", "DOI: 10.1000/ab"},
		"hdl:1721.1/5": {
			"hdl:1721.1/5", "http://hdl.handle.net/1721.1/5",
			"https://repo.example.edu/xmlui/handle/1721.1/5?show=full",
		},
		"isbn:9780306406157": {"0-306-40615-2", "0306406152", "ISBN 978-0-306-40615-7", "urn:isbn:9780306406157"},
		"issn:0317847x":      {"ISSN 0317-847X"},
		"issn:03178471":      {"0317-8471"},

		"": {"1914-1918", "12345678", "https://example.org/1", "https://repo.example.edu/handle/123456789/5"},
	})
}

func TestNewRelation_ParsesKindAndTarget(t *testing.T) {
	for value, expected := range map[string]metadata.Relation{
		"IsPartOf ../set/":    {Kind: metadata.IsPartOf, URL: "http://example.org/set/"},
		"hasPart: b.html":     {Kind: metadata.HasPart, URL: "http://example.org/a/b.html"},
		"AC/DC":               {Kind: "relation", Label: "AC/DC"},
		"javascript:open('/":  {Kind: "relation", Label: "javascript:open('/"},
		"Title of the series": {Kind: "relation", Label: "Title of the series"},
	} {
		actual, _ := metadata.NewRelation(newDublinCoreStatement("relation", value), "http://example.org/a/")
		testutil.AssertEqual(t, value, actual, expected)
	}
}

func TestDocument_PrefersDublinCoreValuesAndPublicationDate(t *testing.T) {
	document := metadata.Document{Statements: []metadata.Statement{
		newMappedStatement("subject", "Mapped"),
		newDublinCoreStatement("subject", "Maps; Tides"),
		newDublinCoreStatement("subject", "Maps"),
		newMappedStatement("creator", "Mapped"),
		newDublinCoreStatement("modified", "2020"),
		newDublinCoreStatement("date", "2019-05-06T07:08:09Z"),
		newDublinCoreStatement("date", "1987"),
		newMappedStatement("issued", "1990"),
	}}
	testutil.AssertEqual(t, "subjects", document.Values(metadata.Subject), []string{"Maps", "Tides"})
	testutil.AssertEqual(t, "creators", document.Values(metadata.Creator), []string{"Mapped"})
	testutil.AssertEqual(t, "date", document.Date(), "1987")
}

func TestIsPlaceholderTitle_MatchesDefaultTitles(t *testing.T) {
	for title, expected := range map[string]bool{
		"Untitled Document":                    true,
		"Slide 1":                              true,
		"Microsoft Word - annual report 3.doc": true,
		"New Page 2":                           true,
		"Untitled poems":                       false,
		"Document delivery":                    false,
	} {
		testutil.AssertEqual(t, title, metadata.IsPlaceholderTitle(title), expected)
	}
}

func TestIsDCMIType_MatchesNamesAndURLs(t *testing.T) {
	for value, expected := range map[string]bool{
		"Still Image":                      true,
		"http://purl.org/dc/dcmitype/Text": true,
		"dctype:Sound":                     true,
		"info:eu-repo/semantics/dataset":   false,
		"Image/Text":                       false,
	} {
		testutil.AssertEqual(t, value, metadata.IsDCMIType(value), expected)
	}
}
