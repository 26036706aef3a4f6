package web_test

import (
	"encoding/json"
	"testing"

	"harvest/index"
	. "harvest/internal/testutil"
	"harvest/web"
)

func TestSearchAPI_AppliesFiltersUnderBasePath(t *testing.T) {
	server := newServer(t, web.Options{BaseURL: "https://example.edu/coast/"}, buildSampleDocuments()...)
	var result index.Result
	body := getBody(server, "/coast/api/search?q=lighthouse&year=1800..1899")
	RequireNoError(t, json.Unmarshal([]byte(body), &result))
	AssertEqual(t, "TotalHits", result.TotalHits, 2)
}

func TestMachineReadableRoutes_UseBaseURL(t *testing.T) {
	server := newServer(t, web.Options{BaseURL: "https://example.edu/coast/"}, buildSampleDocuments()...)
	for requestURI, expected := range map[string]string{
		"/opensearch.xml":    `template="https://example.edu/coast/search?q={searchTerms}"`,
		"/robots.txt":        "Disallow: /coast/search",
		"/healthz":           "ok",
		"/metrics":           "harvest_documents 11",
		"/oai?verb=Identify": "<baseURL>https://example.edu/coast/oai</baseURL>",
	} {
		AssertContains(t, getBody(server, requestURI), expected)
	}
	AssertEqual(t, "Location", getResponse(server, "/coast").Header().Get("Location"), "/coast/")
}
