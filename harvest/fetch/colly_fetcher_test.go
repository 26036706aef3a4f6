package fetch_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"harvest/harvest/fetch"
	"harvest/internal/model"
	. "harvest/internal/testutil"
)

const bodyLimit = 1 << 20

func newRequest(url string) fetch.Request {
	return fetch.Request{URL: url, GetBodyLimit: func(http.Header) int64 { return bodyLimit }}
}

// fetchBody fetches url with a new fetcher.
func fetchBody(t *testing.T, options fetch.Options, url string) (string, error) {
	options.Timeout = time.Minute
	fetcher := fetch.NewCollyFetcher(options)
	defer fetcher.Close()
	response, err := fetcher.FetchURL(t.Context(), newRequest(url))
	if err != nil {
		return "", err
	}
	defer response.Release()
	return string(response.Body), nil
}

func newSiteFetcher(t *testing.T, site *Site, timeout time.Duration) *fetch.CollyFetcher {
	fetcher := fetch.NewCollyFetcher(fetch.Options{Timeout: timeout, AllowedPrivateHosts: []string{site.URL + "/"}})
	t.Cleanup(fetcher.Close)
	return fetcher
}

func assertReasonCode(t *testing.T, err error, expected model.ReasonCode) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, expected one with the reason %s", expected)
	}
	AssertEqual(t, "reason code of "+err.Error(), model.GetErrorReason(err).Code, expected)
}

func TestCollyFetcher_RejectsUnlistedPrivateHost(t *testing.T) {
	site := NewSite(t, Routes{"/": ServeText("internal")})
	_, err := fetchBody(t, fetch.Options{}, site.URL+"/")
	assertReasonCode(t, err, model.ReasonPrivateAddress)
	AssertEqual(t, "wraps ErrPrivateAddress", errors.Is(err, fetch.ErrPrivateAddress), true)
	AssertEqual(t, "request count", len(site.ListRequests("/")), 0)
}

func TestCollyFetcher_StopsDecompressionAtLimit(t *testing.T) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(make([]byte, 20*bodyLimit))
	RequireNoError(t, errors.Join(err, writer.Close()))
	site := NewSite(t, Routes{"/": ServeResponse(http.StatusOK, compressed.String(), "Content-Encoding", "gzip")})
	response, err := newSiteFetcher(t, site, time.Minute).FetchURL(t.Context(), newRequest(site.URL+"/"))
	RequireNoError(t, err)
	defer response.Release()
	AssertEqual(t, "body length", len(response.Body), bodyLimit+1)
	AssertEqual(t, "Truncated", response.Truncated, true)
}

func TestCollyFetcher_TimeoutIncludesBody(t *testing.T) {
	site := NewSite(t, Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}})
	_, err := newSiteFetcher(t, site, 50*time.Millisecond).FetchURL(t.Context(), newRequest(site.URL+"/"))
	assertReasonCode(t, err, model.ReasonTimeout)
	AssertEqual(t, "IsTransient", fetch.IsTransient(err), true)
	AssertContains(t, err.Error(), "50ms", "-timeout")
}

func TestCollyFetcher_ReturnsRedirectWithoutFollowing(t *testing.T) {
	site := NewSite(t, Routes{"/old": ServeRedirect("/new"), "/new": ServeText("new")})
	response, err := newSiteFetcher(t, site, time.Minute).FetchURL(t.Context(), newRequest(site.URL+"/old"))
	RequireNoError(t, err)
	defer response.Release()
	AssertEqual(t, "target", fetch.GetRedirectTarget(site.URL+"/old", response), site.URL+"/new")
	AssertEqual(t, "requests for the target", len(site.ListRequests("/new")), 0)
}

func TestCollyFetcher_SkipsBodyAtZeroLimit(t *testing.T) {
	site := NewSite(t, Routes{"/": ServeResponse(299, strings.Repeat("x", 100))})
	request := fetch.Request{URL: site.URL + "/", GetBodyLimit: func(http.Header) int64 { return 0 }}
	response, err := newSiteFetcher(t, site, time.Minute).FetchURL(t.Context(), request)
	RequireNoError(t, err)
	defer response.Release()
	AssertEqual(t, "normalized status", response.StatusCode, http.StatusOK)
	AssertEqual(t, "body length", len(response.Body), 0)
}

func TestCollyFetcher_CheckAllowedCancelsRequest(t *testing.T) {
	site := NewSite(t, Routes{"/": ServeText("page")})
	expectedError := errors.New("lease expired")
	request := newRequest(site.URL + "/")
	request.CheckAllowed = func() error { return expectedError }
	_, err := newSiteFetcher(t, site, time.Minute).FetchURL(t.Context(), request)
	AssertEqual(t, "returns the error of CheckAllowed", errors.Is(err, expectedError), true)
	AssertEqual(t, "request count", len(site.ListRequests("/")), 0)
}
