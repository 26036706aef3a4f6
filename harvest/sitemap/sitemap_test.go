package sitemap_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"harvest/harvest/sitemap"
)

const (
	urlsetStart  = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	urlElement   = `<url><loc>http://example.org/a</loc></url>`
	validSitemap = `<?xml version="1.0" encoding="UTF-8"?>` + urlsetStart + urlElement + `</urlset>`
)

func compressGzip(text string) string {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write([]byte(text)) // writing to a bytes.Buffer cannot fail
	_ = writer.Close()
	return compressed.String()
}

func encodeUTF16(text string, byteOrder unicode.Endianness) string {
	encoded, _ := unicode.UTF16(byteOrder, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// readPaths returns the paths of the entries, separated by spaces. Those of sitemaps have the prefix "sitemap:".
func readPaths(input io.Reader) (string, error) {
	var paths []string
	for entry, err := range sitemap.IterateEntries(input) {
		if err != nil {
			return strings.Join(paths, " "), err
		}
		path := strings.TrimPrefix(entry.URL, "http://example.org")
		if entry.IsSitemap {
			path = "sitemap:" + path
		}
		paths = append(paths, path)
	}
	return strings.Join(paths, " "), nil
}

var formatCases = []struct{ name, body, expectedPaths, expectedError string }{
	{"URL set", validSitemap, "/a", ""},
	{"empty file", "", "", ""},
	{"empty set", "<urlset/>", "", ""},
	{
		"index",
		`<sitemapindex><sitemap><loc>http://example.org/1.xml</loc>` +
			`<lastmod>2004-10-01T18:23:17+02:00</lastmod></sitemap></sitemapindex>`,
		"sitemap:/1.xml", "",
	},
	{"gzip", compressGzip(validSitemap), "/a", ""},
	{"gzip twice", compressGzip(compressGzip(validSitemap)), "/a", ""},
	{"BOM and whitespace", "\uFEFF\r\n  " + validSitemap, "/a", ""},
	{"UTF-16", encodeUTF16(strings.Replace(validSitemap, "UTF-8", "UTF-16", 1), unicode.LittleEndian), "/a", ""},
	{"UTF-8 declared as UTF-16", strings.Replace(validSitemap, "UTF-8", "UTF-16", 1), "/a", ""},
	{"XML 1.1", strings.Replace(validSitemap, "1.0", "1.1", 1), "/a", ""},
	{
		"Latin-1",
		"<?xml version='1.0' encoding='ISO-8859-1'?><urlset><url><loc>/caf\xE9</loc></url></urlset>",
		"/café", "",
	},
	{"unescaped &", urlsetStart + `<url><loc>/?a=1&copy=2&amp;b=3&c</loc></url></urlset>`, "/?a=1&copy=2&b=3&c", ""},
	{
		"CDATA and whitespace",
		urlsetStart + "<url><loc>\n <![CDATA[/a?b&c]]>\n</loc><lastmod>2020-02-03</lastmod></url></urlset>",
		"/a?b&c", "",
	},
	{"invalid characters", urlsetStart + "<url><loc>/a\x0B&#11;&#xFFFE;&#x62;</loc></url></urlset>", "/ab", ""},
	{"namespace prefix", `<s:urlset xmlns:s="x"><s:url><s:loc>/a</s:loc></s:url></s:urlset>`, "/a", ""},
	{"leading PHP warning", "<br />\n<b>Warning</b>: slow in <b>x.php</b><br />\n" + validSitemap, "/a", ""},
	{"trailing cache comment", validSitemap + "<!-- cached -- 1s --> </div>", "/a", ""},
	{
		"images and videos",
		urlsetStart + `<url><image:image><image:loc>/i.jpg</image:loc></image:image><video:loc>/v</video:loc>` +
			`<loc>/a</loc></url><url><image><loc>/j.jpg</loc></image></url></urlset>`,
		"/a", "",
	},
	{
		"text",
		"\uFEFFhttp://example.org/a\r\n\r\n# note\n http://example.org/b \rhttp://example.org/c\t2020",
		"/a /b /c", "",
	},
	{"text in UTF-16", encodeUTF16("http://example.org/å\r\n", unicode.BigEndian), "/å", ""},
	{
		"RSS",
		`<rss><channel><link>/home</link><image><url>/logo</url></image>` +
			`<item><atom:link href="/x"/><link>/a</link><pubDate>Mon, 26 Mar 2007 18:38:58 +0000</pubDate></item>` +
			`<item><guid>http://example.org/b</guid></item></channel></rss>`,
		"/a /b", "",
	},
	{
		"RSS 1.0",
		`<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><link>/home</link></channel>` +
			`<item><link>/a</link></item></rdf:RDF>`,
		"/a", "",
	},
	{
		"Atom",
		`<feed xmlns="http://www.w3.org/2005/Atom"><link href="/home"/>` +
			`<entry><link rel="edit" href="/e"/><link href="/a"/></entry></feed>`,
		"/a", "",
	},
	{"truncated XML", urlsetStart + urlElement + `<url><loc>http://example.org/hal`, "/a", "truncated"},
	{
		"truncated gzip",
		strings.TrimSuffix(compressGzip("http://example.org/a\nhttp://example.org/hal"), "\x00"),
		"/a", "truncated",
	},
	{"excessive nesting", urlsetStart + urlElement + strings.Repeat("<channel>", 1000), "/a", "nested"},
	{"HTML", `<!DOCTYPE html><html><a href="http://example.org/a">a</a></html>`, "", "not a sitemap"},
	{"text without URLs", "Not found", "", "not a sitemap"},
}

func TestIterateEntries_ParsesEachFormat(t *testing.T) {
	for _, testCase := range formatCases {
		inputs := []io.Reader{strings.NewReader(testCase.body), iotest.OneByteReader(strings.NewReader(testCase.body))}
		for _, input := range inputs {
			actual, err := readPaths(input)
			if actual != testCase.expectedPaths || (err == nil) != (testCase.expectedError == "") ||
				err != nil && !strings.Contains(err.Error(), testCase.expectedError) {
				t.Errorf("%s: entries = %q, %v; expected %q, %q",
					testCase.name, actual, err, testCase.expectedPaths, testCase.expectedError)
			}
		}
	}
}

func TestIterateEntries_YieldsOnlyCompleteEntriesAtMaxSize(t *testing.T) {
	line := "http://example.org/" + strings.Repeat("a", 7000) + "\n"
	compressedMegabyte := compressGzip(strings.Repeat(line, 150))
	var entryCount int
	var lastErr error
	for entry, err := range sitemap.IterateEntries(strings.NewReader(strings.Repeat(compressedMegabyte, 70))) {
		lastErr = err
		if err != nil {
			continue
		}
		entryCount++
		if len(entry.URL) != len(line)-1 {
			t.Fatalf("entry %d is truncated to %d bytes", entryCount, len(entry.URL))
		}
	}
	expectedCount := sitemap.MaxSize / len(line)
	if entryCount != expectedCount || !errors.Is(lastErr, sitemap.ErrTooLarge) {
		t.Errorf("%d entries and error %v, expected %d and ErrTooLarge", entryCount, lastErr, expectedCount)
	}
}

func TestHasSitemapName_ChecksFileName(t *testing.T) {
	for path, expected := range map[string]bool{
		"/sitemap.xml": true, "/maps/Sitemap-2.XML.gz": true, "/sitemap.txt?page=2": true,
		"/sitemap.html": false, "/sitemap/feed.xml": false,
	} {
		if actual := sitemap.HasSitemapName("https://example.org" + path); actual != expected {
			t.Errorf("HasSitemapName(%s) = %v, expected %v", path, actual, expected)
		}
	}
}

func FuzzIterateEntries(f *testing.F) {
	for _, testCase := range formatCases {
		f.Add([]byte(testCase.body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var hasFailed bool
		for entry, err := range sitemap.IterateEntries(bytes.NewReader(body)) {
			if hasFailed || (err == nil) == (entry.URL == "") {
				t.Fatalf("unexpected result %+v, %v; after an error: %v", entry, err, hasFailed)
			}
			hasFailed = err != nil
		}
		for range sitemap.IterateEntries(bytes.NewReader(body)) {
			break // a further call of yield would panic
		}
	})
}

func BenchmarkIterateEntries(b *testing.B) {
	const element = "<url><loc>http://example.org/items/12345</loc><lastmod>2020-02-03</lastmod></url>\n"
	body := urlsetStart + strings.Repeat(element, 50000) + "</urlset>"
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		for _, err := range sitemap.IterateEntries(strings.NewReader(body)) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func ExampleIterateEntries() {
	body := `<urlset><url><loc>https://example.org/maps/</loc><lastmod>2020-02-03</lastmod></url></urlset>`
	for entry, err := range sitemap.IterateEntries(strings.NewReader(body)) {
		if err != nil {
			fmt.Println("warning:", err)
			break
		}
		fmt.Println(entry.URL)
	}
	// Output: https://example.org/maps/
}
