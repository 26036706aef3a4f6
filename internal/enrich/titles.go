package enrich

import (
	"slices"
	"strings"

	"harvest/internal/model"
)

// minAffixPages is the number of titles that must share a suffix or a prefix.
const minAffixPages = 3

// findTitleAffixes returns the suffixes that more than a third of the titles of pages share or, if there are none,
// the longest prefix that more than half share. Both include their separator. A third suffices for a suffix because
// a page that states its title in metadata has none.
func findTitleAffixes(pages []*SamplePage) (prefix string, suffixes []string) {
	prefixCounts, suffixCounts := countTitleAffixes(pages)
	for suffix, pageCount := range suffixCounts {
		if pageCount >= minAffixPages && 3*pageCount > len(pages) {
			suffixes = append(suffixes, suffix)
		}
	}
	if len(suffixes) > 0 {
		slices.Sort(suffixes)
		return "", suffixes
	}
	for candidate, pageCount := range prefixCounts {
		if pageCount >= minAffixPages && 2*pageCount > len(pages) && len(candidate) > len(prefix) {
			prefix = candidate
		}
	}
	return prefix, nil
}

// countTitleAffixes counts the distinct titles that have each prefix and suffix.
func countTitleAffixes(pages []*SamplePage) (prefixCounts, suffixCounts map[string]int) {
	prefixCounts = map[string]int{}
	suffixCounts = map[string]int{}
	seenTitles := map[string]bool{}
	for _, page := range pages {
		if seenTitles[page.title] {
			continue
		}
		seenTitles[page.title] = true
		for _, separator := range model.ListTitleSeparators() {
			for _, offset := range findOffsets(page.title, separator) {
				prefixCounts[page.title[:offset+len(separator)]]++
				suffixCounts[page.title[offset:]]++
			}
		}
		if siteName, _, ok := strings.Cut(page.title, ": "); ok && !strings.HasSuffix(siteName, " ") {
			prefixCounts[siteName+": "]++
		}
	}
	return prefixCounts, suffixCounts
}

// findOffsets returns the offset of each occurrence of separator in title.
func findOffsets(title, separator string) []int {
	var offsets []int
	for start := 0; ; {
		index := strings.Index(title[start:], separator)
		if index < 0 {
			return offsets
		}
		offsets = append(offsets, start+index)
		start += index + len(separator)
	}
}

// TrimTitle returns title without the longest suffix or prefix of s that it has. The result is never empty.
func (s Site) TrimTitle(title string) string {
	shortest := title
	consider := func(candidate string) {
		if candidate != "" && len(candidate) < len(shortest) {
			shortest = candidate
		}
	}
	for _, directory := range s.directories {
		consider(strings.TrimPrefix(title, directory.TitlePrefix))
		for _, suffix := range directory.TitleSuffixes {
			consider(strings.TrimSuffix(title, suffix))
		}
	}
	return shortest
}

// matchesTitles reports whether more than a third of pages have a title suffix or prefix of s.
func (s Site) matchesTitles(pages []*SamplePage) bool {
	hasAffix := func(page *SamplePage) bool { return s.TrimTitle(page.title) != page.title }
	return 3*countPages(pages, hasAffix) > len(pages)
}

func countPages(pages []*SamplePage, matches func(*SamplePage) bool) int {
	pageCount := 0
	for _, page := range pages {
		if matches(page) {
			pageCount++
		}
	}
	return pageCount
}
