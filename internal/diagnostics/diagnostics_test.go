package diagnostics_test

import (
	"testing"

	"harvest/internal/diagnostics"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestNewSiteStatus_DerivesStateAndDetail(t *testing.T) {
	problem := model.NewReason(model.ReasonSeedNotFound, "https://example.org/")
	for _, testCase := range []struct {
		site           store.Site
		expectedState  store.SiteState
		expectedDetail string
	}{
		{store.Site{Warnings: []model.Reason{problem}}, store.StateOK, "was not found"},
		{store.Site{StoppedEarly: true, Warnings: []model.Reason{problem}}, store.StateUnfinished, "was not found"},
		{store.Site{Unfinished: true, Problems: []model.Reason{problem}}, store.StateAttention, "correct its URL"},
		{store.Site{HeldCount: 12}, store.StateAttention, "-allow-mass-removal"},
	} {
		status := diagnostics.NewSiteStatus(testCase.site)
		AssertEqual(t, "state", status.State, testCase.expectedState)
		AssertContains(t, status.Detail, testCase.expectedDetail)
	}
}

func TestGetStatus_ReportsFailedAttempt(t *testing.T) {
	testStore := storetest.NewStore(t)
	storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
		return tx.PutRunFailure(t.Context(), model.NewReason(model.ReasonText, "line 3 is invalid"))
	})
	status, err := diagnostics.GetStatus(t.Context(), testStore, false)
	RequireNoError(t, err)
	AssertEqual(t, "error", status.LastRun.Error, "line 3 is invalid")
	AssertEqual(t, "has no success", status.LastRun.SucceededAt.IsZero(), true)
}

func TestExplainURL_ExplainsUndiscoveredURL(t *testing.T) {
	testStore := storetest.NewStore(t)
	storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error {
		if _, err := tx.TakeDown(t.Context(), "example.net"); err != nil {
			return err
		}
		const seedURL = "https://example.org/maps/"
		return tx.PutSeed(t.Context(), store.Seed{Key: seedURL, Site: "example.org", Line: seedURL})
	})
	for url, expected := range map[string]model.Outcome{
		"https://example.org/maps/a": model.OutcomeUnseen,
		"https://example.org/other":  model.OutcomeOutOfScope,
		"https://example.net/a":      model.OutcomeRemoved,
	} {
		report, err := diagnostics.ExplainURL(t.Context(), testStore, url)
		RequireNoError(t, err)
		AssertEqual(t, url, report.Outcome, expected)
	}
}
