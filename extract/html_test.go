package extract_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"harvest/extract"
	"harvest/internal/testutil"
	"harvest/internal/urlutil"
)

const pageURL = "https://example.org/dir/page.html"

// A markupCase is an HTML input and the expected value of one aspect of its page.
type markupCase struct{ name, markup, expected string }

func parseHTML(markup string) *extract.Page {
	return extract.HTML(extract.Input{URL: pageURL, ContentType: "text/html; charset=utf-8", Body: []byte(markup)})
}

// runMarkupCases compares getActual of the page of each of testCases with its expected value.
func runMarkupCases(t *testing.T, getActual func(*extract.Page) string, testCases []markupCase) {
	t.Helper()
	for _, testCase := range testCases {
		testutil.AssertEqual(t, testCase.name, getActual(parseHTML(testCase.markup)), testCase.expected)
	}
}

func TestHTML_ExtractsText(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return page.Text }, []markupCase{
		{"separators", `<p>t<b>wo</b><br>lines<td>a<td>b`, "two\nlines a b"},
		{"invisible characters", "<p> a&shy;b&nbsp;\u2003c\x01d ", "ab c d"},
		{"hidden text", `<nav>menu</nav><script>x</script><p>kept<img alt="a map"><footer>f</footer>`, "kept a map"},
		{"navigation role", `<span role="navigation"><p>menu</span>kept`, "kept"},
		{"main in an unclosed nav", `<nav>menu<main>kept</main>`, "kept"},
		{
			"frames boilerplate",
			`<frameset><noframes><p>This page requires a browser capable of displaying frames. ` +
				`Looms &amp; rugs.</noframes></frameset>`,
			"Looms & rugs.",
		},
		{
			"deep nesting",
			strings.Repeat(`<div property="dc:title"><b>`, 100_000) + "deep" + strings.Repeat("</i>", 100_000),
			"deep",
		},
	})
}

func TestHTML_SelectsTitle(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return page.Title }, []markupCase{
		{"Dublin Core", `<title>Site</title><meta name="DC.title" content="Tides">`, "Tides"},
		{"placeholder", `<title>Untitled Document</title><h1>Tide tables</h1>`, "Tide tables"},
		{"Open Graph for the page", `<title>Tides - A</title><meta property="og:title" content="Tides">`, "Tides"},
		{"Open Graph for the site", `<title>Tides - A</title><meta property="og:title" content="A">`, "Tides - A"},
		{"SVG title", `<svg><title>Icon</title></svg><p>First line<p>Second line`, "First line"},
		{"empty page", "", "page.html"},
	})
}

func TestHTML_SelectsLanguage(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return page.Language }, []markupCase{
		{"Dublin Core over markup", `<html lang="en"><meta name="DC.language" content="swe">`, "sv"},
		{"markup over Open Graph", `<html lang="fi"><meta property="og:locale" content="en_US">`, "fi"},
		{"short text", "<p>Tides", ""},
		{
			"English text",
			"<p>The harbour was dredged in the spring, and the boats that had waited outside came in with the tide.",
			"en",
		},
		{
			"German text",
			"<p>Der Hafen wurde im Frühjahr ausgebaggert, und die Boote, die draußen gewartet hatten, " +
				"kamen mit der Flut wieder herein.",
			"de",
		},
	})
}

func TestHTML_DetectsPlatform(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return page.Platform }, []markupCase{
		{"known generator", `<meta name="generator" content="Open Journal Systems 3.3">`, "OJS"},
		{"unknown generator", `<meta name="generator" content="Hugo v0.120">`, "Hugo"},
		{"asset URL", `<meta name="generator" content="Drupal 9"><script src="/islandora/a.js">`, "Islandora"},
		{"custom element", `<ds-app></ds-app>`, "DSpace"},
	})
}

