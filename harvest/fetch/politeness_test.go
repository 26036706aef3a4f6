package fetch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/testutil"
	"harvest/internal/urlutil"
)

const (
	testOrigin  = "http://example.org"
	otherOrigin = "http://example.net"
)

// A fakeFetcher serves routes by URL in memory, so that tests can run on the fake clock of testing/synctest.
type fakeFetcher struct {
	routes             testutil.Routes
	errorsByURL        map[string]error
	concurrencyLimiter *CollyFetcher // used only for its request slots
	startTime          time.Time

	mutex sync.Mutex
	// requestLog has one "URL elapsed-time" entry for each request.
	requestLog []string
}

func (f *fakeFetcher) FetchURL(ctx context.Context, request Request) (*Response, error) {
	if err := f.concurrencyLimiter.acquireSlot(ctx, request.RateLimiter); err != nil {
		return nil, err
	}
	defer func() { <-f.concurrencyLimiter.requestSlots }()
	f.mutex.Lock()
	f.requestLog = append(f.requestLog, request.URL+" "+time.Since(f.startTime).String())
	f.mutex.Unlock()
	if err, ok := f.errorsByURL[request.URL]; ok {
		return nil, err
	}
	handler, ok := f.routes[request.URL]
	if !ok {
		handler = http.NotFound
	}
	httpRequest := httptest.NewRequest(http.MethodGet, request.URL, nil)
	httpRequest.Header.Set("Cookie", request.Cookie)
	recorder := httptest.NewRecorder()
	handler(recorder, httpRequest)
	return &Response{StatusCode: recorder.Code, Header: recorder.Header(), Body: recorder.Body.Bytes()}, nil
}

// runWithClient runs test on a fake clock, with a client whose sites have the given delay.
func runWithClient(
	t *testing.T, routes testutil.Routes, delay time.Duration, test func(*testing.T, *PolitenessClient, *fakeFetcher),
) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		fetcher := &fakeFetcher{routes: routes, concurrencyLimiter: NewCollyFetcher(Options{}), startTime: time.Now()}
		options := PolitenessOptions{Agent: "harvestbot", GetDelay: func(string) time.Duration { return delay }}
		test(t, NewPolitenessClient(fetcher, options), fetcher)
	})
}

func fetchURLs(t *testing.T, client *PolitenessClient, urls ...string) {
	t.Helper()
	for _, url := range urls {
		_, err := client.FetchURL(t.Context(), Request{URL: url})
		testutil.RequireNoError(t, err)
	}
}

func TestFetchURL_LimitsRatePerSite(t *testing.T) {
	runWithClient(t, nil, 2*time.Second, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		fetchURLs(t, client, testOrigin+"/a", otherOrigin+"/a", testOrigin+"/b", testOrigin+"/c")
		testutil.AssertEqual(t, "requests", fetcher.requestLog,
			[]string{testOrigin + "/a 0s", otherOrigin + "/a 0s", testOrigin + "/b 2s", testOrigin + "/c 4s"})
	})
}

func TestFetchURL_LimitsConcurrencyPerSite(t *testing.T) {
	routes := testutil.Routes{testOrigin + "/": func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) }}
	runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		client.options.ConnectionsPerHost = 2
		var waitGroup sync.WaitGroup
		for range 3 {
			waitGroup.Go(func() { fetchURLs(t, client, testOrigin+"/") })
		}
		waitGroup.Wait()
		testutil.AssertEqual(t, "requests", fetcher.requestLog,
			[]string{testOrigin + "/ 0s", testOrigin + "/ 0s", testOrigin + "/ 1s"})
	})
}

func TestFetchURL_PausesForRetryAfter(t *testing.T) {
	const serverTime, retryTime = "Mon, 01 Jan 1990 00:00:00 GMT", "Mon, 01 Jan 1990 00:00:45 GMT"
	for _, testCase := range []struct {
		name          string
		handler       http.HandlerFunc
		expectedPause string
	}{
		{"seconds with 429", testutil.ServeResponse(429, "", "Retry-After", "30"), "30s"},
		{"server's clock", testutil.ServeResponse(503, "", "Retry-After", retryTime, "Date", serverTime), "45s"},
		{"date in the past", testutil.ServeResponse(503, "", "Retry-After", retryTime), "0s"},
		{"redirect", testutil.ServeResponse(302, "", "Retry-After", "1.5", "Location", "/b"), "1.5s"},
		{"invalid value", testutil.ServeResponse(429, "", "Retry-After", "soon"), "0s"},
		{"status without Retry-After", testutil.ServeResponse(200, "", "Retry-After", "30"), "0s"},
	} {
		routes := testutil.Routes{testOrigin + "/a": testCase.handler}
		runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
			fetchURLs(t, client, testOrigin+"/a", testOrigin+"/b")
			testutil.AssertEqual(t, testCase.name, fetcher.requestLog[1], testOrigin+"/b "+testCase.expectedPause)
		})
	}
}

