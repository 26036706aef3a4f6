package response

import (
	"path"
	"regexp"
	"strings"

	"harvest/extract"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

var notFoundTitlePattern = regexp.MustCompile(
	`(?i)\b404\b|not found|nicht gefunden|introuvable|non trouv|no encontrad|non trovat|niet gevonden|hittades inte`)

// A Soft404Signature is a site's response to a URL that cannot exist: a page or a redirect.
// The zero value matches nothing.
type Soft404Signature struct {
	page *extract.Page
	// redirectURL has no query.
	redirectURL string
}

// NewSoft404Signature returns the signature for the response to probeURL, which must not exist on its site.
func NewSoft404Signature(probeURL string, classification Classification) Soft404Signature {
	if classification.Outcome != model.OutcomeRedirect {
		return Soft404Signature{page: classification.Page}
	}
	redirectURL := stripQuery(classification.RedirectURL)
	probeName := strings.TrimSuffix(path.Base(probeURL), path.Ext(probeURL))
	if strings.Contains(redirectURL, probeName) {
		// A redirect that keeps the path, such as one to https or to another host, is not specific to missing pages.
		return Soft404Signature{}
	}
	return Soft404Signature{redirectURL: redirectURL}
}

// Matches reports whether classification is the site's response for a missing page.
func (s Soft404Signature) Matches(classification Classification) bool {
	if classification.Outcome == model.OutcomeRedirect {
		return s.redirectURL != "" && s.redirectURL == stripQuery(classification.RedirectURL)
	}
	return s.page != nil && classification.Page != nil && isSameErrorPage(classification.Page, s.page)
}

func isSameErrorPage(page, probePage *extract.Page) bool {
	if len(page.Statements) != len(probePage.Statements) {
		return false
	}
	if page.Title == probePage.Title && notFoundTitlePattern.MatchString(page.Title) {
		return true // the text may vary, with suggestions or news
	}
	if page.Text == "" && len(page.Frames) == 0 {
		return false // a page of images has nothing to compare
	}
	// An error page may quote its URL several times.
	maxLengthDifference := 4*(len(page.URL)+len(probePage.URL)) + 64
	lengthDifference := len(page.Text) - len(probePage.Text)
	if max(lengthDifference, -lengthDifference) > maxLengthDifference {
		return false
	}
	urlWords := append(splitURLWords(page.URL), splitURLWords(probePage.URL)...)
	return hashContent(page, urlWords) == hashContent(probePage, urlWords)
}

func stripQuery(url string) string {
	url, _, _ = strings.Cut(url, "?")
	return url
}

// IsDirectoryIndex reports whether url is the index page of its directory, such as /maps/ or /maps/index.html.
func IsDirectoryIndex(url string) bool {
	_, fileName := path.Split(strings.ToLower(urlutil.GetRequestURI(url)))
	stem := strings.TrimSuffix(fileName, path.Ext(fileName))
	return !strings.Contains(url, "?") && (stem == "" || stem == "index" || stem == "default")
}
