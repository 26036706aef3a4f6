package response_test

import (
	"testing"

	"harvest/harvest/response"
	"harvest/internal/model"
	. "harvest/internal/testutil"
)

func TestSoft404Signature_MatchesErrorResponses(t *testing.T) {
	newPage := func(path, title, text string) response.Classification {
		return response.Classification{Outcome: model.OutcomeIndexed, Page: parsePage(path, title, text)}
	}
	newRedirect := func(url string) response.Classification {
		return response.Classification{Outcome: model.OutcomeRedirect, RedirectURL: url}
	}
	errorPage := newPage("/probe.html", "Library", "We have no /probe.html (request 17)")
	for _, testCase := range []struct {
		name             string
		probe, candidate response.Classification
		expected         bool
	}{
		{"page that quotes its URL", errorPage, newPage("/maps", "Library", "We have no /maps (request 942)"), true},
		{"other text", errorPage, newPage("/maps", "Library", "We have a sea chart"), false},
		{"not-found title", newPage("/probe.html", "Not Found", "News"), newPage("/a", "Not Found", "Tips"), true},
		{"no text", newPage("/probe.html", "Library", ""), newPage("/a", "Library", ""), false},
		{"real 404", response.Classification{Outcome: model.OutcomeGone}, errorPage, false},
		{"same redirect", newRedirect(origin + "/error?from=probe"), newRedirect(origin + "/error?from=a"), true},
		{"other redirect", newRedirect(origin + "/error"), newRedirect(origin + "/new"), false},
		{"redirect with the path", newRedirect(origin + "/en/probe"), newRedirect(origin + "/en/probe"), false},
	} {
		signature := response.NewSoft404Signature(origin+"/probe.html", testCase.probe)
		AssertEqual(t, testCase.name, signature.Matches(testCase.candidate), testCase.expected)
	}
}

func TestIsDirectoryIndex_RecognizesIndexNames(t *testing.T) {
	for path, expected := range map[string]bool{
		"/": true, "/maps/": true, "/maps/index.php": true, "/Default.aspx": true, "/maps": false, "/?page=2": false,
	} {
		AssertEqual(t, path, response.IsDirectoryIndex(origin+path), expected)
	}
}
