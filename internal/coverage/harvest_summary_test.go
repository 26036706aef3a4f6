package coverage

import (
	"testing"

	"harvest/internal/model"
	"harvest/internal/store"
	. "harvest/internal/testutil"
)

func TestFormatSiteNote_JoinsProblemsAndWarnings(t *testing.T) {
	var site store.Site
	AssertEqual(t, "no messages", formatSiteNote(site), "")
	site.Warnings = []model.Reason{model.NewReason(model.ReasonText, "sampled")}
	AssertEqual(t, "warning", formatSiteNote(site), "sampled")
	site.Problems = []model.Reason{model.NewReason(model.ReasonText, "unreachable")}
	AssertEqual(t, "problem and warning", formatSiteNote(site), "unreachable; sampled")
	site.Unfinished = true
	AssertEqual(t, "unfinished harvest", formatSiteNote(site), "the harvest has not finished; sampled")
}
