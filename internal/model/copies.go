package model

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

// The similarity of two texts must exceed one of these thresholds, depending on the other evidence for a copy.
const (
	// strictSimilarityThreshold applies where a canonical URL is absent or often wrong. Many sites name their home
	// page on every page, or the first page of a series, and short pages in a long template are similar.
	strictSimilarityThreshold    = 0.97
	canonicalSimilarityThreshold = 0.85
	// queryVariantSimilarityThreshold leaves room for a sidebar or an embedded list that a parameter changes.
	queryVariantSimilarityThreshold = 0.4
)

// A SummarizedPage is the URL of a page or file with the summary of its source.
type SummarizedPage struct {
	URL     string
	Summary *SourceSummary
}

// IsCopy reports whether page is the same document as original: an exact or nearly exact copy on the same site, or a
// variant that names original, or original's canonical URL, as canonical. A canonical URL alone is not sufficient.
// Of the summaries it reads only Title, Fingerprint, MinHash, CanonicalURL and LeadHash.
func IsCopy(page, original SummarizedPage) bool {
	isSameSite := urlutil.GetSite(page.URL) == urlutil.GetSite(original.URL)
	if isSameSite && page.Summary.Fingerprint != 0 && page.Summary.Fingerprint == original.Summary.Fingerprint {
		return true
	}
	similarity := page.Summary.MinHash.EstimateSimilarity(original.Summary.MinHash)
	isNearlyExact := page.Summary.Title == original.Summary.Title && similarity > strictSimilarityThreshold
	canonicalURL := page.Summary.CanonicalURL
	switch {
	case canonicalURL == "" || canonicalURL != original.URL && canonicalURL != original.Summary.CanonicalURL:
		return isSameSite && isNearlyExact
	case IsHomePage(canonicalURL), haveOtherContent(page.Summary, original.Summary),
		selectsContent(page.URL, canonicalURL), selectsContent(original.URL, canonicalURL):
		return isNearlyExact
	case areQueryVariants(page, original):
		return similarity > queryVariantSimilarityThreshold
	default:
		return similarity > canonicalSimilarityThreshold && areTitlesNested(page.Summary.Title, original.Summary.Title)
	}
}

// haveOtherContent reports whether two pages share their title but not the start of their content,
// as the parts of one article do.
func haveOtherContent(page, original *SourceSummary) bool {
	return page.Title == original.Title && page.LeadHash != original.LeadHash && page.LeadHash != 0 &&
		original.LeadHash != 0
}

// areTitlesNested reports whether one title is the other with an addition that has no number, unlike " - Page 2".
func areTitlesNested(title, otherTitle string) bool {
	if len(title) < len(otherTitle) {
		title, otherTitle = otherTitle, title
	}
	prefix, suffix, isNested := strings.Cut(title, otherTitle)
	return isNested && !strings.ContainsAny(prefix+suffix, "0123456789")
}

// IsHomePage reports whether pageURL is the root of its site, or the index file there.
func IsHomePage(pageURL string) bool {
	pathWithoutExtension := strings.TrimSuffix(urlutil.GetRequestURI(pageURL), path.Ext(pageURL))
	return pathWithoutExtension == "/" || pathWithoutExtension == "/index" || pathWithoutExtension == "/default"
}

// areQueryVariants reports whether page and original have the same path, title and start of their content.
func areQueryVariants(page, original SummarizedPage) bool {
	return removeQuery(page.URL) == removeQuery(original.URL) && !isBareScript(page.Summary.CanonicalURL) &&
		page.Summary.Title == original.Summary.Title &&
		page.Summary.LeadHash != 0 && page.Summary.LeadHash == original.Summary.LeadHash
}

func removeQuery(pageURL string) string {
	urlWithoutQuery, _, _ := strings.Cut(pageURL, "?")
	return urlWithoutQuery
}

// isBareScript reports whether pageURL names a script without the parameters that select what it shows.
func isBareScript(pageURL string) bool {
	return slices.Contains([]string{".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi", ".pl", ".do"}, path.Ext(pageURL))
}

// selectsContent reports whether pageURL adds a page number or a record identifier to canonicalURL.
func selectsContent(pageURL, canonicalURL string) bool {
	pagePath, pageQuery, _ := strings.Cut(pageURL, "?")
	canonicalPath, canonicalQuery, _ := strings.Cut(canonicalURL, "?")
	if pagePath != canonicalPath && isNumberedPage(pagePath, canonicalPath) {
		return true
	}
	pageParameters, _ := url.ParseQuery(pageQuery) // the valid parameters are returned with an error too
	canonicalParameters, _ := url.ParseQuery(canonicalQuery)
	for name, values := range pageParameters {
		if isContentParameter(name) && !slices.Equal(values, canonicalParameters[name]) {
			return true
		}
	}
	return false
}

// isNumberedPage reports whether pagePath is firstPath with a suffix that ends in a number, as in "/page/2/".
func isNumberedPage(pagePath, firstPath string) bool {
	getStem := func(urlPath string) string {
		return strings.TrimSuffix(strings.TrimSuffix(urlPath, path.Ext(urlPath)), "/")
	}
	suffix, hasPrefix := strings.CutPrefix(getStem(pagePath), strings.TrimSuffix(getStem(firstPath), "/index"))
	return hasPrefix && strings.TrimRight(suffix, "0123456789") != suffix
}

// isContentParameter reports whether a query parameter conventionally selects the main content of a page.
func isContentParameter(name string) bool {
	switch strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name)) {
	case "page", "paged", "p", "pg", "pageno", "pagenum", "pagenumber", "pageindex", "currentpage", "seite", "pagina",
		"start", "limitstart", "offset", "from", "skip", "cursor", "after", "before", "letter",
		"part", "chapter", "section", "id", "item", "itemid", "record", "pageid", "article", "doc", "lang", "language":
		return true
	}
	return false
}

// leadBytes is the length of the text after a page's heading that [SourceSummary.LeadHash] covers.
const leadBytes = 100

// computeLeadHash hashes the text that follows the heading of a page or, without a heading, its longest block.
func computeLeadHash(title, text string) uint32 {
	var lead string
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		block := strings.TrimSuffix(line, "\n")
		if IsHeading(block, title) && offset < len(text) {
			lead = text[offset:min(len(text), offset+leadBytes)]
			break
		}
		if len(block) > len(lead) {
			lead = block
		}
	}
	if lead == "" {
		return 0
	}
	return uint32(MixHash(0, lead)) | 1
}

// IsHeading reports whether block, a line of a page's text, is the page's title with or without a suffix.
func IsHeading(block, title string) bool {
	suffix, hasPrefix := strings.CutPrefix(title, strings.TrimRight(block, "¶# "))
	if !hasPrefix || len(suffix) == len(title) {
		return false
	}
	hasSuffixSeparator := func(separator string) bool { return strings.HasPrefix(suffix, separator) }
	return suffix == "" || slices.ContainsFunc(ListTitleSeparators(), hasSuffixSeparator)
}

// ListTitleSeparators returns the strings that separate the name of a page from the name of its site in a title.
func ListTitleSeparators() []string {
	return []string{" - ", " | ", " — ", " – ", " · ", " • ", " :: ", " » ", " « ", " / ", " -- ", " : ", "｜"}
}
