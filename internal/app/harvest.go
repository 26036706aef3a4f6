package app

import (
	"context"
	"errors"
	"slices"

	"harvest/harvest"
	"harvest/internal/diagnostics"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A HarvestResult is what one harvest did.
type HarvestResult struct {
	model.RunSummary
	// Sites are the sites of the run, ordered by name.
	Sites []diagnostics.SiteStatus `json:"sites"`
}

// NeedsAttention reports whether any site of the run has a problem.
func (r HarvestResult) NeedsAttention() bool {
	return slices.ContainsFunc(
		r.Sites,
		func(site diagnostics.SiteStatus) bool { return site.State == diagnostics.StateAttention },
	)
}

// RunHarvest harvests the seeds, and returns when what it found can be searched. A failure is recorded for the status.
func (a *App) RunHarvest(ctx context.Context, options HarvestOptions) (HarvestResult, error) {
	result, err := a.harvestAndIndex(ctx, options)
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrHarvestRunning) {
		a.RecordHarvestFailure(ctx, err)
	}
	return result, err
}

func (a *App) harvestAndIndex(ctx context.Context, options HarvestOptions) (result HarvestResult, err error) {
	var report harvest.Report
	result.RunSummary, err = a.runIngest(ctx, func(ctx context.Context) (err error) {
		report, err = a.runCrawler(ctx, options)
		return err
	})
	if err != nil {
		return result, err
	}
	// A page that the crawler found unchanged may have changed as a document, as when its collection has.
	result.Unchanged = max(0, min(report.Unchanged, result.Documents-result.Added-result.Changed))
	result.HeldBack = report.HeldBack
	for _, site := range report.Sites {
		result.Sites = append(result.Sites, diagnostics.NewSiteStatus(site))
	}
	return result, retryTransientErrors(ctx, func() error {
		return a.store.Update(ctx, func(tx *store.Tx) error { return tx.EndRun(ctx, report.Run, result.RunSummary) })
	})
}

// RecordHarvestFailure makes the status report cause until a harvest succeeds. If the store cannot take it,
// that is not reported again: cause is then the store's own failure, which the status shows by itself.
func (a *App) RecordHarvestFailure(ctx context.Context, cause error) {
	_ = a.store.Update(ctx, func(tx *store.Tx) error { return tx.PutRunFailure(ctx, model.GetErrorReason(cause)) })
}
