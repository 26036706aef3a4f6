package extract_test

import (
	"fmt"
	"strings"
	"testing"

	"harvest/extract"
	"harvest/internal/testutil"
)

const (
	content       = `<h1>Reefs</h1><p>A survey of the outer bank.</p>`
	contentText   = "Reefs\nA survey of the outer bank."
	menuLinks     = `<a href="/a">News</a> | <a href="/b">About us</a> | <a href="/c">Contact</a>`
	trailLinks    = `<a href="/">Home</a> &gt; <a href="/maps/">Maps</a> &gt; <a href="/maps/coast/">Coast</a>`
	trailHints    = "breadcrumb 0 /maps/coast/ Coast; breadcrumb 1 /maps/ Maps"
	wordpressHead = `<meta name="generator" content="WordPress 6.1">`
)

func TestHTML_KeepsOnlyMainText(t *testing.T) {
	longText := strings.TrimSpace(strings.Repeat("word ", 300))
	runMarkupCases(t, func(page *extract.Page) string { return page.Text }, []markupCase{
		{"main", `<div>Open daily</div><main>` + content + `</main><div>Charity</div>`, contentText},
		{"heading before main", `<h1>Reefs</h1><div role="main"><p>A survey of the outer bank.</div>`, contentText},
		{"article", `<p>Hi</p><article>` + content + `</article>`, contentText},
		{"menu by class", content + `<div class="site-menu">` + menuLinks + `</div>`, contentText},
		{"unmarked menu", `<p>` + menuLinks + `</p>` + content, contentText},
		{"skip link", `<a href="#main">Skip to content</a>` + content, contentText},
		{"cookie dialog", content + `<div id="cookie-notice">We use cookies. <button>OK</button></div>`, contentText},
		{"comment form", content + `<div class="comment-respond">Leave a reply</div>`, contentText},
		{"pager", content + `<p>Next: <a rel="next" href="n">The inner bank</a></p>`, contentText},
		{"inline removal", `<p>a<p><span class="sr-only">x</span> b <span class="sr-only">y</span>c`, "a\nb c"},
		{"section about cookies", `<section id="cookie-notice">Cookie notices</section>x`, "Cookie notices\nx"},
		{
			"sidebar with prose",
			`<div class="sidebar">A note on <a href="/a">tides</a> here.</div>x`,
			"A note on tides here.\nx",
		},
		{
			"wrapper of content and sidebar",
			`x<div class="content-sidebar-wrap"><p>` + longText + `<aside>` + strings.Repeat(
				menuLinks,
				200,
			) + `</aside></div>`,
			"x\n" + longText,
		},
		{"unclosed nav", `<nav>` + content, contentText},
		{
			"linked heading",
			`<header><h1><a href="/a">Reefs</a></h1></header><p>A survey of the outer bank.`,
			contentText,
		},
		{"label that contains a keyword", `<div aria-label="Las hormigas">Ants</div>x`, "Ants\nx"},
		{"unclosed footer", `<div class="footer">` + longText, longText},
		{"small main", `<main>Hello</main><p>` + longText, "Hello\n" + longText},
		{"only a menu", `<div class="menu">` + menuLinks + `</div>`, "News | About us | Contact"},
	})
}

func formatHints(page *extract.Page) string {
	var hints []string
	for _, hint := range page.ParentHints {
		path := strings.TrimPrefix(hint.URL, "https://example.org")
		hints = append(
			hints,
			strings.Join(strings.Fields(fmt.Sprint(hint.Evidence, " ", hint.Level, " ", path, " ", hint.Label)), " "),
		)
	}
	return strings.Join(hints, "; ")
}

