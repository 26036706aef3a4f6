package demo

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"harvest/harvest/robots"
	"harvest/harvest/seeds"
	"harvest/harvest/sitemap"
	. "harvest/internal/testutil"
)

func TestParseCatalog_BuildsPageHierarchy(t *testing.T) {
	pages, err := parseCatalog(strings.NewReader(`/|meta|Home|||||en|
about.html|none|About|||||en|
/reports/|jsonld|Reports|||Collection||en|
{year}.html||Report {year}||1891..1892|Text||en|
/reports/tour/|frames|Tour|||||en|
menu.html||Menu|||||en|
`))
	RequireNoError(t, err)
	var actual []string
	for _, current := range pages {
		var collectionPath string
		if current.Collection != nil {
			collectionPath = current.Collection.Path
		}
		actual = append(actual, fmt.Sprintf("%s|%s|%s|%s", current.Path, current.Markup, current.Title, collectionPath))
	}
	AssertEqual(t, "path, markup, title and collection", actual, []string{
		"/|meta|Home|",
		"/about.html|none|About|",
		"/reports/|jsonld|Reports|",
		"/reports/1891.html|jsonld|Report 1891|/reports/",
		"/reports/1892.html|jsonld|Report 1892|/reports/",
		"/reports/tour/|frames|Tour|/reports/",
		"/reports/tour/menu.html||Menu|/reports/tour/",
	})
}

func TestParseCatalog_RejectsWrongColumnCount(t *testing.T) {
	_, err := parseCatalog(strings.NewReader("/|meta|Home\n"))
	AssertContains(t, fmt.Sprint(err), "wrong number of fields")
}

func fetchBody(t *testing.T, url string, expectedStatus int) string {
	t.Helper()
	response, err := http.Get(url)
	RequireNoError(t, err)
	defer response.Body.Close()
	AssertEqual(t, "status of "+url, response.StatusCode, expectedStatus)
	body, err := io.ReadAll(response.Body)
	RequireNoError(t, err)
	return string(body)
}

func TestStartServer_ServesEveryPageInSitemaps(t *testing.T) {
	server, err := StartServer()
	RequireNoError(t, err)
	t.Cleanup(server.Close)
	seedList, err := seeds.Parse([]byte(server.GetSeedsFile()), seeds.GetDefaults())
	RequireNoError(t, err)
	AssertEqual(t, "seed count", len(seedList), 3)

	var allPages strings.Builder
	for _, seed := range seedList {
		AssertContains(t, fetchBody(t, seed.URL, http.StatusOK), "<title>"+seed.Name+"</title>")
		fetchBody(t, seed.URL+"absent.html", http.StatusNotFound)
		robotsFile := robots.Parse([]byte(fetchBody(t, seed.URL+"robots.txt", http.StatusOK)), "harvestbot")
		AssertEqual(t, "sitemaps", robotsFile.Sitemaps, []string{seed.URL + "sitemap.xml"})
		sitemapBody := fetchBody(t, seed.URL+"sitemap.xml", http.StatusOK)
		for entry, err := range sitemap.IterateEntries(strings.NewReader(sitemapBody)) {
			RequireNoError(t, err)
			allPages.WriteString(fetchBody(t, entry.URL, http.StatusOK))
		}
	}
	AssertContains(t, allPages.String(), `name="DC.title"`, `"dcterms:title":[`, `property="dcterms:title"`,
		`itemprop="http://purl.org/dc/terms/title"`, `name="citation_title"`, "<frameset")
}
