package resolve

import (
	"slices"
	"strings"
	"unicode"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// mayDescribePage reports whether record, which names the page of node, may be merged into it. A repository is
// trusted on its own domain. Elsewhere the two must share an identifier, or half the words of the shorter title.
func mayDescribePage(record *model.NodeSource, node *model.Node) bool {
	page := &node.GetPage().Summary
	repositoryURL := "http://" + record.RepositorySite + "/"
	if record.RepositorySite == "" ||
		urlutil.GetRegistrableDomain(repositoryURL) == urlutil.GetRegistrableDomain(node.URL) {
		return true
	}
	isShared := func(identifier string) bool { return slices.Contains(page.Identifiers, identifier) }
	if slices.ContainsFunc(record.Summary.Identifiers, isShared) || metadata.IsPlaceholderTitle(page.Title) {
		return true
	}
	pageWords := listTitleWords(page.Title)
	recordWords := listTitleWords(record.Summary.Title)
	sharedCount := 0
	for _, word := range recordWords {
		if _, isShared := slices.BinarySearch(pageWords, word); isShared {
			sharedCount++
		}
	}
	return 2*sharedCount >= min(len(pageWords), len(recordWords))
}

// listTitleWords returns the distinct words of title, in lower case and sorted.
func listTitleWords(title string) []string {
	isSeparator := func(character rune) bool { return !unicode.IsLetter(character) && !unicode.IsDigit(character) }
	words := strings.FieldsFunc(strings.ToLower(title), isSeparator)
	slices.Sort(words)
	return slices.Compact(words)
}
