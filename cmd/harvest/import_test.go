package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "harvest/internal/testutil"
)

func TestImport_ReadsDirectory(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	fixture.writeFile("saved/år 1/a.HTM", BuildHTML("A", BuildMetaTag("DCTERMS.isPartOf", "../index.html"), "stoat"))
	fixture.writeFile("saved/.git/b.html", BuildHTML("Hidden", "stoat"))
	fixture.writeFile("saved/unlisted.html", BuildHTML("Unlisted", BuildMetaTag("robots", "noindex"), "stoat"))
	directory := filepath.Dir(fixture.writeFile("saved/index.html", BuildHTML("Home")))
	AssertContains(t, fixture.runExpectingStatus(exitUsage, "import", directory), "-base")
	fixture.runCommand("import", directory, "-base", "https://example.org/docs")
	result := fixture.searchDocuments("stoat")
	AssertEqual(t, "hit count", result.TotalHits, 1)
	AssertEqual(t, "collection", result.Groups[0].Collection.Title, "Home")
	AssertEqual(t, "URL", result.Groups[0].Hits[0].URL, "https://example.org/docs/%C3%A5r%201/a.HTM")
}

func TestImport_ReadsWARCOfWget(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(20))
	site.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /p19")})
	wget := exec.Command(RequireProgram(t, "wget"), "-q", "-r", "--no-proxy", "--warc-file=crawl", site.URL)
	wget.Dir = t.TempDir()
	RequireNoError(t, wget.Run())
	AssertContains(t, fixture.runCommand("import", filepath.Join(wget.Dir, "crawl.warc.gz")), "20 documents")
	AssertContains(t, fixture.runCommand("coverage"), "19 of 20 pages", "disallow 1")
}

func (f *cliFixture) exportCSV() [][]string {
	rows, err := csv.NewReader(strings.NewReader(f.runCommand("export", "-format", "csv"))).ReadAll()
	RequireNoError(f.t, err)
	return rows
}

func TestImport_KeepsNewestCapture(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	writeCapture := func(year, title string) string {
		block := "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + BuildHTML(title)
		return fixture.writeFile(year+".warc", fmt.Sprintf("WARC/1.1\r\nWARC-Type: response\r\n"+
			"WARC-Target-URI: http://example.org/\r\nWARC-Date: %s-01-01T00:00:00Z\r\n"+
			"Content-Length: %d\r\n\r\n%s\r\n\r\n", year, len(block), block))
	}
	fixture.runCommand("import", writeCapture("2010", "Newest"), writeCapture("2005", "Older"))
	fixture.runCommand("import", writeCapture("2001", "Oldest"))
	rows := fixture.exportCSV()
	AssertEqual(t, "row count", len(rows), 2)
	AssertEqual(t, "title", rows[1][2], "Newest")
}

func TestImport_FillsPagesThatCrawlerCouldNotFetch(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	site.SetRoutes(Routes{"/p0": ServeResponse(403, "")})
	fixture.harvestSites(site)
	for _, name := range []string{"p0", "p1", "item?id=1"} {
		path := fixture.writeFile("saved/"+name, BuildHTML(name, "stoat"))
		RequireNoError(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(-1, 0, 0)))
	}
	fixture.runCommand("import", filepath.Join(fixture.dataDirectory, "../saved"), "-base", site.URL+"/index.html")
	AssertContains(t, fixture.runCommand("search", "stoat"), "2 hits", site.URL+"/p0\n", site.URL+"/item?id=1\n")
}
