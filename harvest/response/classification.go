package response

import (
	"errors"
	"net/http"
	"strings"

	"harvest/extract"
	"harvest/harvest/fetch"
	"harvest/internal/model"
)

// maxRefreshTextBytes is the text length below which a page with a meta refresh counts as a redirect.
const maxRefreshTextBytes = 300

// A Classification is the outcome of one response.
type Classification struct {
	Outcome model.Outcome
	// Reason is the cause of the outcome. It is zero for an indexed page and for a redirect.
	Reason model.Reason
	// RedirectURL is the target of a redirect.
	RedirectURL string
	// Page is set if the outcome is indexed, noindex or needs_javascript.
	Page *extract.Page
	// Transient is true for a failure that a retry may resolve.
	Transient bool
	// IsTemporaryRedirect is true for any redirect other than 301 and 308 (RFC 9110, section 15.4).
	IsTemporaryRedirect bool
}

func newClassification(outcome model.Outcome, code model.ReasonCode, args ...string) Classification {
	return Classification{Outcome: outcome, Reason: model.NewReason(code, args...)}
}

// classifyStatus classifies a response that is neither a page nor a valid redirect.
func classifyStatus(statusCode int) Classification {
	switch statusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusUnavailableForLegalReasons:
		return newClassification(model.OutcomeBlocked, model.ReasonAccessDenied, fetch.FormatStatus(statusCode))
	case http.StatusNotFound, http.StatusGone:
		return Classification{Outcome: model.OutcomeGone, Reason: fetch.NewStatusReason(statusCode)}
	}
	if statusCode/100 == 3 {
		return newClassification(model.OutcomeError, model.ReasonInvalidRedirect, fetch.FormatStatus(statusCode))
	}
	return Classification{
		Outcome:   model.OutcomeError,
		Reason:    fetch.NewStatusReason(statusCode),
		Transient: fetch.IsRetryableStatus(statusCode),
	}
}

func classifyUnsupportedType(mediaType string) Classification {
	if mediaType == "" {
		return newClassification(model.OutcomeUnsupportedType, model.ReasonUnrecognizedContent)
	}
	return newClassification(model.OutcomeUnsupportedType, model.ReasonUnsupportedMediaType, mediaType)
}

func classifyExtractionError(err error) Classification {
	outcome := model.OutcomeError
	switch {
	case errors.Is(err, extract.ErrUnsupported):
		outcome = model.OutcomeUnsupportedType
	case errors.Is(err, extract.ErrTooLarge):
		outcome = model.OutcomeTooLarge
	}
	return Classification{Outcome: outcome, Reason: model.GetErrorReason(err)}
}

func classifyPage(page *extract.Page, input extract.Input) Classification {
	switch {
	case isChallengePage(page):
		return NewChallengeClassification()
	case isRefreshRedirect(page):
		return Classification{Outcome: model.OutcomeRedirect, RedirectURL: page.RefreshURL, IsTemporaryRedirect: true}
	case !page.Index:
		reason := model.NewReason(model.ReasonNoIndexTags, strings.Join(page.RobotsTags, "; "))
		return Classification{Outcome: model.OutcomeNoIndex, Reason: reason, Page: page}
	case isScriptOnlyPage(page, input):
		reason := model.NewReason(model.ReasonScriptOnlyPage)
		return Classification{Outcome: model.OutcomeNeedsJavaScript, Reason: reason, Page: page}
	}
	return Classification{Outcome: model.OutcomeIndexed, Page: page}
}

// isRefreshRedirect reports whether page only forwards to another URL with a meta refresh.
func isRefreshRedirect(page *extract.Page) bool {
	return page.RefreshURL != "" && page.RefreshURL != page.URL && len(page.Text) < maxRefreshTextBytes && page.Follow
}
