package crawl

import (
	"testing"

	"harvest/internal/model"
	"harvest/internal/store"
	. "harvest/internal/testutil"
)

func TestSeenURLCache_AcceptsNewURLAndSmallerDepth(t *testing.T) {
	cache := newSeenURLCache()
	var actual []bool
	for _, depth := range []int{3, 3, 4, 2, 2} {
		actual = append(actual, cache.addURL("https://example.org/", depth))
	}
	AssertEqual(t, "results", actual, []bool{true, false, false, true, false})
}

func TestFindProblems_ReportsSeedBeforeSite(t *testing.T) {
	for _, testCase := range []struct {
		seedOutcome model.Outcome
		counts      model.OutcomeCounts
		expected    []model.ReasonCode
	}{
		{model.OutcomeIndexed, model.OutcomeCounts{model.OutcomeIndexed: 99, model.OutcomeBlocked: 2}, nil},
		{
			model.OutcomeIndexed, model.OutcomeCounts{model.OutcomeIndexed: 15, model.OutcomeBlocked: 15},
			[]model.ReasonCode{model.ReasonManyBlocked},
		},
		{model.OutcomeGone, model.OutcomeCounts{model.OutcomeBlocked: 15}, []model.ReasonCode{model.ReasonSeedNotFound}},
	} {
		var actual []model.ReasonCode
		seedStatuses := []store.URLStatus{{URL: "https://example.org/", Outcome: testCase.seedOutcome}}
		for _, problem := range findProblems("example.org", seedStatuses, testCase.counts, true) {
			actual = append(actual, problem.Code)
		}
		AssertEqual(t, "problems", actual, testCase.expected)
	}
}
