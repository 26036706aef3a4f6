package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"harvest/internal/store"
	. "harvest/internal/testutil"
	"harvest/metadata"
	"harvest/web"
)

func TestServer_RejectsInvalidRequests(t *testing.T) {
	server := newServer(t, web.Options{}, buildSampleDocuments()...)
	for _, testCase := range []struct {
		requestURI     string
		expectedStatus int
		expectedText   string
	}{
		{"/nothing", 404, "<p>There is no page"},
		{"/api", 404, "<p>There is no page"},
		{"/api/nothing", 404, `{"error":"There is no page`},
		{"/record?url=%00%ff", 404, "not in the index"},
		{"/collections?id=x", 404, "no such collection"},
		{"/browse?by=x", 404, "browse by subject"},
		{"/coverage/pages?list=x", 404, "no such list"},
		{"/static/layout.html", 404, "no such file"},
		{"/static/messages.tmpl", 404, "no such file"},
		{"/api/search?q=a&n=x", 400, `{"error":"n must be a whole number from 1 to 10,000,000."}`},
		{"/api/search?q=a&n=1001", 400, `{"error":"We cannot search: groups per page`},
		{"/search?q=a&sort=<x>", 400, "&lt;x&gt;"},
		{"/browse?page=0", 400, "page must be"},
		{"/search?q=" + strings.Repeat("a+", 5000), 400, "We cannot search"},
		{"/search?q=" + strings.Repeat("a", 40_000), 414, "too long"},
	} {
		response := getResponse(server, testCase.requestURI)
		AssertEqual(t, fmt.Sprintf("%.40s", testCase.requestURI), response.Code, testCase.expectedStatus)
		AssertContains(t, response.Body.String(), testCase.expectedText)
	}
}

// A failingCatalog returns err from GetDocument, and delegates the other methods.
type failingCatalog struct {
	web.Catalog
	err error
}

func (c failingCatalog) GetDocument(context.Context, string) (*metadata.Document, error) {
	return nil, c.err
}

func TestServer_HidesCatalogErrors(t *testing.T) {
	cause := errors.New("private detail")
	for _, testCase := range []struct {
		err                error
		expectedStatus     int
		expectedRetryAfter string
		expectedText       string
	}{
		{&store.Error{Err: cause, Transient: true}, http.StatusServiceUnavailable, "5", "temporarily unavailable"},
		{cause, http.StatusInternalServerError, "", "internal error"},
	} {
		options := addBackends(t, web.Options{})
		options.Catalog = failingCatalog{Catalog: options.Catalog, err: testCase.err}
		server, err := web.NewServer(t.Context(), options)
		RequireNoError(t, err)
		response := getResponse(server, "/record?url="+origin)
		AssertEqual(t, "status", response.Code, testCase.expectedStatus)
		AssertEqual(t, "Retry-After", response.Header().Get("Retry-After"), testCase.expectedRetryAfter)
		AssertContains(t, response.Body.String(), testCase.expectedText)
		AssertEqual(t, "body contains the cause", strings.Contains(response.Body.String(), cause.Error()), false)
	}
}
