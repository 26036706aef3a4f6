package web_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	. "harvest/internal/testutil"
	"harvest/web"
)

const (
	desktopWidth = 1280
	mobileWidth  = 360
)

// The subtests share one Chromium process, because starting it is slow.
func TestSite_WorksInBrowser(t *testing.T) {
	browser := startBrowser(t)
	siteURL := startHTTPServer(t, newServer(t, web.Options{}, buildSampleDocuments()...))
	t.Run("Navigation", func(t *testing.T) { assertNavigationWorks(t, browser, siteURL+"/") })
	t.Run("NavigationBehindProxy", func(t *testing.T) { assertNavigationWorks(t, browser, startProxiedSite(t)) })
	t.Run("Accessibility", func(t *testing.T) { assertPagesAreAccessible(t, browser, siteURL) })
}

func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(RequireProgram(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	RequireNoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(desktopWidth, 900)))
	return ctx
}

// startHTTPServer serves handler until the test ends, and returns its URL.
func startHTTPServer(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// startProxiedSite serves the site behind a reverse proxy that strips a path prefix, and returns its public URL.
func startProxiedSite(t *testing.T) string {
	proxy := http.NewServeMux()
	publicURL := startHTTPServer(t, proxy) + "/coast/"
	backend := newServer(t, web.Options{BaseURL: publicURL}, buildSampleDocuments()...)
	backendURL, err := url.Parse(startHTTPServer(t, backend))
	RequireNoError(t, err)
	proxy.Handle("/coast/", http.StripPrefix("/coast", httputil.NewSingleHostReverseProxy(backendURL)))
	return publicURL
}

// assertNavigationWorks searches, filters and browses, starting at homeURL.
func assertNavigationWorks(t *testing.T, browser context.Context, homeURL string) {
	const readPageScript = `[document.body.innerText, getComputedStyle(document.querySelector(".band")).color]`
	assertNavigation := func(action chromedp.Action[chromedp.Void], expectedTexts ...string) {
		t.Helper()
		ctx, cancel := context.WithTimeout(browser, time.Minute)
		defer cancel()
		response, err := chromedp.RunResponse(ctx, action)
		RequireNoError(t, err)
		textAndColor, err := chromedp.Run(browser, chromedp.Evaluate[[]string](readPageScript))
		RequireNoError(t, err)
		AssertContains(t, response.URL, homeURL)
		AssertContains(t, textAndColor[0], expectedTexts...)
		AssertEqual(t, "header color from the stylesheet", textAndColor[1], "rgb(255, 255, 255)")
	}
	clickLink := func(label string) chromedp.Action[chromedp.Void] {
		return chromedp.Click(chromedp.Search(`(//a[contains(., "` + label + `")])[1]`))
	}
	submitSearch := func(query string) chromedp.Action[chromedp.Void] {
		return chromedp.SendKeys(chromedp.CSS("input[name=q]"), query+"\r")
	}
	assertNavigation(chromedp.Navigate(homeURL), "11 documents")
	assertNavigation(submitSearch("lighthouse"), "6 hits")
	assertNavigation(clickLink("Tides"), "2 hits")
	assertNavigation(clickLink("Remove"), "6 hits")
	assertNavigation(clickLink("Coastal Atlas"), "6 documents")
	assertNavigation(submitSearch("lighthouse"), "5 hits")
	assertNavigation(clickLink("Record"), "Ek, Anna", "inherited from Maps")
	assertNavigation(clickLink("Browse"), "Harbours")
	assertNavigation(clickLink("Year"), "1850")
	assertNavigation(clickLink("1850"), "1851")
	assertNavigation(clickLink("1851"), "1 hit", "East sheet")
}

// listViolationsScript returns the WCAG 2.2 AA violations that axe-core finds, and any horizontal overflow.
const listViolationsScript = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]})
	.then(result => result.violations
		.map(violation => violation.id + " at " + violation.nodes[0].html)
		.concat(document.documentElement.scrollWidth > innerWidth ? ["horizontal overflow"] : []))`

// assertPagesAreAccessible audits every type of page in both color schemes, at desktop and mobile width.
func assertPagesAreAccessible(t *testing.T, browser context.Context, siteURL string) {
	axeSource, err := os.ReadFile(os.Getenv("HARVEST_TEST_AXE"))
	if err != nil {
		SkipMissingDependency(t, "axe-core: set HARVEST_TEST_AXE to its axe.min.js")
	}
	for _, testCase := range listPageTestCases() {
		RequireNoError(t, chromedp.Do(browser,
			chromedp.Navigate(siteURL+testCase.requestURI), chromedp.Evaluate[chromedp.Void](string(axeSource))))
		for _, colorScheme := range []string{"light", "dark"} {
			setColorScheme(t, browser, colorScheme)
			for _, width := range []int64{desktopWidth, mobileWidth} {
				if violations := listViolations(t, browser, width); len(violations) > 0 {
					t.Errorf("%s, %s, %d px: %q", testCase.requestURI, colorScheme, width, violations)
				}
			}
		}
	}
}

func setColorScheme(t *testing.T, browser context.Context, colorScheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: colorScheme}}
	_, err := chromedp.Call(browser, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	RequireNoError(t, err)
}

func listViolations(t *testing.T, browser context.Context, viewportWidth int64) []string {
	RequireNoError(t, chromedp.Do(browser, chromedp.EmulateViewport(viewportWidth, 800)))
	violations, err := chromedp.Run(browser,
		chromedp.Evaluate[[]string](listViolationsScript, chromedp.EvalAwaitPromise))
	RequireNoError(t, err)
	return violations
}
