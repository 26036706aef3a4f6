package highlight_test

import (
	"strings"
	"testing"

	"harvest/index"
	"harvest/index/highlight"
	"harvest/index/query"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func newHighlighter(t *testing.T, queryText string) *highlight.Highlighter {
	tree, err := query.Parse(queryText)
	RequireNoError(t, err)
	return highlight.NewHighlighter(tree, map[string][]string{"map": {"maps"}})
}

func TestFindMarks(t *testing.T) {
	for _, testCase := range []struct{ name, query, text, expected string }{
		{"stem variant", "map", "Old Maps", "Old [Maps]"},
		{"diacritics", "malmo", "in Malmö.", "in [Malmö]."},
		{"prefix", "geo*", "geology, ageo", "[geology], ageo"},
		{"stop word", "the map", "the map", "the [map]"},
		{"only stop words", "the who", "The Who", "[The] [Who]"},
		{"stop word in a phrase", `"the map"`, "the map", "[the] [map]"},
		{"excluded word", "map -old", "old map", "old [map]"},
		{"overlapping bigrams", "図書館", "国会図書館の", "国会[図書館]の"},
	} {
		var actual strings.Builder
		marks := newHighlighter(t, testCase.query).FindMarks(testCase.text)
		for _, segment := range index.SplitAtMarks(testCase.text, marks) {
			if segment.Marked {
				segment.Text = "[" + segment.Text + "]"
			}
			actual.WriteString(segment.Text)
		}
		AssertEqual(t, testCase.name, actual.String(), testCase.expected)
	}
}

func TestBuildSnippet(t *testing.T) {
	filler := strings.Repeat("Filler comes first. ", 20)
	description := []metadata.Statement{{Element: metadata.Description, Value: "An old map"}}
	for _, testCase := range []struct {
		name     string
		document metadata.Document
		expected string
	}{
		{"passage with most words", metadata.Document{Text: "A map. " + filler + "One old map."}, "One old map."},
		{"description first", metadata.Document{Statements: description, Text: "old map"}, "An old map"},
		{"no repeated title", metadata.Document{Title: "Map", Text: "Map\nOf the coast"}, "Of the coast"},
		{"max-snippet", metadata.Document{Text: "Örebro map", MaxSnippet: new(3)}, "Öre"},
		{"nosnippet", metadata.Document{Text: "old map", MaxSnippet: new(0)}, ""},
	} {
		AssertEqual(t, testCase.name, newHighlighter(t, "old map").BuildSnippet(&testCase.document), testCase.expected)
	}
}
