package web

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	. "harvest/internal/testutil"
)

func TestRouter_AppliesMiddlewareAndErrorWriterPerGroup(t *testing.T) {
	newTracingMiddleware := func(name string) middleware {
		return func(_ string, next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Add("Trace", name)
				next.ServeHTTP(w, r)
			})
		}
	}
	writePartialBody := func(w http.ResponseWriter, _ *http.Request) error {
		_, _ = io.WriteString(w, "partial body")
		return errors.New("handler failed")
	}
	writeError := func(w http.ResponseWriter, _ *http.Request, err error) { _, _ = io.WriteString(w, err.Error()) }
	router := newRouter([]routeGroup{{
		routes: []route{{"GET /failing", writePartialBody}},
		middleware: []middleware{
			newTracingMiddleware("outer"), newTracingMiddleware("inner"), newLimiter().newMiddleware(writeError),
		},
		writeError: writeError,
	}, {
		routes: []route{{"GET /healthz", serveHealth}},
	}})
	for _, testCase := range []struct {
		path, expectedBody string
		expectedTrace      []string
	}{
		{"/failing", "handler failed", []string{"outer", "inner"}},
		{"/healthz", "ok\n", nil},
	} {
		response := httptest.NewRecorder()
		router.ServeHTTP(response, httptest.NewRequest(http.MethodGet, testCase.path, nil))
		AssertEqual(t, "body", response.Body.String(), testCase.expectedBody)
		AssertEqual(t, "middleware order", response.Header().Values("Trace"), testCase.expectedTrace)
	}
}
