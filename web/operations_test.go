package web_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"harvest/internal/app"
	"harvest/internal/model"
	"harvest/internal/searchtest"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/web"
)

func TestMetrics_AreNotServedThroughProxy(t *testing.T) {
	server := newServer(t, web.Options{BaseURL: "https://search.example.org"})
	for name, testCase := range map[string]struct {
		modifyRequest  func(*http.Request)
		expectedStatus int
	}{
		"direct":          {func(*http.Request) {}, http.StatusOK},
		"X-Forwarded-For": {func(r *http.Request) { r.Header.Set("X-Forwarded-For", "192.0.2.1") }, http.StatusNotFound},
		"X-Real-IP":       {func(r *http.Request) { r.Header.Set("X-Real-IP", "192.0.2.1") }, http.StatusNotFound},
		"Forwarded":       {func(r *http.Request) { r.Header.Set("Forwarded", "for=192.0.2.1") }, http.StatusNotFound},
		"public host":     {func(r *http.Request) { r.Host = "search.example.org" }, http.StatusNotFound},
		"HTTP/1.0":        {func(r *http.Request) { r.ProtoMinor = 0 }, http.StatusNotFound},
	} {
		request := httptest.NewRequest(http.MethodGet, "/metrics", nil)
		testCase.modifyRequest(request)
		response := httptest.NewRecorder()
		server.ServeHTTP(response, request)
		AssertEqual(t, name, response.Code, testCase.expectedStatus)
	}
}

func TestStatusAndMetrics_ReportFailedRunAndUnavailableStore(t *testing.T) {
	testStore := storetest.NewStore(t, buildSampleDocuments()...)
	options := web.Options{Catalog: app.NewCatalog(testStore), Searcher: searchtest.NewService(t, testStore)}
	server, err := web.NewServer(t.Context(), options)
	RequireNoError(t, err)
	AssertContains(t, getBody(server, "/metrics"), "harvest_store_up 1", "harvest_last_run_failed 0")

	cause := model.NewReason(model.ReasonText, "private detail")
	RequireNoError(t, testStore.Update(t.Context(), func(tx *store.Tx) error {
		return tx.PutRunFailure(t.Context(), cause)
	}))
	AssertContains(
		t,
		getBody(server, "/metrics"),
		"harvest_last_run_failed 1",
		"harvest_last_success_timestamp_seconds 0",
	)
	statusPage := getBody(server, "/status")
	AssertContains(t, statusPage, "The last harvest failed")
	AssertEqual(t, "page contains the cause", strings.Contains(statusPage, "private detail"), false)

	RequireNoError(t, testStore.Close())
	AssertContains(t, getBody(server, "/metrics"), "harvest_store_up 0")
	AssertEqual(t, "/status is an error", getResponse(server, "/status").Code >= http.StatusInternalServerError, true)
}

func TestServer_ServesSearchDuringIncompletePosts(t *testing.T) {
	listener := httptest.NewServer(newServer(t, web.Options{}, buildSampleDocuments()...))
	t.Cleanup(listener.Close)
	for range 200 {
		connection, err := net.Dial("tcp", listener.Listener.Addr().String())
		RequireNoError(t, err)
		t.Cleanup(func() { connection.Close() })
		// The server sends "100 Continue" when it starts to read the body, which never arrives.
		_, err = fmt.Fprint(connection, "POST /oai HTTP/1.1\r\nHost: example.org\r\nContent-Length: 99\r\n",
			"Content-Type: application/x-www-form-urlencoded\r\nExpect: 100-continue\r\n\r\n")
		RequireNoError(t, err)
		RequireNoError(t, connection.SetReadDeadline(time.Now().Add(time.Minute)))
		statusLine := make([]byte, len("HTTP/1.1 100"))
		_, err = connection.Read(statusLine)
		RequireNoError(t, err)
		AssertEqual(t, "status line", string(statusLine), "HTTP/1.1 100")
	}
	response, err := listener.Client().Get(listener.URL + "/search?q=map")
	RequireNoError(t, err)
	defer response.Body.Close()
	AssertEqual(t, "status", response.StatusCode, http.StatusOK)
}
