package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"harvest/harvest/importer"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

const (
	origin         = "http://example.org"
	okHeader       = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
	noIndexHeader  = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nX-Robots-Tag: noindex\r\n\r\n"
	notFoundHeader = "HTTP/1.1 404 Not Found\r\nContent-Type: text/html\r\n\r\n"
)

func buildRecord(path string, year int, fields, block string) string {
	const format = "WARC/1.1\r\nWARC-Target-URI: %s\r\nWARC-Date: %d-01-01T00:00:00Z\r\n%s\r\n" +
		"Content-Length: %d\r\n\r\n%s\r\n\r\n"
	return fmt.Sprintf(format, origin+path, year, fields, len(block), block)
}

// buildResponse returns a response record whose payload digest is its title.
func buildResponse(path string, year int, header, title string) string {
	fields := "WARC-Type: response\r\nWARC-Payload-Digest: sha1:" + title
	return buildRecord(path, year, fields, header+BuildHTML(title, title))
}

// buildProfileRevisit returns a revisit record for /a that refers to the response with title.
func buildProfileRevisit(profile string, year int, header, title string) string {
	fields := "WARC-Type: revisit\r\nWARC-Truncated: length\r\n" +
		"WARC-Profile: http://netpreserve.org/warc/" + profile + "\r\nWARC-Payload-Digest: sha1:" + title
	return buildRecord("/a", year, fields, header)
}

func buildRevisit(year int, header, title string) string {
	return buildProfileRevisit("1.1/revisit/identical-payload-digest", year, header, title)
}

// importArchives imports archives, and returns the title of the document at each path, or "" where there is none.
func importArchives(t *testing.T, archives []string, paths ...string) []string {
	testStore := storetest.NewStore(t)
	directory := t.TempDir()
	for i, archive := range archives {
		RequireNoError(t, os.WriteFile(filepath.Join(directory, fmt.Sprint(i, ".warc")), []byte(archive), 0o644))
	}
	report, err := importer.Import(t.Context(), testStore, importer.Options{Paths: []string{directory}})
	RequireNoError(t, err)
	AssertEqual(t, "file error count", len(report.FileErrors), 0)
	storetest.UpdateAndResolve(t, testStore, func(*store.Tx) error { return nil })
	titles := make([]string, len(paths))
	for i, path := range paths {
		document, err := resolve.NewDocumentReader(testStore).GetDocument(t.Context(), origin+path)
		RequireNoError(t, err)
		if document != nil {
			titles[i] = document.Title
		}
	}
	return titles
}

func TestImport_AppliesTruncated404ButNotTruncatedPage(t *testing.T) {
	const truncatedFields = "WARC-Type: response\r\nWARC-Truncated: length"
	older := buildResponse("/gone", 2001, okHeader, "Voles") + buildResponse("/truncated", 2001, okHeader, "Stoats")
	newer := buildRecord("/gone", 2002, truncatedFields, notFoundHeader+"<ht") +
		buildRecord("/truncated", 2002, truncatedFields, okHeader+BuildHTML("Half"))
	AssertEqual(t, "titles", importArchives(t, []string{older, newer}, "/gone", "/truncated"), []string{"", "Stoats"})
}

func TestImport_ResolvesRevisits(t *testing.T) {
	original := buildResponse("/a", 2001, okHeader, "Voles")
	outage := buildResponse("/a", 2002, notFoundHeader, "Sorry")
	revisit := buildRevisit(2003, okHeader, "Voles")
	for _, testCase := range []struct {
		name, expectedTitle string
		archives            []string
	}{
		{"restored after an outage", "Voles", []string{original, outage, revisit}},
		{"reverted, in any order", "Voles", []string{revisit, buildResponse("/a", 2002, okHeader, "Stoats"), original}},
		{"newest of several", "Voles", []string{original, outage, revisit, buildRevisit(2001, okHeader, "Voles")}},
		{"older than a change", "Stoats", []string{
			original, buildRevisit(2002, okHeader, "Voles"), buildResponse("/a", 2003, okHeader, "Stoats"),
		}},
		{"no block, in WARC 1.0", "Voles", []string{
			original, outage, buildProfileRevisit("1.0/revisit/identical-payload-digest", 2003, "", "Voles"),
		}},
		{"original at another URL", "Voles", []string{buildResponse("/b", 2001, okHeader, "Voles"), revisit}},
		{"no block, original is a 404 at another URL", "Voles", []string{
			original, buildResponse("/b", 2001, notFoundHeader, "Sorry"), buildRevisit(2003, "", "Sorry"),
		}},
		{"own status 404", "", []string{original, buildRevisit(2003, notFoundHeader, "Sorry")}},
		{"own noindex header", "", []string{original, buildRevisit(2003, noIndexHeader, "Voles")}},
		{"missing original", "Voles", []string{original, buildRevisit(2003, okHeader, "Stoats")}},
		{"unknown profile", "Voles", []string{original, buildProfileRevisit("other", 2003, notFoundHeader, "Sorry")}},
	} {
		AssertEqual(t, testCase.name, importArchives(t, testCase.archives, "/a"), []string{testCase.expectedTitle})
	}
}
