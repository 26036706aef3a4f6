package testutil

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Routes maps keys to handlers. A request matches the key that equals its path and query, else its path, else "*".
// "*" does not match /robots.txt. A request that matches no key receives status 404.
type Routes map[string]http.HandlerFunc

// A Site is a loopback HTTP server that logs its requests. Its routes can be changed while it runs.
type Site struct {
	URL, Host string

	mutex    sync.Mutex
	routes   Routes
	requests []Request
}

// A Request is an entry in the request log of a [Site].
type Request struct {
	// Path includes the query.
	Path   string
	Header http.Header
	// At is the time at which the request arrived.
	At time.Time
}

// NewSite starts a site, and closes it at the end of the test.
func NewSite(tb testing.TB, routes Routes) *Site {
	site := &Site{routes: Routes{}}
	site.SetRoutes(routes)
	server := httptest.NewServer(site)
	tb.Cleanup(server.Close)
	site.URL = server.URL
	site.Host = server.Listener.Addr().String()
	return site
}

// SetRoutes adds or replaces routes. A nil handler removes its route.
func (s *Site) SetRoutes(routes Routes) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.Copy(s.routes, routes)
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, Request{Path: r.URL.RequestURI(), Header: r.Header, At: time.Now()})
	handler := s.routes.findHandler(r)
	s.mutex.Unlock()
	handler(w, r)
}

func (r Routes) findHandler(request *http.Request) http.HandlerFunc {
	for _, key := range []string{request.URL.RequestURI(), request.URL.Path} {
		if handler := r[key]; handler != nil {
			return handler
		}
	}
	if handler := r["*"]; handler != nil && request.URL.Path != "/robots.txt" {
		return handler
	}
	return http.NotFound
}

// ListRequests returns the logged requests whose path starts with pathPrefix, in order of arrival.
func (s *Site) ListRequests(pathPrefix string) []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(request Request) bool {
		return !strings.HasPrefix(request.Path, pathPrefix)
	})
}

// ServeResponse returns a handler that responds with status and body, by default as HTML.
// headerPairs are alternating header names and values.
func ServeResponse(status int, body string, headerPairs ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		for pair := range slices.Chunk(headerPairs, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have closed the connection
	}
}

// ServeText returns a handler that responds with body as plain text.
func ServeText(body string) http.HandlerFunc {
	return ServeResponse(http.StatusOK, body, "Content-Type", "text/plain")
}

// ServeRedirect returns a handler that responds with a permanent redirect to location.
func ServeRedirect(location string) http.HandlerFunc {
	return ServeResponse(http.StatusMovedPermanently, "", "Location", location)
}

// ServePage returns a handler that responds with the result of [BuildHTML].
func ServePage(title string, markup ...string) http.HandlerFunc {
	return ServeResponse(http.StatusOK, BuildHTML(title, markup...))
}
