package harvest_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"testing"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

// generateToken returns length letters that depend only on seed.
func generateToken(seed string, length int) string {
	token := make([]byte, length)
	for i, hashByte := range sha256.Sum256([]byte(seed)) {
		token[i%length] = 'a' + hashByte%26
	}
	return string(token)
}

// buildTemplatePage returns a page in which the site's template is most of the text.
func buildTemplatePage(content string) http.HandlerFunc { return ServePage("Town Archive", content) }

func TestOutage_LosesNoContentAndRecovers(t *testing.T) {
	const pageCount, affectedCount = 40, 15
	serveError := func(requestID string) http.HandlerFunc {
		return ServeResponse(200, "<title>Database error</title><p>Error establishing a database connection. "+
			"Please try again later. Request ID: "+requestID)
	}
	noIndex := BuildMetaTag("robots", "noindex,nofollow")
	for name, buildRoute := range map[string]func(path string) http.HandlerFunc{
		"error page with a long ID":  func(path string) http.HandlerFunc { return serveError(generateToken(path, 24)) },
		"error page with a short ID": func(path string) http.HandlerFunc { return serveError(generateToken(path, 6)) },
		"known challenge":            func(string) http.HandlerFunc { return ServePage("Making sure you're not a bot!", noIndex) },
		"unknown challenge":          func(string) http.HandlerFunc { return ServePage("One second, please", noIndex) },
		"302 to a notice":            func(string) http.HandlerFunc { return serveTemporaryRedirect("/notice") },
		"302 to a notice with a return URL": func(path string) http.HandlerFunc {
			return serveTemporaryRedirect("/notice?from=" + path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(pageCount))
			fixture.runHarvest(site.URL)
			site.SetRoutes(Routes{"/notice": ServePage("Down for maintenance")})
			setPages(site, affectedCount, buildRoute)
			for range 4 {
				AssertEqual(t, "state", fixture.harvestSite(site.URL).State, store.StateAttention)
				fixture.assertDocumentCount(site, pageCount+1)
				AssertEqual(t, "original pages", fixture.countDocumentsWith(site, "badger"), pageCount)
				fixture.assertOutcome(site.URL+"/p3", model.OutcomeBlocked)
			}
			site.SetRoutes(BuildLinkedPages(pageCount))
			site.SetRoutes(Routes{"/notice": nil})
			AssertEqual(t, "state after recovery", fixture.harvestSite(site.URL).State, store.StateOK)
			fixture.assertDocumentCount(site, pageCount+1)
		})
	}
}

func TestOutage_WithinTemplateLosesNoContent(t *testing.T) {
	for name, suffixLength := range map[string]int{"identical message": 0, "message with a request ID": 16} {
		t.Run(name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(20))
			setPages(site, 20, func(path string) http.HandlerFunc { return buildTemplatePage(generateToken(path, 8)) })
			fixture.runHarvest(site.URL)
			setPages(site, 19, func(path string) http.HandlerFunc {
				return buildTemplatePage("Could not connect to the database " + generateToken(path, 16)[:suffixLength])
			})
			AssertEqual(t, "state", fixture.harvestSite(site.URL).State, store.StateAttention)
			fixture.assertDocumentCount(site, 21)
			AssertEqual(t, "pages with the error", fixture.countDocumentsWith(site, "database"), 0)
		})
	}
}

func TestRefresh_AppliesSiteWideChanges(t *testing.T) {
	for name, format := range map[string]string{
		"title suffix of numbered pages": "<title>Plate %[1]s - %[2]s</title>A plate",
		"footer of numbered pages":       "<title>Plate</title>This is plate %[1]s of the atlas of the coast. By the %[2]s",
	} {
		t.Run(name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(15))
			for _, owner := range []string{"Town", "City"} {
				setPages(site, 15, func(path string) http.HandlerFunc {
					return ServeResponse(200, fmt.Sprintf(format, path[2:], owner))
				})
				AssertEqual(t, "state", fixture.harvestSite(site.URL).State, store.StateOK)
				document := fixture.loadDocuments(site)["/p3"]
				AssertContains(t, document.Title+document.Text, owner)
			}
		})
	}
}

func TestRefresh_ObeysSiteWideNoIndexOnEditedPages(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(20))
	fixture.runHarvest(site.URL)
	setPages(site, 20, func(path string) http.HandlerFunc {
		return ServePage("Page "+path[2:], BuildMetaTag("robots", "noindex"), "badger, edited")
	})
	AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, 0)
	fixture.assertIndexedPaths(site, "/")
}

func TestMassRemoval_IsHeldUntilAllowed(t *testing.T) {
	t.Parallel()
	storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
		fixture := newFixtureWithStore(t, harvestStore)
		site := NewSite(t, BuildLinkedPages(30))
		fixture.runHarvest(site.URL)
		setSameRoute(site, 20, nil)
		AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, 20)
		fixture.assertDocumentCount(site, 31)
		fixture.options.AllowMassRemoval = true
		AssertEqual(t, "state", fixture.harvestSite(site.URL).State, store.StateOK)
		fixture.assertDocumentCount(site, 11)
	})
}