func TestHTML_FindsParentHints(t *testing.T) {
	runMarkupCases(t, formatHints, []markupCase{
		{"rel=up", `<link rel="up" href="index.html" title="Guide">`, "up 0 /dir/index.html Guide"},
		{"access key", `<a accesskey="n" href="n">Next</a><a accesskey="U" href="/g">Guide</a>`, "up 0 /g Guide"},
		{"access key of another command", `<a accesskey="u" href="/upload">Upload</a>`, ""},
		{"up label", `<a href="/g"><img alt="[ Up ]"></a>`, "up 0 /g"},
		{"up within the page", `<a rel="up" href="#top">Up</a>`, ""},
		{"ARIA", `<nav aria-label="Breadcrumb">` + trailLinks + ` <a href="page.html">Reefs</a></nav>`, trailHints},
		{"class", `<div class="site-breadcrumbs">` + trailLinks + ` &gt; Reefs</div>`, trailHints},
		{"microdata", `<p itemscope itemtype="https://schema.org/BreadcrumbList">` + trailLinks, trailHints},
		{"RDFa", `<p vocab="https://schema.org/" typeof="BreadcrumbList">` + trailLinks, trailHints},
		{"unmarked", `<p>You are here: ` + trailLinks + ` &gt; Reefs</p>`, trailHints},
		{
			"JSON-LD",
			`<script type="application/ld+json">{"@graph": [{"@type": "BreadcrumbList", "itemListElement": [
				{"position": 3, "name": "Reefs"}, {"position": 1, "name": "Maps", "item": "/maps/"},
				{"position": 2, "item": {"@id": "/maps/coast/", "name": "Coast"}}]}]}</script>`,
			trailHints,
		},
		{
			"section without a link",
			`<ul class="breadcrumb"><li><a href="/">Docs</a> »<li>User Guide »<li>Reefs` +
				`<li><a href="https://example.net/edit">Edit</a></ul>`,
			"breadcrumb 0 User Guide",
		},
		{
			"current item of a menu",
			`<ul><li><a href="/g/">Guide</a><ul><li><a href="/o">Other</a><li class="active"><a href="page.html">Reefs</a></ul></ul>`,
			"breadcrumb 0 /g/ Guide",
		},
		{
			"crumbs that resemble the home page and the page itself",
			`<p class="breadcrumb"><a href="/a">Главная библиотека</a> <a href="#">B</a> <a href="/c">C</a>`,
			"breadcrumb 0 /c C; breadcrumb 1 B; breadcrumb 2 /a Главная библиотека",
		},
		{"menu", `<nav>` + menuLinks + `</nav>`, ""},
		{"arrows in prose", `<p><a href="/file">File</a> &gt; <a href="/save">Save</a>`, ""},
		{"trail of another site", `<p class="breadcrumb"><a href="https://example.net/a/">A</a> &gt; Reefs`, ""},
		{
			"WordPress categories",
			wordpressHead + `<body class="single"><aside><a rel="category" href="/category/x/">X</a></aside>` +
				`<a rel="category tag" href="/category/uncategorized/">Uncategorized</a>` +
				`<div class="taxonomy-category"><a rel="tag" href="/category/maps/">Maps</a></div>`,
			"category 0 /category/maps/ Maps",
		},
		{
			"MediaWiki categories",
			`<meta name="generator" content="MediaWiki 1.39"><div id="mw-normal-catlinks"><a href="/wiki/S:K">Kategorien</a>` +
				`<ul><li><a href="/wiki/K:A">A</a><li><a href="/index.php?title=K:B&action=edit&redlink=1">B</a></ul></div>`,
			"category 0 /wiki/K:A A; category 0 B",
		},
		{
			"DokuWiki namespace",
			`<meta name="generator" content="DokuWiki"><script>var NS='maps:coast';</script>`,
			"category 0 maps:coast; category 1 maps",
		},
	})
}

func TestHTML_ReadsDisplayedMetadata(t *testing.T) {
	const entry = `<article class="h-entry"><span class="p-author h-card">By <b class="p-name">Ek</b></span>` +
		`<time class="dt-published" datetime="1997-07-16">July</time><a rel="tag" href="/t">maps</a></article>`
	formatValues := func(page *extract.Page) string {
		var values []string
		for _, statement := range page.Statements {
			values = append(values, fmt.Sprint(statement.Term, "=", statement.Value, " ", statement.DC))
		}
		return strings.Join(values, "; ")
	}
	runMarkupCases(t, formatValues, []markupCase{
		{"h-entry", entry, "creator=Ek false; issued=1997-07-16 false; subject=maps false"},
		{"list of entries", entry + entry, ""},
		{"class outside an entry", `<span class="author">Ek</span>`, ""},
		{
			"hAtom with comments",
			`<div class="hentry"><address class="author vcard"><a class="fn" href="/ek">Ek</a></address>` +
				`<div class="comments"><span class="author">Visitor</span></div></div>`,
			"creator=Ek false",
		},
		{
			"Omeka fields",
			`<script src="/application/views/scripts/a.js"></script><body class="show"><div id="dublin-core-creator">` +
				`<h3>Creator</h3><div class="element-text">Ek</div></div><div class="element-text">Other</div>`,
			"creator=Ek false",
		},
	})
}

func TestHTML_BoundsRepeatedValues(t *testing.T) {
	longValue := strings.Repeat("value ", 10_000)
	var links strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&links, `<a href="%d">`, i)
	}
	for name, markup := range map[string]string{
		"JSON-LD": `<script type="application/ld+json">{"@context": "https://schema.org", "@graph": [{"@id": "#a", "name": "` +
			longValue + `"}, {"@type": "Article", "author": [` + strings.Repeat(`{"@id": "#a"},`, 4000) + `"x"]}]}</script>`,
		"RDFa": `<p property="` + strings.Repeat("dc:description ", 4000) + `">` + longValue,
		"base": `<base href="/` + strings.Repeat("a", 7000) + `/">` + links.String(),
	} {
		page := parseHTML(markup)
		byteCount := len(strings.Join(page.Links, ""))
		for _, statement := range page.Statements {
			byteCount += len(statement.Value)
		}
		if byteCount == 0 || byteCount > 5<<20 {
			t.Errorf("%s: the page has %d bytes of values and links, expected some and at most 5 MB", name, byteCount)
		}
		testutil.AssertContains(t, strings.Join(page.Warnings, " "), "MB")
	}
}
