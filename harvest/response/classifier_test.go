package response_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/internal/model"
	. "harvest/internal/testutil"
)

const maxPageBytes = 1 << 20

// classifyResponse classifies an HTML response for /page. headers are names and values in turn.
func classifyResponse(t *testing.T, statusCode int, body string, headers ...string) response.Classification {
	header := http.Header{"Content-Type": {"text/html"}}
	for pair := range slices.Chunk(headers, 2) {
		header.Set(pair[0], pair[1])
	}
	classifier := response.NewClassifier(response.Options{MaxPageBytes: maxPageBytes})
	defer classifier.Close()
	httpResponse := &fetch.Response{StatusCode: statusCode, Header: header, Body: []byte(body)}
	return classifier.ClassifyResponse(t.Context(), origin+"/page", httpResponse)
}

func TestClassifyResponse_ClassifiesStatus(t *testing.T) {
	for _, testCase := range []struct {
		statusCode        int
		expectedOutcome   model.Outcome
		expectedCode      model.ReasonCode
		expectedTransient bool
	}{
		{204, model.OutcomeError, model.ReasonHTTPStatus, false},
		{302, model.OutcomeError, model.ReasonInvalidRedirect, false},
		{400, model.OutcomeError, model.ReasonHTTPStatus, false},
		{401, model.OutcomeBlocked, model.ReasonAccessDenied, false},
		{403, model.OutcomeBlocked, model.ReasonAccessDenied, false},
		{404, model.OutcomeGone, model.ReasonHTTPStatus, false},
		{410, model.OutcomeGone, model.ReasonHTTPStatus, false},
		{429, model.OutcomeError, model.ReasonHTTPStatus, true},
		{451, model.OutcomeBlocked, model.ReasonAccessDenied, false},
		{503, model.OutcomeError, model.ReasonHTTPStatus, true},
	} {
		status := fetch.FormatStatus(testCase.statusCode)
		actual := classifyResponse(t, testCase.statusCode, BuildHTML("Error"))
		AssertEqual(t, "outcome of "+status, actual.Outcome, testCase.expectedOutcome)
		AssertEqual(t, "reason of "+status, actual.Reason, model.NewReason(testCase.expectedCode, status))
		AssertEqual(t, "transience of "+status, actual.Transient, testCase.expectedTransient)
	}
}

func TestClassifyResponse_ResolvesRedirects(t *testing.T) {
	for _, testCase := range []struct {
		name              string
		actual            response.Classification
		expectedTemporary bool
	}{
		{"301", classifyResponse(t, 301, "", "Location", "/new"), false},
		{"302", classifyResponse(t, 302, "", "Location", "new"), true},
		{"308", classifyResponse(t, 308, "", "Location", origin+"/new"), false},
		{"meta refresh", classifyResponse(t, 200, `<meta http-equiv="refresh" content="0; url=/new">`), true},
	} {
		AssertEqual(t, "outcome of "+testCase.name, testCase.actual.Outcome, model.OutcomeRedirect)
		AssertEqual(t, "target of "+testCase.name, testCase.actual.RedirectURL, origin+"/new")
		AssertEqual(t, testCase.name+" is temporary", testCase.actual.IsTemporaryRedirect, testCase.expectedTemporary)
	}
}

func TestClassifyResponse_ClassifiesBody(t *testing.T) {
	const challenge = "<title>Just a moment...</title>"
	page := BuildHTML("Voles", "<p>Field notes</p>")
	for name, testCase := range map[string]struct {
		actual          response.Classification
		expectedOutcome model.Outcome
		expectedReason  model.Reason
	}{
		"page": {classifyResponse(t, 200, page), model.OutcomeIndexed, model.Reason{}},
		"plain text": {
			classifyResponse(t, 203, "Notes", "Content-Type", "text/plain"), model.OutcomeIndexed, model.Reason{},
		},
		"empty body": {classifyResponse(t, 200, ""), model.OutcomeError, model.NewReason(model.ReasonEmptyBody)},
		"large body": {
			classifyResponse(t, 200, strings.Repeat("x", maxPageBytes+1)),
			model.OutcomeTooLarge, model.NewReason(model.ReasonBodyTooLarge, "1"),
		},
		"image": {
			classifyResponse(t, 200, "", "Content-Type", "Image/PNG; a=b"),
			model.OutcomeUnsupportedType, model.NewReason(model.ReasonUnsupportedMediaType, "image/png"),
		},
		"no media type": {
			classifyResponse(t, 200, "\x00\x01", "Content-Type", ""),
			model.OutcomeUnsupportedType, model.NewReason(model.ReasonUnrecognizedContent),
		},
		"noindex header": {
			classifyResponse(t, 200, page, "X-Robots-Tag", "noindex"),
			model.OutcomeNoIndex, model.NewReason(model.ReasonNoIndexTags, "noindex"),
		},
		"scripts only": {
			classifyResponse(t, 200, `<script src="app.js"></script><p>Loading…</p>`),
			model.OutcomeNeedsJavaScript, model.NewReason(model.ReasonScriptOnlyPage),
		},
		"challenge with 200": {
			classifyResponse(t, 200, challenge), model.OutcomeBlocked, model.NewReason(model.ReasonBotChallenge),
		},
		"challenge with 503": {
			classifyResponse(t, 503, challenge), model.OutcomeBlocked, model.NewReason(model.ReasonBotChallenge),
		},
		"challenge header": {
			classifyResponse(t, 200, page, "Cf-Mitigated", "challenge"),
			model.OutcomeBlocked, model.NewReason(model.ReasonBotChallenge),
		},
		"article with a challenge title": {
			classifyResponse(t, 200, challenge+strings.Repeat("A long essay. ", 300)),
			model.OutcomeIndexed, model.Reason{},
		},
	} {
		AssertEqual(t, "outcome of "+name, testCase.actual.Outcome, testCase.expectedOutcome)
		AssertEqual(t, "reason of "+name, testCase.actual.Reason, testCase.expectedReason)
	}
}

func TestGetBodyLimit_DependsOnSizeClass(t *testing.T) {
	classifier := response.NewClassifier(response.Options{MaxPageBytes: 10, MaxFileBytes: 20})
	defer classifier.Close()
	for mediaType, expected := range map[string]int64{
		"text/html": 10, "text/plain": 10, "application/pdf": 20, "application/octet-stream": 20, "image/png": 0,
	} {
		header := http.Header{"Content-Type": {mediaType}}
		AssertEqual(t, mediaType, classifier.GetBodyLimit(origin+"/download", header), expected)
	}
}

func TestClassifyResponse_RefusesTooManyDifferentWords(t *testing.T) {
	classifier := response.NewClassifier(response.Options{})
	defer classifier.Close()
	for vocabularySize, expected := range map[int]model.Outcome{1000: model.OutcomeIndexed, 1e6: model.OutcomeTooLarge} {
		var body []byte
		for i := range 600_000 {
			body = fmt.Appendf(body, "w%d ", i%vocabularySize)
		}
		httpResponse := &fetch.Response{
			StatusCode: 200,
			Header:     http.Header{"Content-Type": {"text/plain"}},
			Body:       body,
		}
		AssertEqual(t, "outcome", classifier.ClassifyResponse(t.Context(), origin+"/", httpResponse).Outcome, expected)
	}
}
