// Package web serves the search site: its HTML pages, JSON API, feeds and OAI-PMH endpoint.
// It reads data only through [Searcher] and [Catalog], and changes none.
//
// Each page has a file with its handler type and its view type. A handler parses the request and fills a view,
// and a template renders it. routes.go assigns the handlers to route groups, each with its own middleware.
//
// Operators override templates with edited copies, so the exported fields of the view types and the names of the
// template functions are a public interface: add to them, but do not rename them.
package web

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/klauspost/compress/gzhttp"
)

// Options configure a [Server]. Searcher and Catalog are required.
type Options struct {
	Searcher Searcher
	Catalog  Catalog
	// Title is the name of the site. The default is "Harvest".
	Title string
	// BaseURL is the public URL, which may have a path prefix. If empty, absolute URLs use the request's Host header.
	BaseURL string
	// Templates is a directory whose files override the built-in templates and static files of the same name.
	Templates string
	// Contact is the operator's email address or URL, from which the OAI-PMH adminEmail is derived.
	Contact string
	Logger  *slog.Logger
}

// A Server is the [http.Handler] of the whole site.
type Server struct {
	handler         http.Handler
	coverageReports *coverageReports
	logger          *slog.Logger
}

// NewServer returns a server. Cancelling ctx stops its background cache refreshes.
func NewServer(ctx context.Context, options Options) (*Server, error) {
	options.Title = cmp.Or(options.Title, "Harvest")
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	urls, err := parseSiteURLs(options.BaseURL)
	if err != nil {
		return nil, err
	}
	theme, err := loadTheme(options.Templates, options.Title, urls)
	if err != nil {
		return nil, fmt.Errorf("loading the site's templates: %w", err)
	}
	reports := newCoverageReports(ctx, options.Catalog, options.Searcher, urls)
	router := newRouter(buildRouteGroups(ctx, options, urls, theme, reports))
	handler := stripBasePath(urls.basePath, gzhttp.GzipHandler(router))
	handler = limitURLLength(theme.messages, bufferRequestBody(handler))
	handler = setSecurityHeaders(handler)
	return &Server{handler: handler, coverageReports: reports, logger: options.Logger}, nil
}

// ServeHTTP responds to one request. Its path may include or omit the path prefix of [Options.BaseURL].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Warm computes the coverage report, so that the first request for it does not wait.
func (s *Server) Warm(ctx context.Context) {
	_, _ = s.coverageReports.getReport(ctx) // after an error, that request retries and reports its own error
}
