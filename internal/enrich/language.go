package enrich

import (
	"cmp"

	"harvest/internal/language"
	"harvest/internal/model"
)

const (
	// minLanguagePages is the number of pages in one language that makes it a prior.
	minLanguagePages = 4
	// minLanguageShare is the share of the pages with a known language that the prevailing language exceeds.
	minLanguageShare = 0.6
)

// findPrevailingLanguage returns the language of most of pages, or "".
func findPrevailingLanguage(pages []*SamplePage) string {
	pageCounts := map[string]int{}
	knownCount := 0
	for _, page := range pages {
		if page.language != "" {
			pageCounts[page.language]++
			knownCount++
		}
	}
	for code, pageCount := range pageCounts {
		// A few misdetected pages among many without a language are no evidence.
		isSupported := pageCount >= minLanguagePages && 4*pageCount >= len(pages)
		if isSupported && float64(pageCount) > minLanguageShare*float64(knownCount) {
			return code
		}
	}
	return ""
}

// DoubtsLanguage reports whether the page of summary declares no language, and was not detected to have that of s.
func (s Site) DoubtsLanguage(summary *model.SourceSummary) bool {
	return summary.IsLanguageUndeclared && s.language != "" && s.language != summary.DetectedLanguage
}

// ConfirmLanguage returns the language of s, unless text is clearly in another. detected is the language that
// extraction detected. The result is "" only if detected is.
func (s Site) ConfirmLanguage(text, detected string) string {
	return cmp.Or(language.Confirm(text, detected, s.language), detected)
}
