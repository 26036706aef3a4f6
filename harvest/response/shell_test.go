package response_test

import (
	"strings"
	"testing"

	"harvest/internal/model"
	. "harvest/internal/testutil"
)

const shellHead = `<!doctype html><meta charset="utf-8"><title>Archive</title><script src="app.js"></script>` +
	`<meta name="description" content="The archive of the town"><meta property="og:description" content="Archive">`

func TestClassifyResponse_DetectsShell(t *testing.T) {
	for _, markup := range []string{
		`<div id="app"></div>`,
		`<meta name="DC.language" content="en"><div id="app"></div>`,
		`<noscript>We're sorry but this doesn't work without JavaScript. Please enable it to continue.</noscript>`,
		`<noscript>Ota <a href="https://example.com/help">JavaScript</a> käyttöön</noscript>`,
		`<noscript><iframe src="https://example.com/tags" height="0"></iframe><img src="/pixel.gif"></noscript>`,
		`<a href="#main">Zum Inhalt springen</a><main id="main"></main>`,
		`<p>Inapakia…</p>`,
		`<p>Chargement en cours</p>`,
		`<p>読み込み中</p>`,
		`<app-root>Hleður</app-root>`,
		`<div class="page-loader"><img src="/logo.svg"><span>Yn llwytho</span></div>`,
	} {
		AssertEqual(t, markup, classifyResponse(t, 200, shellHead+markup).Outcome, model.OutcomeNeedsJavaScript)
	}
}

func TestClassifyResponse_IndexesShortPageWithScripts(t *testing.T) {
	for _, markup := range []string{
		BuildMetaTag("DC.title", "Chart of the estuary"),
		BuildMetaTag("citation_title", "Chart of the estuary"),
		`<p>Closed on Mondays</p>`,
		`<div id="root"><h1>Chart of the estuary</h1></div>`,
		`<img src="/chart.jpg">`,
		`<a href="/charts">Charts</a>`,
		`<iframe src="/viewer"></iframe>`,
		`<noscript><p>A letter of 1902</p></noscript>`,
		`<p>Loading coal at the north quay</p>`,
	} {
		AssertEqual(t, markup, classifyResponse(t, 200, shellHead+markup).Outcome, model.OutcomeIndexed)
	}
}

func TestClassifyResponse_TruncatesStoredRobotsTags(t *testing.T) {
	actual := classifyResponse(t, 200, BuildHTML("Page"), "X-Robots-Tag", strings.Repeat("all, ", 1000)+"noindex")
	AssertEqual(t, "outcome", actual.Outcome, model.OutcomeNoIndex)
	AssertEqual(t, "length of the stored tag", len(actual.Page.RobotsTags[0]), 500)
}
