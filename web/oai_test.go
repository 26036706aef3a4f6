package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "harvest/internal/testutil"
	"harvest/web"
)

func TestOAI_AdminEmailMatchesSchema(t *testing.T) {
	for _, testCase := range []struct{ contact, baseURL, expected string }{
		{"desk@example.edu", origin, "desk@example.edu"},
		{"mailto:desk@example.edu?subject=Harvest", origin, "desk@example.edu"},
		{"Map Room <desk@example.edu>", origin, "desk@example.edu"},
		{"https://social.example.org/@desk", origin, "webmaster@library.example.edu"},
		{"", "http://localhost:8080", "webmaster@example.invalid"},
	} {
		server := newServer(t, web.Options{Contact: testCase.contact, BaseURL: testCase.baseURL})
		AssertContains(t, getBody(server, "/oai?verb=Identify"), "<adminEmail>"+testCase.expected+"</adminEmail>")
	}
}

func TestOAI_LimitsPostBody(t *testing.T) {
	server := newServer(t, web.Options{})
	for body, expected := range map[string]string{
		"verb=Identify": "<Identify>",
		"verb=Identify" + strings.Repeat("&", 40_000): `code="badVerb"`,
	} {
		request := httptest.NewRequest(http.MethodPost, "/oai", strings.NewReader(body))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response := httptest.NewRecorder()
		server.ServeHTTP(response, request)
		AssertContains(t, response.Body.String(), expected)
	}
}
