package crawl

import (
	"context"
	"strconv"

	"harvest/harvest"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// diagnosePass reports the problems that the outcomes of the pass show, unless one is known already.
func (f *passFinalizer) diagnosePass(ctx context.Context) error {
	if f.site.Report.HasProblems() || f.state.reason == harvest.StopWaiting {
		return nil
	}
	if conflict := f.site.Scope.FindLabelConflict(f.site.Name); conflict != nil { // caused by a seed's redirect
		f.site.Report.AddProblem(model.NewReason(model.ReasonSeedsOverlap, conflict.First.URL, conflict.Second.URL))
	}
	seedStatuses, err := f.listSeedStatuses(ctx)
	if err != nil {
		return err
	}
	counts, err := f.store.CountPassOutcomes(ctx, f.site.Name, f.site.Pass)
	if err != nil {
		return err
	}
	hasPages, err := f.store.HasPages(ctx, f.site.Name)
	if err != nil {
		return err
	}
	for _, problem := range findProblems(f.site.Name, seedStatuses, counts, hasPages) {
		f.site.Report.AddProblem(problem)
	}
	return nil
}

// listSeedStatuses returns the status of the end of each web seed's redirect chain, where that is on this site.
func (f *passFinalizer) listSeedStatuses(ctx context.Context) ([]store.URLStatus, error) {
	var statuses []store.URLStatus
	for _, seed := range f.site.ListSeeds() {
		landingURL := f.site.Scope.GetLandingURL(seed)
		if seed.OAI || urlutil.GetSite(landingURL) != f.site.Name {
			continue
		}
		status, err := f.store.GetURLStatus(ctx, landingURL)
		if err != nil {
			return nil, err
		}
		statuses = append(statuses, status)
	}
	return statuses, nil
}

// findProblems returns the problems of the seeds or, if they have none, the first problem of the site as a whole.
func findProblems(
	site string,
	seedStatuses []store.URLStatus,
	counts model.OutcomeCounts,
	hasPages bool,
) []model.Reason {
	var problems []model.Reason
	for _, status := range seedStatuses {
		switch status.Outcome {
		case model.OutcomeBlocked, model.OutcomeError:
			problems = append(problems, describeSeed(model.ReasonSeedFailed, status))
		case model.OutcomeGone, model.OutcomeSoft404:
			problems = append(problems, model.NewReason(model.ReasonSeedNotFound, status.URL))
		}
	}
	if len(problems) > 0 {
		return problems
	}
	if !hasPages && len(seedStatuses) > 0 {
		return []model.Reason{describeSeed(model.ReasonNoPageIndexed, seedStatuses[0])}
	}
	return findFrequentFailure(site, counts)
}

func describeSeed(code model.ReasonCode, status store.URLStatus) model.Reason {
	return model.NewReason(code, status.URL, string(status.Outcome)).WithCause(status.GetReason())
}

func findFrequentFailure(site string, counts model.OutcomeCounts) []model.Reason {
	successCount := counts[model.OutcomeIndexed] + counts[model.OutcomeNoIndex] + counts[model.OutcomeRedirect] +
		counts[model.OutcomeGone] + counts[model.OutcomeSoft404]
	totalCount := successCount +
		counts[model.OutcomeBlocked] + counts[model.OutcomeError] + counts[model.OutcomeNeedsJavaScript]
	for _, failure := range []struct {
		outcome model.Outcome
		code    model.ReasonCode
	}{
		{model.OutcomeBlocked, model.ReasonManyBlocked},
		{model.OutcomeError, model.ReasonManyFailed},
		{model.OutcomeNeedsJavaScript, model.ReasonManyScriptOnly},
	} {
		count := counts[failure.outcome]
		if count > successCount || isLargeShare(count, totalCount) {
			return []model.Reason{model.NewReason(failure.code, strconv.Itoa(count), strconv.Itoa(totalCount), site)}
		}
	}
	return nil
}

// isLargeShare reports whether count is at least 3 and a third of totalCount, or at least 10 and a fifth of it.
func isLargeShare(count, totalCount int) bool {
	return count >= 3 && 3*count >= totalCount || count >= 10 && 5*count >= totalCount
}