func TestReplacedSite_IsHeldWithItsNewPages(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(30))
	fixture.runHarvest(site.URL)
	serveSpam := func(w http.ResponseWriter, r *http.Request) {
		ServePage("Casino "+generateToken(r.URL.Path, 8), "casino", BuildLinks("/bonus"))(w, r)
	}
	setSameRoute(site, 30, nil)
	site.SetRoutes(Routes{"/": nil, "*": serveSpam})
	AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, 31)
	AssertEqual(t, "original pages", fixture.countDocumentsWith(site, "badger"), 30)
	AssertEqual(t, "spam pages", fixture.countDocumentsWith(site, "casino"), 0)
}

func TestMovedSite_IsNotHeld(t *testing.T) {
	for _, statusCode := range []int{http.StatusMovedPermanently, http.StatusFound} {
		t.Run(http.StatusText(statusCode), func(t *testing.T) {
			fixture := newFixture(t)
			oldSite := NewSite(t, BuildLinkedPages(30))
			newSite := NewSite(t, BuildLinkedPages(30))
			fixture.runHarvest(oldSite.URL)
			setPages(oldSite, 30, func(path string) http.HandlerFunc {
				return ServeResponse(statusCode, "", "Location", newSite.URL+path)
			})
			oldSite.SetRoutes(Routes{"/": ServeRedirect(newSite.URL + "/")})
			AssertEqual(t, "held back", fixture.runHarvest(oldSite.URL, newSite.URL).HeldBack, 0)
			fixture.assertDocumentCount(oldSite, 0)
			fixture.assertDocumentCount(newSite, 31)
		})
	}
}

func TestNoticeAtEveryURL_CostsSmallSiteNothing(t *testing.T) {
	for name, routes := range map[string]Routes{
		"page":     {"*": ServePage("Back soon")},
		"redirect": {"*": serveTemporaryRedirect("/notice"), "/notice": ServePage("Back soon")},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(3))
			fixture.runHarvest(site.URL)
			originalTitle := fixture.loadDocuments(site)["/"].Title
			setSameRoute(site, 3, nil)
			site.SetRoutes(Routes{"/": nil})
			site.SetRoutes(routes)
			for range 2 {
				AssertContains(t, fixture.harvestSite(site.URL).Detail, "outage")
				AssertEqual(t, "original pages", fixture.countDocumentsWith(site, "badger"), 3)
				AssertEqual(t, "title of the home page", fixture.loadDocuments(site)["/"].Title, originalTitle)
			}
			fixture.options.AllowMassRemoval = true
			fixture.runHarvest(site.URL)
			fixture.assertDocumentCount(site, 1)
		})
	}
}

func TestFewPages_LeaveAfterExpectedNumberOfRuns(t *testing.T) {
	const never = 5
	for name, testCase := range map[string]struct {
		route            http.HandlerFunc
		expectedRunCount int
	}{
		"404":                      {nil, 1},
		"301 to a login page":      {ServeRedirect("/login"), 1},
		"302 to another page":      {serveTemporaryRedirect("/p9"), 1},
		"401":                      {ServeResponse(401, ""), 3},
		"403":                      {ServeResponse(403, ""), 3},
		"451":                      {ServeResponse(451, ""), 3},
		"302 to a login page":      {serveTemporaryRedirect("/login"), 3},
		"302 to a failure":         {serveTemporaryRedirect("/failure"), never},
		"500":                      {ServeResponse(500, ""), never},
		"403 with a bot challenge": {ServeResponse(403, "", "cf-mitigated", "challenge"), never},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(20))
			fixture.runHarvest(site.URL)
			site.SetRoutes(Routes{"/login": ServeResponse(403, ""), "/failure": ServeResponse(503, "")})
			setSameRoute(site, 2, testCase.route)
			runCount := 0
			for ; runCount < never && len(fixture.loadDocuments(site)) == 21; runCount++ {
				AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, 0)
			}
			AssertEqual(t, "run count", runCount, testCase.expectedRunCount)
		})
	}
}

func TestRestriction_CountsConsecutiveRunsOnly(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(5))
	for _, statusCode := range []int{200, 403, 403, 200, 403, 403} {
		site.SetRoutes(Routes{"/p0": ServeResponse(statusCode, BuildHTML("Intermittent"))})
		fixture.runHarvest(site.URL)
		fixture.assertDocumentCount(site, 6)
	}
}

func TestBudget_LetsNoOutageThroughInSlices(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(30))
	fixture.runHarvest(site.URL)
	setSameRoute(site, 30, nil)
	fixture.options.Limits.MaxPages = 6
	for _, expected := range []int{5, 10, 15} {
		AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, expected)
		fixture.assertDocumentCount(site, 31)
	}
}

func TestBudget_ReleasesHeldRemovalsOnceSiteIsFoundHealthy(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(60))
	fixture.runHarvest(site.URL)
	setSameRoute(site, 12, nil)
	fixture.options.Limits.MaxPages = 8
	for _, expected := range []int{7, 12, 0} {
		AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, expected)
		fixture.assertDocumentCount(site, 61)
	}
	for range 6 { // each run checks two of the twelve again
		AssertEqual(t, "held back", fixture.runHarvest(site.URL).HeldBack, 0)
	}
	fixture.assertDocumentCount(site, 49)
}
