package web

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"harvest/index"
)

const defaultFeedEntryCount = 30

// A feedHandler serves a search as an Atom feed.
type feedHandler struct {
	searcher  Searcher
	siteTitle string
	urls      siteURLs
}

// serveFeed sorts by the time of addition, not by the documents' own dates, unless the request has a sort order.
func (h *feedHandler) serveFeed(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	if query.Get("n") == "0" { // OpenSearch allows a count of 0, and allows the server to use another
		query.Del("n")
	}
	request, err := parseSearchRequest(query)
	if err != nil {
		return err
	}
	request.Flat = true
	request.Sort = cmp.Or(request.Sort, index.SortLastAdded)
	if query.Get("n") == "" {
		request.PageSize = defaultFeedEntryCount
	}
	result, err := h.searcher.SearchDocuments(r.Context(), request)
	if err != nil {
		return err
	}
	baseURL := h.urls.getAbsoluteBaseURL(r)
	feed := h.buildEmptyFeed(baseURL, query, request)
	feed.TotalResults = result.TotalHits
	for _, group := range result.Groups {
		entry := h.buildEntry(baseURL, group.Hits[0])
		feed.Entries = append(feed.Entries, entry)
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	return writeXML(w, atomMediaType, feed)
}

func (h *feedHandler) buildEmptyFeed(baseURL string, query url.Values, request index.Request) atomFeed {
	feedURL := urlBuilder{path: baseURL + "/feed", query: query}
	searchURL := urlBuilder{path: baseURL + "/search", query: maps.Clone(query)}
	searchURL.query.Set("sort", string(request.Sort)) // setParameter would remove the page number
	title := h.siteTitle
	if request.Query != "" {
		title = request.Query + " – " + h.siteTitle
	}
	return atomFeed{
		ID:      feedURL.removeParameter("n").String(), // the same for all page numbers and page sizes
		Title:   title,
		Updated: time.Unix(0, 0).UTC(),
		Author:  atomPerson{Name: h.siteTitle},
		Links: []atomLink{
			{Rel: "self", Type: atomMediaType, Href: feedURL.String()},
			{Rel: "alternate", Type: "text/html", Href: searchURL.String()},
			{Rel: "search", Type: openSearchMediaType, Href: baseURL + "/opensearch.xml"},
		},
		StartIndex:   (request.Page-1)*request.PageSize + 1,
		ItemsPerPage: request.PageSize,
		Query: openSearchQuery{
			Role: "request", SearchTerms: request.Query, StartPage: request.Page, Count: request.PageSize,
		},
	}
}

func (h *feedHandler) buildEntry(baseURL string, hit index.Hit) atomEntry {
	targetURL := convertToIRI(h.urls.buildHitURL(hit))
	if strings.HasPrefix(targetURL, "/") { // a record page of this site
		targetURL = baseURL + strings.TrimPrefix(targetURL, h.urls.basePath)
	}
	entry := atomEntry{
		ID:      convertToIRI(hit.URL),
		Title:   hit.Title,
		Updated: hit.FetchedAt,
		Link:    atomLink{Rel: "alternate", Href: targetURL},
		Summary: hit.Snippet,
	}
	for _, creator := range hit.Creators {
		entry.Authors = append(entry.Authors, atomPerson{Name: creator})
	}
	return entry
}
