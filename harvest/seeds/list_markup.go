package seeds

import "regexp"

var (
	// listMarkerPattern matches email quoting, a bullet or an item number at the start of a line.
	listMarkerPattern = regexp.MustCompile(`^(?:>\s*)*(?:[-*•·–]\s+|\d+[.)]\s+)?`)
	// bracketedURLPattern matches a URL in angle brackets or parentheses, as in plain-text email.
	bracketedURLPattern = regexp.MustCompile(`^<(https?://[^<>\s]+)>[.,;]?|^\((https?://\S+)\)[.,;]?`)
	// labeledHostPattern matches a colon before a host name without a scheme. Such a line is not a header row.
	labeledHostPattern = regexp.MustCompile(`:\s+[\w-]+(\.[\w-]+)*\.\pL{2,}$`)
)

// stripListMarkup removes the markers and brackets that surround a URL in an email or Markdown list.
// It keeps any words, which may say not to harvest the URL, so that [ParseLine] rejects them.
func stripListMarkup(cell string) string {
	cell = listMarkerPattern.ReplaceAllString(cell, "")
	return bracketedURLPattern.ReplaceAllString(cell, "$1$2")
}
