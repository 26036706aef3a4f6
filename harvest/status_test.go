package harvest_test

import (
	"net/http"
	"testing"

	"harvest/internal/diagnostics"
	"harvest/internal/model"
	"harvest/internal/store"
	. "harvest/internal/testutil"
)

func TestStatus_ReportsStateAndCause(t *testing.T) {
	for _, testCase := range []struct {
		name           string
		changedCount   int
		route          http.HandlerFunc
		seedSuffix     string
		expectedState  store.SiteState
		expectedDetail string
	}{
		{"a few broken links", 3, nil, "/", store.StateOK, ""},
		{"a few private pages", 2, ServeResponse(403, ""), "/", store.StateOK, ""},
		{"half denies access", 15, ServeResponse(403, ""), "/", store.StateAttention, "15 of 31 responses denied"},
		{"half fails", 15, ServeResponse(400, ""), "/", store.StateAttention, "15 of 31 requests failed"},
		{"seed is blocked", 1, ServeResponse(403, ""), "/p0", store.StateAttention, "blocked"},
		{"seed is not found", 1, nil, "/p0", store.StateAttention, "was not found"},
		{"budget leaves URLs queued", 0, nil, "/ max-pages=3", store.StateUnfinished, "budget"},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			fixture := newFixture(t)
			site := NewSite(t, BuildLinkedPages(30))
			setSameRoute(site, testCase.changedCount, testCase.route)
			status := fixture.harvestSite(site.URL + testCase.seedSuffix)
			AssertEqual(t, "state", status.State, testCase.expectedState)
			AssertContains(t, status.Detail, testCase.expectedDetail)
			AssertEqual(t, "has an attempt", status.HarvestedAt.IsZero(), false)
			AssertEqual(t, "has a success", !status.SucceededAt.IsZero(), status.State == store.StateOK)
		})
	}
}

func TestStatus_CountsOutcomes(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	site.SetRoutes(Routes{"/p1": nil})
	fixture.runHarvest(site.URL)
	status, err := diagnostics.GetStatus(t.Context(), fixture.store, false)
	RequireNoError(t, err)
	AssertEqual(
		t,
		"outcomes",
		status.Sites[0].Outcomes,
		model.OutcomeCounts{model.OutcomeIndexed: 3, model.OutcomeGone: 1},
	)
}

func TestExplainURL_LooksBeyondTheURL(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, buildDirectoryTree())
	site.SetRoutes(Routes{"/a/one": ServeRedirect("/b/")})
	blocked := NewSite(t, Routes{"/a/": ServeResponse(403, "")})
	fixture.runHarvest(site.URL+"/a/", blocked.URL+"/a/")
	fixture.assertOutcome(site.URL+"/a/one", model.OutcomeRedirect, "which is out_of_scope")
	fixture.assertOutcome(site.URL+"/a/two", model.OutcomeUnseen, "add it to the seeds")
	fixture.assertOutcome(blocked.URL+"/a/two", model.OutcomeUnseen, "403")
}
