package oaipmh_test

import (
	"testing"
	"time"

	"harvest/internal/oaipmh"
	"harvest/internal/testutil"
)

func TestRequest_BuildURL(t *testing.T) {
	const endpoint = "https://repo.example.edu/oai"
	for _, testCase := range []struct {
		request                       oaipmh.Request
		endpointSuffix, expectedQuery string
	}{
		{oaipmh.Request{Verb: oaipmh.Identify}, "?verb=ListSets#top", "?verb=Identify"},
		{oaipmh.Request{Verb: oaipmh.ListSets}, "?journal=j&verb=Identify", "?journal=j&verb=ListSets"},
		{
			oaipmh.Request{Verb: oaipmh.ListRecords, Set: "a:b", From: "2024-01-02"}, "?",
			"?verb=ListRecords&metadataPrefix=oai_dc&from=2024-01-02&set=a%3Ab",
		},
		{
			oaipmh.Request{Verb: oaipmh.ListRecords, MetadataPrefix: "mods"}, "",
			"?verb=ListRecords&metadataPrefix=mods",
		},
		{
			oaipmh.Request{Verb: oaipmh.ListRecords, MetadataPrefix: "mods", Set: "a", Token: "a&b/1 +%;"}, "",
			"?verb=ListRecords&resumptionToken=a%26b%2F1%20%2B%25%3B",
		},
		{
			oaipmh.Request{Verb: oaipmh.GetRecord, Identifier: "oai:x:1"}, "",
			"?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai%3Ax%3A1",
		},
	} {
		actual := testCase.request.BuildURL(endpoint + testCase.endpointSuffix)
		testutil.AssertEqual(t, "request URL", actual, endpoint+testCase.expectedQuery)
	}
}

func TestIdentity_FormatDatestamp(t *testing.T) {
	timestamp := time.Date(2024, 1, 2, 0, 30, 5, 9, time.FixedZone("", 3600))
	for _, testCase := range []struct{ granularity, expected string }{
		{"YYYY-MM-DDThh:mm:ssZ", "2024-01-01T23:30:05Z"},
		{"YYYY-MM-DD", "2024-01-01"},
		{"", "2024-01-01"},
	} {
		actual := oaipmh.Identity{Granularity: testCase.granularity}.FormatDatestamp(timestamp)
		testutil.AssertEqual(t, testCase.granularity, actual, testCase.expected)
	}
}
