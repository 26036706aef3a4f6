package crosswalk_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"harvest/extract/crosswalk"
	"harvest/internal/oaipmh"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// buildRecordXML returns the record XML that the envelope parser produces for payload.
func buildRecordXML(t *testing.T, payload string) []byte {
	t.Helper()
	response, err := oaipmh.ParseResponse(strings.NewReader(
		`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/" xmlns:root="http://purl.org/dc/terms/"><ListRecords>` +
			"<record><header><identifier>1</identifier></header><metadata>" + payload + "</metadata></record>" +
			"</ListRecords></OAI-PMH>"))
	testutil.RequireNoError(t, err)
	return response.Records[0].XML
}

func TestMapRecord_MapsOAIDCFixture(t *testing.T) {
	recordXML, err := os.ReadFile("testdata/oai_dc.xml")
	testutil.RequireNoError(t, err)
	actual, err := crosswalk.MapRecord(recordXML)
	testutil.RequireNoError(t, err)
	expected := []metadata.Statement{
		{Term: "title", Element: "title", Name: "dc:title", Value: "Sork", Lang: "sv"},
		{Term: "date", Element: "date", Name: "dc:date", Value: "16 July 1997", Normalized: "1997-07-16"},
		{Term: "identifier", Element: "identifier", Name: "dc:identifier", Value: "91", Scheme: "ISBN"},
	}
	for i := range expected {
		expected[i].Source = metadata.FromOAI
		expected[i].DC = true
	}
	testutil.AssertEqual(t, "documents", actual, []metadata.Document{{Statements: expected}})
}

func TestMapRecord_AcceptsInvalidOAIDC(t *testing.T) {
	for _, testCase := range []struct{ name, payload, expectedTitle string }{
		{"no payload", "", ""},
		{"undeclared prefixes", "<oai_dc:dc><dc:title>Voles</dc:title></oai_dc:dc>", "Voles"},
		{"protocol namespace", "<dc><title>Voles</title></dc>", "Voles"},
		{"no namespace", `<dc xmlns=""><title>Voles</title></dc>`, "Voles"},
		{"prefix declared on the envelope", "<dc><root:title>Voles</root:title></dc>", "Voles"},
		{"unknown container", `<qualified xmlns="urn:x"><dc:title>Voles</dc:title></qualified>`, "Voles"},
		{"unknown namespace throughout", `<dc xmlns="urn:x"><title>Voles</title></dc>`, ""},
		{"two metadata elements", "<dc><title>A</title></dc></metadata><metadata><dc><title>B</title></dc>", "B"},
		{
			"forbidden characters and HTML",
			"<dc><dc:title>a\x0B&#12;\x00\uFFFF&#xD800;b\xFF &eacute; <i>c</i><br></dc:title></dc>", "ab\uFFFD é c",
		},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			documents, err := crosswalk.MapRecord(buildRecordXML(t, testCase.payload))
			testutil.RequireNoError(t, err)
			actual := strings.Join(documents[0].Values(metadata.Title), "|")
			testutil.AssertEqual(t, "title", actual, testCase.expectedTitle)
		})
	}
}

func TestMapRecord_RejectsUnknownFormat(t *testing.T) {
	_, err := crosswalk.MapRecord(buildRecordXML(t, `<book xmlns="urn:example:books"><title>Voles</title></book>`))
	if _, ok := errors.AsType[*crosswalk.UnsupportedFormatError](err); !ok {
		t.Fatalf("error = %v, expected an UnsupportedFormatError", err)
	}
	testutil.AssertContains(t, err.Error(), "urn:example:books")
}

func TestMapRecord_RejectsTruncatedRecord(t *testing.T) {
	if _, err := crosswalk.MapRecord([]byte("<record><metadata><dc><title>Vo")); err == nil {
		t.Error("MapRecord succeeded, expected an error")
	}
}