func TestFetchURL_FailsAboveMaxPause(t *testing.T) {
	routes := testutil.Routes{testOrigin + "/a": testutil.ServeResponse(429, "", "Retry-After", "3600")}
	runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		for _, path := range []string{"/a", "/b"} {
			_, err := client.FetchURL(t.Context(), Request{URL: testOrigin + path})
			testutil.AssertEqual(t, path, err, error(&RetryAfterError{Delay: time.Hour}))
			expected := model.NewReason(model.ReasonRetryAfter, "1h0m0s")
			testutil.AssertEqual(t, "reason", model.GetErrorReason(err), expected)
		}
		testutil.AssertEqual(t, "request count", len(fetcher.requestLog), 1)
	})
}

func TestGetRobotsRules_InterpretsResponse(t *testing.T) {
	const disallowAll = "User-agent: *\nDisallow: /"
	type robotsResult struct {
		IsAllowed, HasBody, HasRedirectLoop, IsUnreachable bool
		RequestCount                                       int
	}
	for _, testCase := range []struct {
		name     string
		handler  http.HandlerFunc
		expected robotsResult
	}{
		{"200", testutil.ServeText(disallowAll), robotsResult{HasBody: true, RequestCount: 1}},
		{"empty file", testutil.ServeText(""), robotsResult{IsAllowed: true, HasBody: true, RequestCount: 1}},
		{"403", testutil.ServeResponse(403, disallowAll), robotsResult{IsAllowed: true, RequestCount: 1}},
		{"404", testutil.ServeResponse(404, disallowAll), robotsResult{IsAllowed: true, RequestCount: 1}},
		{"429", testutil.ServeResponse(429, ""), robotsResult{IsUnreachable: true, RequestCount: MaxAttempts}},
		{"500", testutil.ServeResponse(500, ""), robotsResult{IsUnreachable: true, RequestCount: MaxAttempts}},
		{
			"long pause", testutil.ServeResponse(503, "", "Retry-After", "60"),
			robotsResult{IsUnreachable: true, RequestCount: 1},
		},
		{"redirect", testutil.ServeRedirect(otherOrigin + "/rules"), robotsResult{HasBody: true, RequestCount: 2}},
		{
			"redirect loop", testutil.ServeRedirect("/robots.txt"),
			robotsResult{IsAllowed: true, HasRedirectLoop: true, RequestCount: 6},
		},
	} {
		routes := testutil.Routes{
			testOrigin + "/robots.txt": testCase.handler,
			otherOrigin + "/rules":     testutil.ServeText(disallowAll),
		}
		runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
			rules, err := client.GetRobotsRules(t.Context(), testOrigin+"/page")
			testutil.RequireNoError(t, err)
			testutil.AssertEqual(t, testCase.name, robotsResult{
				IsAllowed:       client.checkRobotsRules(t.Context(), testOrigin+"/page", nil) == nil,
				HasBody:         rules.Body != nil,
				HasRedirectLoop: rules.HasRedirectLoop,
				IsUnreachable:   rules.FetchError != nil,
				RequestCount:    len(fetcher.requestLog),
			}, testCase.expected)
		})
	}
}

func TestGetRobotsRules_KeepsCauseOfFetchError(t *testing.T) {
	runWithClient(t, nil, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		failure := classifyError(io.EOF)
		fetcher.errorsByURL = map[string]error{testOrigin + "/robots.txt": failure}
		rules, err := client.GetRobotsRules(t.Context(), testOrigin+"/")
		testutil.RequireNoError(t, err)
		expected := model.NewReason(model.ReasonRobotsUnreachable, testOrigin).WithCause(failure.GetReason())
		testutil.AssertEqual(t, "reason", model.GetErrorReason(rules.FetchError), expected)
		testutil.AssertEqual(t, "message", rules.FetchError.Error(), i18n.FormatReason(expected))
		testutil.AssertEqual(t, "wraps the failure", errors.Is(rules.FetchError, failure), true)
	})
}

func TestGetRobotsRules_CachesForOneDayAndAppliesCrawlDelay(t *testing.T) {
	routes := testutil.Routes{testOrigin + "/robots.txt": testutil.ServeText("User-agent: *\nCrawl-delay: 5")}
	runWithClient(t, routes, time.Second, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		for range 3 {
			_, err := client.GetRobotsRules(t.Context(), testOrigin+"/")
			testutil.RequireNoError(t, err)
			time.Sleep(13 * time.Hour)
		}
		testutil.AssertEqual(t, "requests", fetcher.requestLog,
			[]string{testOrigin + "/robots.txt 0s", testOrigin + "/robots.txt 26h0m0s"})
		rateLimiter := client.GetRateLimiter(urlutil.GetSite(testOrigin + "/"))
		testutil.AssertEqual(t, "delay", rateLimiter.GetDelay(), 5*time.Second)
	})
}

