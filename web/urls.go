package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"harvest/index"
	"harvest/internal/urlutil"
)

// siteURLs builds the URLs of this site.
type siteURLs struct {
	// baseURL is [Options.BaseURL] without a trailing slash. It may be empty.
	baseURL string
	// basePath is the percent-encoded path of baseURL.
	basePath string
}

func parseSiteURLs(baseURL string) (siteURLs, error) {
	baseURL = strings.TrimSuffix(baseURL, "/")
	parsedURL, err := url.Parse(baseURL)
	if err != nil {
		return siteURLs{}, err
	}
	return siteURLs{baseURL: baseURL, basePath: parsedURL.EscapedPath()}, nil
}

// getAbsoluteBaseURL returns the URL of the site without a trailing slash. The default uses the Host header of r.
func (u siteURLs) getAbsoluteBaseURL(r *http.Request) string {
	return cmp.Or(u.baseURL, "http://"+r.Host)
}

// buildURL returns the root-relative URL of routePath, without query parameters.
func (u siteURLs) buildURL(routePath string) urlBuilder {
	return u.buildURLWithQuery(routePath, url.Values{})
}

// buildURLWithQuery returns the root-relative URL of routePath with query, which must not be nil.
func (u siteURLs) buildURLWithQuery(routePath string, query url.Values) urlBuilder {
	return urlBuilder{path: u.basePath + routePath, query: query}
}

// buildFilterURL returns the URL of the search for the documents that have value in facet.
func (u siteURLs) buildFilterURL(facet index.Facet, value string) urlBuilder {
	return u.buildURL("/search").setParameter(string(facet), value)
}

func (u siteURLs) buildRecordURL(documentURL string) string {
	return u.buildURL("/record").setParameter("url", documentURL).String()
}

func (u siteURLs) buildCollectionURL(collectionID string) string {
	return u.buildURL("/collections").setParameter("id", collectionID).String()
}

// buildHitURL returns the link target of hit: its frameset, its own URL, or its record page if it has no HTTP URL.
func (u siteURLs) buildHitURL(hit index.Hit) string {
	if !urlutil.IsHTTP(hit.URL) {
		return u.buildRecordURL(hit.URL)
	}
	return cmp.Or(hit.Frameset, hit.URL)
}
