package robots_test

import (
	"fmt"

	"harvest/harvest/robots"
)

func ExampleParse() {
	file := robots.Parse([]byte("User-agent: *\nCrawl-delay: 2\nDisallow: /drafts/\n"), "harvestbot")
	verdict := file.Check("https://example.org/drafts/letter.html")
	fmt.Println(verdict.Allowed, verdict.Line, verdict.Rule, file.Delay)
	// Output: false 3 Disallow: /drafts/ 2s
}

func ExampleFile_CheckStrict() {
	file := robots.Parse([]byte("User-agent: *\nDisalow: /drafts/\n"), "harvestbot")
	fmt.Println(file.Check("/drafts/").Allowed, file.CheckStrict("/drafts/").Allowed)
	// Output: false true
}

func ExampleWarnings() {
	for _, warning := range robots.Warnings([]byte("User-agent: *\nDisallow /drafts/\n"), "harvestbot", "") {
		fmt.Printf("line %d: %s\n", warning.Line, warning.Message)
	}
	// Output: line 2: the colon is missing, and was supplied; write "Disallow: /drafts/"
}

func ExamplePattern() {
	pattern := robots.NewPattern("/*.pdf$")
	fmt.Println(pattern.Match("https://example.org/theses/1.pdf"), pattern.Match("/theses/1.pdf?page=2"))
	// Output: true false
}

func ExampleReadTags() {
	metaContents := []string{"max-snippet:80"}
	headerValues := []string{"otherbot: noindex", "harvestbot: nofollow"}
	tags := robots.ReadTags("harvestbot", metaContents, headerValues)
	fmt.Println(tags.NoIndex, tags.NoFollow, *tags.MaxSnippet)
	// Output: false true 80
}
