package extract

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"harvest/internal/textutil"
	"harvest/metadata"
)

// The maximum length of a title, and of a heading or a first line that is used as the title.
const (
	maxTitleBytes        = 1000
	maxHeadingTitleBytes = 200
	maxLineTitleBytes    = 120
)

// selectTitle returns the first usable one of: a title statement, the title element, the first heading,
// the first line of text, and the file name.
func selectTitle(document *metadata.Document, hints pageHints) string {
	for _, statement := range document.GetPreferredStatements(metadata.Title) {
		if isUsableTitle(statement, hints) {
			return statement.Value
		}
	}
	if !metadata.IsPlaceholderTitle(hints.title) {
		return hints.title
	}
	firstLine, _, _ := strings.Cut(document.Text, "\n")
	return cmp.Or(
		truncateText(hints.firstHeading, maxHeadingTitleBytes),
		truncateText(firstLine, maxLineTitleBytes),
		hints.title,
		getFileName(document.URL),
	)
}

func isUsableTitle(statement metadata.Statement, hints pageHints) bool {
	title := statement.Value
	if statement.Term != "title" || metadata.IsPlaceholderTitle(title) {
		return false
	}
	if statement.DC || statement.Source.IsBibliographic() || metadata.IsPlaceholderTitle(hints.title) {
		return true
	}
	// A title for social media may be that of the whole site. It is used only if it equals the first heading
	// or is the greater part of the title element, whose remainder is then the site name.
	isMostOfTitleElement := strings.Contains(hints.title, title) && 2*len(title) > len(hints.title)
	return title != hints.siteName && (title == hints.firstHeading || isMostOfTitleElement)
}

// getFileName returns the last path segment of documentURL, percent-decoded.
func getFileName(documentURL string) string {
	urlWithoutQuery, _, _ := strings.Cut(documentURL, "?")
	fileName, _ := url.PathUnescape(path.Base(urlWithoutQuery)) // "" if the encoding is invalid
	return textutil.NormalizeWhitespace(strings.Trim(fileName, "."))
}

// truncateText truncates text to maxBytes, at a word boundary if there is one nearby, and appends an ellipsis.
func truncateText(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	length := maxBytes
	if spaceIndex := strings.LastIndexByte(text[:maxBytes], ' '); spaceIndex > maxBytes/2 {
		length = spaceIndex
	}
	return strings.ToValidUTF8(text[:length], "") + "…"
}