func TestForgetRobotsRules_CausesRefetch(t *testing.T) {
	runWithClient(t, nil, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		for range 2 {
			_, err := client.GetRobotsRules(t.Context(), testOrigin+"/")
			testutil.RequireNoError(t, err)
			client.ForgetRobotsRules(urlutil.GetSite(testOrigin + "/"))
		}
		testutil.AssertEqual(t, "request count", len(fetcher.requestLog), 2)
	})
}

func TestForgetLastRequest_KeepsPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var rateLimiter HostRateLimiter
		rateLimiter.RaiseDelay(time.Minute)
		rateLimiter.tryStartRequest()
		rateLimiter.Pause(time.Second)
		rateLimiter.ForgetLastRequest()
		testutil.AssertEqual(t, "remaining delay", rateLimiter.GetRemainingDelay(), time.Second)
	})
}

func TestFetchFollowingRedirects_ReportsReason(t *testing.T) {
	routes := testutil.Routes{
		testOrigin + "/robots.txt": testutil.ServeText("User-agent: *\nDisallow: /private"),
		testOrigin + "/public":     testutil.ServeRedirect("/private"),
		testOrigin + "/loop":       testutil.ServeRedirect("/loop"),
		// The fake clock starts at 00:00 UTC.
		otherOrigin + "/robots.txt": testutil.ServeText("User-agent: *\nVisit-time: 0600-0700"),
	}
	for url, expected := range map[string]model.Reason{
		testOrigin + "/public": model.NewReason(model.ReasonRobotsDisallowed, "2", "Disallow: /private"),
		testOrigin + "/loop":   model.NewReason(model.ReasonRedirectLoop),
		otherOrigin + "/":      model.NewReason(model.ReasonOutsideVisitTime, "06:00-07:00 UTC"),
	} {
		runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, _ *fakeFetcher) {
			_, _, err := client.FetchFollowingRedirects(t.Context(), Request{URL: url}, nil)
			if err == nil {
				t.Fatalf("%s: no error, expected %v", url, expected)
			}
			testutil.AssertEqual(t, url, model.GetErrorReason(err), expected)
		})
	}
}

func TestFetchFollowingRedirects_PassesCookiesToExemptTarget(t *testing.T) {
	routes := testutil.Routes{
		testOrigin + "/robots.txt": testutil.ServeText("User-agent: *\nDisallow: /"),
		testOrigin + "/a":          testutil.ServeResponse(302, "", "Location", "/b", "Set-Cookie", "id=1; Path=/"),
		testOrigin + "/b": func(w http.ResponseWriter, r *http.Request) {
			testutil.ServeText(r.Header.Get("Cookie"))(w, r)
		},
	}
	runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, _ *fakeFetcher) {
		isExempt := func(string) bool { return true }
		request := Request{URL: testOrigin + "/a"}
		response, finalURL, err := client.FetchFollowingRedirects(t.Context(), request, isExempt)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "final URL", finalURL, testOrigin+"/b")
		testutil.AssertEqual(t, "cookie", string(response.Body), "id=1")
	})
}

func TestFetchFollowingRedirects_RetriesWithLinearBackoff(t *testing.T) {
	routes := testutil.Routes{testOrigin + "/a": testutil.ServeResponse(500, "")}
	runWithClient(t, routes, 0, func(t *testing.T, client *PolitenessClient, fetcher *fakeFetcher) {
		client.options.RetryBackoff = 10 * time.Millisecond
		response, _, err := client.FetchFollowingRedirects(t.Context(), Request{URL: testOrigin + "/a"}, nil)
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, "status", response.StatusCode, 500)
		testutil.AssertEqual(t, "requests after robots.txt", fetcher.requestLog[1:],
			[]string{testOrigin + "/a 0s", testOrigin + "/a 10ms", testOrigin + "/a 30ms"})
	})
}

func TestGetRedirectCookies_RestrictsSiteAndScheme(t *testing.T) {
	response := &Response{Header: http.Header{"Set-Cookie": {"plain=1", "secure=2; Secure"}}}
	for targetURL, expected := range map[string]string{
		"https://example.org/b": "plain=1; secure=2",
		"http://example.org/b":  "plain=1",
		"https://example.net/b": "",
	} {
		testutil.AssertEqual(t, targetURL, GetRedirectCookies("https://example.org/a", targetURL, response), expected)
	}
}
