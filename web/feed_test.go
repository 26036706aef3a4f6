package web_test

import (
	"encoding/xml"
	"net/http"
	"testing"

	. "harvest/internal/testutil"
	"harvest/web"
)

type feedLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
	Href string `xml:"href,attr"`
}

type feedQuery struct {
	Role        string `xml:"role,attr"`
	SearchTerms string `xml:"searchTerms,attr"`
	StartPage   int    `xml:"startPage,attr"`
}

type parsedFeed struct {
	ID           string     `xml:"id"`
	Links        []feedLink `xml:"link"`
	ItemsPerPage int        `xml:"http://a9.com/-/spec/opensearch/1.1/ itemsPerPage"`
	Query        feedQuery  `xml:"http://a9.com/-/spec/opensearch/1.1/ Query"`
	Entries      []struct {
		ID    string   `xml:"id"`
		Title string   `xml:"title"`
		Link  feedLink `xml:"link"`
	} `xml:"entry"`
}

func getFeed(t *testing.T, server *web.Server, query string) parsedFeed {
	t.Helper()
	response := getResponse(server, "/feed?"+query)
	AssertEqual(t, "status", response.Code, http.StatusOK)
	var feed parsedFeed
	RequireNoError(t, xml.Unmarshal(response.Body.Bytes(), &feed))
	return feed
}

func TestFeed_ConvertsURLsToIRIs(t *testing.T) {
	server := newServer(t, web.Options{}, buildDocument("/a[1]?f[0]=b|c", "Stoats"))
	entry := getFeed(t, server, "q=stoats").Entries[0]
	const expected = origin + "/a%5B1%5D?f%5B0%5D=b%7Cc"
	AssertEqual(t, "id", entry.ID, expected)
	AssertEqual(t, "link", entry.Link.Href, expected)
}

func TestFeed_AppliesSortOrder(t *testing.T) {
	server := newServer(t, web.Options{}, buildSampleDocuments()...)
	var titles []string
	for _, entry := range getFeed(t, server, "q=sheet&n=2&sort=newest").Entries {
		titles = append(titles, entry.Title)
	}
	AssertEqual(t, "titles", titles, []string{"Inland sheet", "West sheet"})
}

func TestFeed_IsOpenSearchResponse(t *testing.T) {
	server := newServer(t, web.Options{BaseURL: "https://example.edu"}, buildSampleDocuments()...)
	feed := getFeed(t, server, "q=sheet&page=2&n=2")
	AssertEqual(t, "id", feed.ID, "https://example.edu/feed?q=sheet")
	AssertEqual(t, "Query", feed.Query, feedQuery{Role: "request", SearchTerms: "sheet", StartPage: 2})
	AssertEqual(t, "links", feed.Links, []feedLink{
		{"self", "application/atom+xml", "https://example.edu/feed?n=2&page=2&q=sheet"},
		{"alternate", "text/html", "https://example.edu/search?n=2&page=2&q=sheet&sort=added"},
		{"search", "application/opensearchdescription+xml", "https://example.edu/opensearch.xml"},
	})
	for _, query := range []string{"q=sheet&page=&n=", "q=sheet&n=0"} {
		AssertEqual(t, "itemsPerPage for "+query, getFeed(t, server, query).ItemsPerPage, 30)
	}
}
