package model

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"harvest/metadata"
)

// generateBlock returns a line of wordCount distinct words that begin with prefix.
func generateBlock(prefix string, wordCount int) string {
	words := make([]string, wordCount)
	for i := range words {
		words[i] = fmt.Sprint(prefix, i)
	}
	return strings.Join(words, " ")
}

func summarizePage(path, canonicalPath, title string, blocks ...string) SummarizedPage {
	const origin = "https://example.org"
	document := &metadata.Document{URL: origin + path, Title: title, Text: strings.Join(blocks, "\n")}
	if canonicalPath != "" {
		document.Canonical = origin + canonicalPath
	}
	summary := NewSourceSummary(document, xxhash.Sum64String(document.Text))
	return SummarizedPage{URL: document.URL, Summary: &summary}
}

func TestIsCopy_SeparatesVariantsFromOtherContent(t *testing.T) {
	body := generateBlock("body", 200)
	template := generateBlock("template", 900)
	newPost := func(path, canonicalPath string) SummarizedPage {
		return summarizePage(path, canonicalPath, "Post - Site", "Post", body, generateBlock(path, 60))
	}
	newShortPage := func(path, canonicalPath string) SummarizedPage {
		return summarizePage(path, canonicalPath, "Site", template, generateBlock(path, 50))
	}
	newPart := func(path string) SummarizedPage {
		return summarizePage(path, "/story", "Story", "Story", generateBlock(path, 60), body)
	}
	for _, testCase := range []struct {
		name           string
		page, original SummarizedPage
		expected       bool
	}{
		{"exact copy", summarizePage("/a", "", "A", body), summarizePage("/b", "", "A", body), true},
		{"near copy", summarizePage("/a", "", "A", template, "x"), summarizePage("/b", "", "A", template), true},
		{"no text", summarizePage("/a", "/b", "A"), summarizePage("/b", "", "A"), false},
		{"print view", summarizePage("/p", "/a", "Print: A", body, "x"), summarizePage("/a", "", "A", body), true},
		{"other list", newPost("/post/?query-3-page=2", "/post/"), newPost("/post/", "/post/"), true},
		{"plain permalink", newPost("/?p=7&query-3-page=2", "/?p=7"), newPost("/?p=7", ""), true},
		{"common canonical URL", newPost("/post/?tab=2", "/post/"), newPost("/post/?tab=1", "/post/"), true},
		{"no canonical URL", newPost("/post/?tab=2", ""), newPost("/post/", ""), false},
		{"paginated list with an introduction", newPost("/list?page=2", "/list"), newPost("/list", ""), false},
		{"part of an article", newPart("/story?teil=2"), newPart("/story"), false},
		{
			"short part in a long template",
			summarizePage("/a?teil=2", "/a", "A", template, "A", generateBlock("second", 40)),
			summarizePage("/a", "", "A", template, "A", generateBlock("first", 40)), false,
		},
		{"numbered title", summarizePage("/b", "/a", "A, 2", body, "x"), summarizePage("/a", "", "A", body), false},
		{"numbered path", newShortPage("/story/2/", "/story/"), newShortPage("/story/", ""), false},
		{"numbered file", newShortPage("/story-2.html", "/story.html"), newShortPage("/story.html", ""), false},
		{"home page as canonical", newShortPage("/?x=1", "/"), newShortPage("/", ""), false},
		{"record identifier", newShortPage("/show?id=1", "/show"), newShortPage("/show?id=2", "/show"), false},
		{"script", newPost("/show.php?n=1", "/show.php"), newPost("/show.php?n=2", "/show.php"), false},
	} {
		if actual := IsCopy(testCase.page, testCase.original); actual != testCase.expected {
			t.Errorf("%s: IsCopy = %t, expected %t", testCase.name, actual, testCase.expected)
		}
	}
}
