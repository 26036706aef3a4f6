package oaipmh_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"harvest/internal/oaipmh"
	"harvest/internal/testutil"
)

const (
	protocolNamespace = ` xmlns="http://www.openarchives.org/OAI/2.0/"`
	recordContent     = `<header><identifier> oai:x:1 </identifier><datestamp>2024-01-02</datestamp>` +
		`<setSpec>a:b</setSpec></header><metadata><dc><title>Voles</title></dc></metadata><about/>`
)

func buildEnvelope(content string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><?xml-stylesheet href="oai.xsl"?>` + "\n" +
		`<OAI-PMH` + protocolNamespace + `><responseDate>2024-05-06T07:08:09Z</responseDate><request>x</request>` +
		content + `</OAI-PMH>`
}

func parseResponse(body string) (*oaipmh.Response, error) {
	return oaipmh.ParseResponse(strings.NewReader(body))
}

func TestParseResponse_ParsesEachVerb(t *testing.T) {
	records := []oaipmh.Record{{
		Identifier: "oai:x:1", Datestamp: "2024-01-02", Sets: []string{"a:b"},
		XML: []byte("<record" + protocolNamespace + ">" + recordContent + "</record>"),
	}}
	for _, testCase := range []struct {
		content  string
		expected oaipmh.Response
	}{
		{
			"<repositoryName>Old\n  maps</repositoryName><adminEmail>a@example.edu</adminEmail>" +
				"<granularity>YYYY-MM-DD</granularity><description><baseURL>ignored</baseURL></description>",
			oaipmh.Response{Verb: oaipmh.Identify, Identity: oaipmh.Identity{
				Name: "Old maps", Granularity: "YYYY-MM-DD", AdminEmails: []string{"a@example.edu"},
			}},
		},
		{
			"<metadataFormat><metadataPrefix>oai_dc</metadataPrefix><schema>s</schema></metadataFormat>",
			oaipmh.Response{Verb: oaipmh.ListMetadataFormats, Formats: []string{"oai_dc"}},
		},
		{
			"<set><setSpec>a:b</setSpec><setName>R&D</setName>" +
				"<setDescription><dc><dc:description>Reports</dc:description></dc></setDescription></set>" +
				`<resumptionToken completeListSize="7">a&amp;b</resumptionToken>`,
			oaipmh.Response{
				Verb: oaipmh.ListSets, Token: "a&b", ListSize: 7,
				Sets: []oaipmh.Set{{Spec: "a:b", Name: "R&D", Description: "Reports"}},
			},
		},
		{
			`<header status="deleted"><identifier>oai:x:2</identifier></header><header/>` +
				"<resumptionToken>\n</resumptionToken>",
			oaipmh.Response{
				Verb: oaipmh.ListIdentifiers, Records: []oaipmh.Record{{Identifier: "oai:x:2", Deleted: true}},
			},
		},
		{"\n<record>" + recordContent + "</record>\n", oaipmh.Response{Verb: oaipmh.ListRecords, Records: records}},
	} {
		verb := string(testCase.expected.Verb)
		testCase.expected.Date = time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)
		actual, err := parseResponse(buildEnvelope("<" + verb + ">" + testCase.content + "</" + verb + ">"))
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, verb, *actual, testCase.expected)
	}
}

func TestParseResponse_ReturnsProtocolErrors(t *testing.T) {
	response, err := parseResponse(buildEnvelope(`<error code="noRecordsMatch"/>`))
	if !errors.Is(err, oaipmh.NoRecordsMatch) || response.Date.IsZero() {
		t.Errorf("one error code: ParseResponse = %+v, %v; expected a date and noRecordsMatch", response, err)
	}
	_, err = parseResponse(buildEnvelope(`<error code="noRecordsMatch"/><error code="badArgument">no such set</error>`))
	const expected = "the repository returned noRecordsMatch and badArgument (no such set)"
	if err == nil || errors.Is(err, oaipmh.NoRecordsMatch) || err.Error() != expected {
		t.Errorf("two error codes: error = %v, expected %q", err, expected)
	}
}

func TestParseResponse_RejectsOtherDocuments(t *testing.T) {
	for _, body := range []string{"", "{}", "<html><body>Log in</body></html>"} {
		if _, err := parseResponse(body); !errors.Is(err, oaipmh.ErrNotOAI) {
			t.Errorf("ParseResponse(%q) error = %v, expected ErrNotOAI", body, err)
		}
	}
}

func TestParseResponse_ReturnsCompleteRecordsOfTruncatedBody(t *testing.T) {
	records := strings.Repeat("<record>"+recordContent+"</record>", 2)
	body := buildEnvelope("<ListRecords>" + records + "<resumptionToken>next</resumptionToken></ListRecords>")
	for length := range len(body) {
		response, err := parseResponse(body[:length])
		expectedCount := strings.Count(body[:length], "</record>")
		if err == nil || len(response.Records) != expectedCount {
			t.Fatalf("truncated to %d bytes: %d records and error %v, expected %d records and an error",
				length, len(response.Records), err, expectedCount)
		}
	}
}

func TestParseRecord_ReadsSelfContainedRecordXML(t *testing.T) {
	const header = "<header><identifier>1</identifier></header>"
	for _, testCase := range []struct{ name, body, expectedXML string }{
		{
			"innermost declaration applies",
			`<OAI-PMH xmlns:b="root" xmlns:a="x&amp;y" xmlns:c="root"><ListRecords xmlns:b="list">` +
				`<record xmlns:c="record">` + header + "</record></ListRecords></OAI-PMH>",
			`<record xmlns:a="x&amp;y" xmlns:b="list" xmlns:c="record">` + header + "</record>",
		},
		{
			"prefixed record with status",
			`<o:OAI-PMH xmlns:o="oai"><o:ListRecords><o:record status="deleted">` + header + "</o:record>",
			`<o:record xmlns:o="oai" status="deleted">` + header + "</o:record>",
		},
		{
			"Latin-1 and forbidden characters",
			`<?xml version="1.0" encoding="ISO-8859-1"?><OAI-PMH><ListRecords><record>` + header +
				"<metadata>\xE5\x0B&#1;</metadata></record>",
			"<record>" + header + "<metadata>å</metadata></record>",
		},
		{
			"record closed by its parent",
			"<OAI-PMH><ListRecords><record>" + header + "<metadata><br></ListRecords></OAI-PMH>",
			"<record>" + header + "<metadata><br></ListRecords>",
		},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			response, _ := parseResponse(testCase.body)
			if len(response.Records) != 1 {
				t.Fatalf("record count = %d, expected 1", len(response.Records))
			}
			expected := response.Records[0]
			testutil.AssertEqual(t, "record XML", string(expected.XML), testCase.expectedXML)
			actual, err := oaipmh.ParseRecord(expected.XML)
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, "record", actual, expected)
		})
	}
}

func TestParseRecord_RejectsInvalidXML(t *testing.T) {
	for _, recordXML := range []string{"", "<set/>", "<record/>", "<record>" + recordContent} {
		if _, err := oaipmh.ParseRecord([]byte(recordXML)); err == nil {
			t.Errorf("ParseRecord(%q) succeeded, expected an error", recordXML)
		}
	}
}
