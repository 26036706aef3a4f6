package removal_test

import (
	"fmt"
	"slices"
	"testing"

	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

// repeatChange returns count changes of the current pass with distinct keys. edit, if set, makes each different.
func repeatChange(
	count int,
	template model.StagedChange,
	edit func(i int, change *model.StagedChange),
) []model.StagedChange {
	changes := make([]model.StagedChange, count)
	for i := range changes {
		changes[i] = template
		changes[i].Key = fmt.Sprint(template.Action, i)
		changes[i].IsFromCurrentPass = true
		if edit != nil {
			edit(i, &changes[i])
		}
	}
	return changes
}

func newCompletePass(pageCount int) removal.Pass {
	return removal.Pass{CheckedCount: pageCount, StoredCount: pageCount, IsComplete: true}
}

func TestEvaluateChanges(t *testing.T) {
	type counts = map[model.Decision]int
	const apply, wait, hold, reject = model.DecisionApply, model.DecisionWait, model.DecisionHold, model.DecisionReject
	deletion := model.StagedChange{Action: model.ActionDelete}
	errorPage := model.StagedChange{Action: model.ActionReplace, Evidence: model.ChangeEvidence{Signature: 7}}
	addedErrorPage := model.StagedChange{Action: model.ActionAdd, Evidence: errorPage.Evidence}
	unrelated := model.StagedChange{Action: model.ActionReplace, Evidence: model.ChangeEvidence{IsUnrelated: true}}
	redirect := model.StagedChange{Action: model.ActionRedirect, TargetOutcome: model.OutcomeIndexed, FinalURL: "home"}
	setOwnTarget := func(i int, change *model.StagedChange) { change.FinalURL = fmt.Sprint("target", i) }
	setFingerprints := func(i int, change *model.StagedChange) {
		change.Evidence = model.ChangeEvidence{Fingerprint: int64(i + 1), PreviousFingerprint: int64(i + 1)}
	}
	setEarlierPass := func(_ int, change *model.StagedChange) { change.IsFromCurrentPass = false }
	partialPass := removal.Pass{CheckedCount: 4, StoredCount: 100}

	for _, testCase := range []struct {
		name     string
		changes  []model.StagedChange
		pass     removal.Pass
		expected counts
	}{
		{"half of the site", repeatChange(50, deletion, nil), newCompletePass(100), counts{apply: 50}},
		{"more than half", repeatChange(51, deletion, nil), newCompletePass(100), counts{hold: 51}},
		{"all of a small site", repeatChange(9, deletion, nil), newCompletePass(9), counts{apply: 9}},
		{"most of those that responded", repeatChange(20, deletion, nil),
			removal.Pass{CheckedCount: 25, StoredCount: 100, IsComplete: true}, counts{hold: 20}},
		{"most of a partial pass", repeatChange(3, deletion, nil), partialPass, counts{hold: 3}},
		{"earlier losses after a healthy partial pass", repeatChange(12, deletion, setEarlierPass), partialPass,
			counts{model.DecisionRecheck: 1, wait: 11}},
		{"earlier losses after a pass without a response", repeatChange(12, deletion, setEarlierPass),
			removal.Pass{StoredCount: 100}, counts{hold: 12}},
		{"duplicates", repeatChange(60, model.StagedChange{Action: model.ActionDelete, IsDuplicate: true}, nil),
			newCompletePass(40), counts{apply: 60}},
		{"9 share a page", repeatChange(9, errorPage, nil), newCompletePass(100), counts{apply: 9}},
		{"10 share a page, as do new URLs", slices.Concat(repeatChange(10, errorPage, nil), repeatChange(2, addedErrorPage, nil)),
			newCompletePass(100), counts{reject: 12}},
		{"only new URLs share a page", repeatChange(20, addedErrorPage, nil), newCompletePass(100), counts{apply: 20}},
		{"a small site shares a page", repeatChange(3, errorPage, nil), newCompletePass(3), counts{hold: 3}},
		{"unrelated content", repeatChange(30, unrelated, nil), newCompletePass(40), counts{hold: 30}},
		{"moved by redirects", repeatChange(40, redirect, setOwnTarget), newCompletePass(40), counts{apply: 40}},
		{"redirected to one page", repeatChange(39, redirect, nil), newCompletePass(40), counts{hold: 39}},
		{"moved without redirects", slices.Concat(repeatChange(40, deletion, setFingerprints),
			repeatChange(40, model.StagedChange{Action: model.ActionAdd}, setFingerprints)), newCompletePass(40), counts{apply: 80}},
		{"restricted twice", repeatChange(2, model.StagedChange{Action: model.ActionRestrict, PassCount: 2}, nil),
			newCompletePass(40), counts{wait: 2}},
		{"restricted three times", repeatChange(2, model.StagedChange{Action: model.ActionRestrict, PassCount: 3}, nil),
			newCompletePass(40), counts{apply: 2}},
		{"a restricted site", repeatChange(30, model.StagedChange{Action: model.ActionRestrict, PassCount: 9}, nil),
			newCompletePass(40), counts{hold: 30}},
		{"allowed", slices.Concat(repeatChange(20, errorPage, nil), repeatChange(20, deletion, nil)),
			removal.Pass{CheckedCount: 40, StoredCount: 40, IsComplete: true, AllowMassRemoval: true}, counts{apply: 40}},
	} {
		actual := counts{}
		for _, decision := range removal.EvaluateChanges(testCase.changes, testCase.pass) {
			actual[decision]++
		}
		testutil.AssertEqual(t, testCase.name, actual, testCase.expected)
	}
}

func TestComputeSignature_IgnoresOnlyVariableTokens(t *testing.T) {
	for _, testCase := range []struct {
		name, first, second string
		expectedEqual       bool
	}{
		{"time", "Failed at 10:15:02", "Failed at 10:15:03", true},
		{"request ID", "Failed, ID aBcDeFgHiJkLmNoP", "Failed, ID pOnMlKjIhGfEdCbA", true},
		{"own path", "Cannot show /maps", "Cannot show /letters", true},
		{"word", "A map of the harbour", "A map of the coast", false},
		{"script without spaces", "港の地図1850年", "海岸の地図1850年", false},
	} {
		summary := &model.SourceSummary{Title: "Page"}
		isEqual := removal.ComputeSignature(
			summary,
			testCase.first,
		) == removal.ComputeSignature(
			summary,
			testCase.second,
		)
		testutil.AssertEqual(t, testCase.name, isEqual, testCase.expectedEqual)
	}
}

func TestEditWindow_AppliesOnlyEditsWithUniqueSignature(t *testing.T) {
	var window removal.EditWindow
	for key, evidence := range map[string]model.ChangeEvidence{
		"unique": {Signature: 1, PreviousSignature: 5}, "major": {Signature: 2},
		"shared": {Signature: 3, PreviousSignature: 6}, "also shared": {Signature: 3, PreviousSignature: 7},
	} {
		window.AddURL(&model.StagedChange{Key: key, Action: model.ActionReplace, Evidence: evidence})
	}
	keysByURLCount := map[int][]string{}
	for urlCount := 5; urlCount <= 400; urlCount++ {
		if keys := window.AddURL(nil); keys != nil {
			keysByURLCount[urlCount] = keys
		}
	}
	testutil.AssertEqual(t, "applied edits", keysByURLCount, map[int][]string{200: {"unique"}})
}
