package indextest

import (
	"strings"
	"testing"

	"harvest/extract"
	"harvest/index"
	"harvest/internal/search"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// BaseURL is the prefix of the URLs that [BuildPage] returns.
const BaseURL = "https://example.org/"

// BuildPage extracts the document at BaseURL + name from the concatenation of markup.
func BuildPage(name string, markup ...string) *metadata.Document {
	return &extract.HTML(extract.Input{
		URL:         BaseURL + name,
		ContentType: "text/html; charset=utf-8",
		Body:        []byte(strings.Join(markup, "")),
	}).Document
}

// SearchDocuments runs request, and fails the test on an error.
func SearchDocuments(tb testing.TB, service *search.Service, request index.Request) *index.Result {
	tb.Helper()
	result, err := service.SearchDocuments(tb.Context(), request)
	testutil.RequireNoError(tb, err)
	return result
}

// ListHitNames returns the URLs of the hits of result, in order and without [BaseURL].
func ListHitNames(result *index.Result) (names []string) {
	for _, group := range result.Groups {
		for _, hit := range group.Hits {
			names = append(names, strings.TrimPrefix(hit.URL, BaseURL))
		}
	}
	return names
}
