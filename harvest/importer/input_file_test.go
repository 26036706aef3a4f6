package importer

import (
	"testing"

	"harvest/internal/testutil"
)

func TestBuildURL_JoinsBaseURLAndPath(t *testing.T) {
	const origin = "http://example.org"
	for _, testCase := range []struct {
		file               inputFile
		basePath, expected string
	}{
		{inputFile{path: "saved/a.html"}, "/item", "/item"},
		{inputFile{path: "saved/a.html"}, "/docs/", "/docs/a.html"},
		{inputFile{relativePath: "maps/a b.html"}, "/docs", "/docs/maps/a%20b.html"},
		{inputFile{relativePath: "a.html"}, "/docs/index.html", "/docs/a.html"},
		{inputFile{relativePath: "view.php?id=1"}, "/", "/view.php?id=1"},
	} {
		actual := testCase.file.buildURL(origin+testCase.basePath, true)
		testutil.AssertEqual(t, "URL below "+testCase.basePath, actual, origin+testCase.expected)
	}
}