func TestHTML_ExtractsLinks(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return strings.Join(page.Links, " ") }, []markupCase{
		{
			"distinct followed HTTP links",
			`<a href="a#x">a</a><a href="a">a</a><a rel="nofollow" href="b">b</a><area href="/c"><frame src="d">` +
				`<a href="mailto:x@example.org">m</a>`,
			"https://example.org/dir/a https://example.org/c https://example.org/dir/d",
		},
		{"late base", `<link rel="next" href="a"><base href="/b/">`, "https://example.org/b/a"},
	})
}

func TestHTML_ExtractsImmediateRefresh(t *testing.T) {
	runMarkupCases(t, func(page *extract.Page) string { return page.RefreshURL }, []markupCase{
		{"immediate", `<meta http-equiv="Refresh" content="0; URL='/a'">`, "https://example.org/a"},
		{"delayed", `<meta http-equiv="refresh" content="30; url=/a">`, ""},
		{"in noscript", `<noscript><meta http-equiv="refresh" content="0; url=/a"></noscript>`, ""},
	})
}

func TestHTML_DetectsEncoding(t *testing.T) {
	padding := strings.Repeat(" ", 2000)
	for _, testCase := range []markupCase{
		{"early declaration", "<meta charset=\"iso-8859-1\"><title>Malm\xf6</title>", "Malmö"},
		{"late declaration", padding + "<meta charset=\"koi8-r\"><title>\xcd\xc9\xd2</title>", "мир"},
	} {
		page := extract.HTML(extract.Input{ContentType: "text/html", Body: []byte(testCase.markup)})
		testutil.AssertEqual(t, testCase.name, page.Title, testCase.expected)
	}
}

func TestHTML_AppliesRobotsTags(t *testing.T) {
	page := extract.HTML(extract.Input{
		Agent:         "mybot/1.0",
		Body:          []byte(`<meta name="mybot" content="nofollow"><meta name="otherbot" content="noindex">`),
		RobotsHeaders: []string{"max-snippet:20"},
	})
	testutil.AssertEqual(t, "Index", page.Index, true)
	testutil.AssertEqual(t, "Follow", page.Follow, false)
	testutil.AssertEqual(t, "MaxSnippet", page.MaxSnippet, new(20))
}

func TestParsePlainText_NormalizesWhitespace(t *testing.T) {
	page := extract.ParsePlainText(extract.Input{URL: pageURL, Body: []byte("  Tide   tables\r\n\r\n1997\n")})
	testutil.AssertEqual(t, "title", page.Title, "Tide tables")
	testutil.AssertEqual(t, "text", page.Text, "Tide tables\n1997")
}

func FuzzHTML(f *testing.F) {
	f.Add(`<title>A</title><meta name="DC.date" content="1920s"><div itemscope typeof="x" property="dc:title">` +
		`<a href="b">c</a></div><noframes><p>frames</noframes>`)
	f.Add(`<script type="application/ld+json">{"@graph":[{"dc:title":"A"}]}</script>` +
		`<rdf:RDF><rdf:Description dc:title="A"/></rdf:RDF><svg><title>x`)
	f.Fuzz(func(t *testing.T, markup string) {
		page := parseHTML(markup)
		storedText := page.Title + page.Text + formatPageStatements(page)
		if !utf8.ValidString(storedText) || strings.Contains(storedText, "\x00") {
			t.Errorf("stored text = %q, expected valid UTF-8 without NUL", storedText)
		}
		for _, link := range page.Links {
			if !urlutil.IsHTTP(link) {
				t.Errorf("link = %q, expected an HTTP URL", link)
			}
		}
		for _, span := range page.LinkTextSpans {
			if span[0] > span[1] || span[1] > len(page.Text) {
				t.Errorf("link span = %v, expected it within the %d bytes of text", span, len(page.Text))
			}
		}
	})
}

func BenchmarkHTML(b *testing.B) {
	const paragraph = `<p class="a">Some <b>words</b> and <a href="../other.html#part">a link</a>.`
	markup := testutil.BuildHTML("Title", strings.Repeat(paragraph, 400))
	b.SetBytes(int64(len(markup)))
	for b.Loop() {
		parseHTML(markup)
	}
}
