package web

import (
	"context"
	"net/http"
)

// buildRouteGroups constructs all handlers, and returns their routes with the middleware of each group.
func buildRouteGroups(
	ctx context.Context, options Options, urls siteURLs, theme *theme, reports *coverageReports,
) []routeGroup {
	responder := &errorResponder{classifier: options.Catalog, theme: theme, logger: options.Logger}
	metrics := newMetrics(options.Searcher, &harvestCollector{ctx: ctx, sites: options.Catalog})
	limiter := newLimiter() // shared, so that its limits apply to the sum of the groups
	sites := newSiteDirectory(ctx, options.Catalog)

	pageGroup := routeGroup{
		routes:     buildPageRoutes(options, urls, theme, sites, reports),
		middleware: []middleware{metrics.instrumentRoute, limiter.newMiddleware(responder.writeHTMLError)},
		writeError: responder.writeHTMLError,
	}

	api := &apiHandler{searcher: options.Searcher}
	apiGroup := routeGroup{
		routes: []route{
			{"GET /api/search", api.serveSearch},
			{"GET /api/", api.serveNotFound},
		},
		middleware: []middleware{metrics.instrumentRoute, limiter.newMiddleware(responder.writeJSONError)},
		writeError: responder.writeJSONError,
	}

	oai := &oaiHandler{catalog: options.Catalog, siteTitle: options.Title, contact: options.Contact, urls: urls}
	oaiGroup := routeGroup{
		routes: []route{
			{"GET /oai", oai.serveRequest},
			{"POST /oai", oai.serveRequest},
		},
		middleware: []middleware{metrics.instrumentRoute, limiter.newMiddleware(responder.writeHTMLError)},
		writeError: responder.writeHTMLError,
	}

	// This group has no limiter: monitoring must reach an overloaded server.
	operationsGroup := routeGroup{
		routes: []route{
			{"GET /healthz", serveHealth},
			{"GET /metrics", rejectProxiedRequests(options.BaseURL, metrics.serveMetrics)},
		},
		writeError: responder.writeHTMLError,
	}
	return []routeGroup{pageGroup, apiGroup, oaiGroup, operationsGroup}
}

// buildPageRoutes returns the routes of the public pages, and of the feeds and files that they link to.
func buildPageRoutes(
	options Options, urls siteURLs, theme *theme, sites *siteDirectory, reports *coverageReports,
) []route {
	searcher := options.Searcher
	catalog := options.Catalog
	hits := &hitPresenter{searcher: searcher, sites: sites, urls: urls, messages: theme.messages}
	facets := &facetLister{searcher: searcher, sites: sites, urls: urls}

	home := &homeHandler{searcher: searcher, collections: catalog, facets: facets, theme: theme}
	search := &searchHandler{
		searcher: searcher, collections: catalog, sites: sites, hits: hits, urls: urls, theme: theme,
	}
	advanced := &advancedSearchHandler{theme: theme}
	help := &helpHandler{theme: theme}
	record := &recordHandler{searcher: searcher, documents: catalog, sites: sites, hits: hits, urls: urls, theme: theme}
	collections := &collectionsHandler{searcher: searcher, collections: catalog, hits: hits, urls: urls, theme: theme}
	browse := &browseHandler{searcher: searcher, facets: facets, urls: urls, theme: theme}
	status := &statusHandler{catalog: catalog, siteDirectory: sites, urls: urls, theme: theme}
	coverage := &coverageHandler{reports: reports, documents: catalog, urls: urls, theme: theme}
	feed := &feedHandler{searcher: searcher, siteTitle: options.Title, urls: urls}
	openSearch := &openSearchHandler{siteTitle: options.Title, urls: urls, messages: theme.messages}
	robots := &robotsHandler{basePath: urls.basePath}
	static := &staticHandler{files: theme.staticFiles, version: theme.staticVersion}
	fallback := &fallbackHandler{basePath: urls.basePath}
	return []route{
		{"GET /{$}", home.servePage},
		{"GET /search", search.servePage},
		{"GET /advanced", advanced.servePage},
		{"GET /help", help.servePage},
		{"GET /record", record.servePage},
		{"GET /collections", collections.servePage},
		{"GET /browse", browse.servePage},
		{"GET /status", status.servePage},
		{"GET /coverage", coverage.serveReport},
		{"GET /coverage/pages", coverage.serveInstances},
		{"GET /feed", feed.serveFeed},
		{"GET /opensearch.xml", openSearch.serveDescription},
		{"GET /robots.txt", robots.serveFile},
		{"GET /static/{name}", static.serveFile},
		{"GET /api", fallback.serveNotFound}, // http.ServeMux would redirect it to /api/, without the base path
		{"GET /", fallback.serveNotFound},
	}
}

// A fallbackHandler responds to the requests that match no other route.
type fallbackHandler struct {
	basePath string
}

func (h *fallbackHandler) serveNotFound(w http.ResponseWriter, r *http.Request) error {
	if r.URL.EscapedPath() == h.basePath {
		http.Redirect(w, r, h.basePath+"/", http.StatusMovedPermanently)
		return nil
	}
	return newNotFoundError(messagePageNotFound)
}
