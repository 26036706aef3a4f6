package testutil

import (
	"fmt"
	"hash/fnv"
	"html"
	"io"
	"math/rand/v2"
	"strings"
)

// BuildHTML returns an HTML page with title, markup and filler text.
// The filler text depends on title, so that pages with different titles are not near-duplicates.
func BuildHTML(title string, markup ...string) string {
	return fmt.Sprintf(`<!doctype html><html lang="en"><title>%s</title>%s<p>%s</p>`,
		html.EscapeString(title), strings.Join(markup, " "), generateFillerText(title))
}

// generateFillerText returns pseudo-random words that are determined by seedText.
func generateFillerText(seedText string) string {
	const consonants, vowels = "bdgkmptvz", "aiou"
	const wordCount, syllablesPerWord = 40, 4
	hash := fnv.New64()
	_, _ = io.WriteString(hash, seedText) // writing to a hash never fails
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	var text strings.Builder
	for range wordCount {
		for range syllablesPerWord {
			text.WriteByte(consonants[random.IntN(len(consonants))])
			text.WriteByte(vowels[random.IntN(len(vowels))])
		}
		text.WriteByte(' ')
	}
	return text.String()
}

// BuildLinks returns an anchor element for each of urls.
func BuildLinks(urls ...string) string {
	var markup strings.Builder
	for _, url := range urls {
		fmt.Fprintf(&markup, `<a href="%s">more</a> `, html.EscapeString(url))
	}
	return markup.String()
}

// BuildMetaTag returns a meta element with the attributes name and content.
func BuildMetaTag(name, content string) string {
	return fmt.Sprintf(`<meta name="%s" content="%s">`, name, html.EscapeString(content))
}

// BuildLinkedPages returns the routes of a home page titled "Shelf" that links to pageCount pages: /p0, /p1 and so on.
// Each of those contains the word "badger", and declares the home page as its collection.
func BuildLinkedPages(pageCount int) Routes {
	routes := Routes{}
	paths := make([]string, pageCount)
	for i := range paths {
		paths[i] = fmt.Sprint("/p", i)
		routes[paths[i]] = ServePage(fmt.Sprint("Page ", i), BuildMetaTag("DCTERMS.isPartOf", "/"), "badger")
	}
	routes["/"] = ServePage("Shelf", BuildLinks(paths...))
	return routes
}
