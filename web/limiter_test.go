package web

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"

	. "harvest/internal/testutil"
)

func TestLimiter_RejectsRequestWhenSlotsAreFull(t *testing.T) {
	theme, err := loadTheme("", "Harvest", siteURLs{})
	RequireNoError(t, err)
	responder := &errorResponder{theme: theme}
	synctest.Test(t, func(t *testing.T) {
		unblockHandlers := make(chan struct{})
		blockingHandler := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-unblockHandlers })
		limiter := newLimiter()
		handler := limiter.newMiddleware(responder.writeJSONError)("GET /api/search", blockingHandler)
		sendRequest := func() *httptest.ResponseRecorder {
			response := httptest.NewRecorder()
			handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/api/search", nil))
			return response
		}
		var blockedRequests sync.WaitGroup
		for range cap(limiter.handlerSlots) {
			blockedRequests.Go(func() { sendRequest() })
		}
		synctest.Wait()
		rejection := sendRequest()
		AssertEqual(t, "status", rejection.Code, http.StatusServiceUnavailable)
		AssertEqual(t, "Retry-After", rejection.Header().Get("Retry-After"), retryAfterSeconds)
		close(unblockHandlers)
		blockedRequests.Wait()
		AssertEqual(t, "status with free slots", sendRequest().Code, http.StatusOK)
	})
}
