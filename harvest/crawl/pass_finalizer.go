package crawl

import (
	"context"
	"slices"
	"strings"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/trap"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// A passFinalizer does the work that needs the results of a whole pass.
type passFinalizer struct {
	site       *harvest.Site
	sink       harvest.Sink
	store      *store.Store
	state      *stopState
	origins    *originCache
	exclusions *exclusionFilter
	recorder   *resultRecorder
	traps      *trap.Detector
}

func (f *passFinalizer) finalizePass(ctx context.Context) error {
	// A seed's own budget does not make the pass incomplete: the pages of the other seeds are all checked in each run.
	isComplete := !f.state.isStopped()
	steps := []func(context.Context) error{
		f.requeueDeferredURLs,
		f.reapplyExclusionRules,
		f.failRedirectLoops,
		f.removeFormerRedirectScopes,
		func(ctx context.Context) error { return f.sink.ReviewPageChanges(ctx, isComplete) },
		f.diagnosePass,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if traps := f.traps.ListTraps(); len(traps) > 0 {
		f.site.Report.AddWarning(model.NewReason(model.ReasonTrapsDetected, strings.Join(traps, ", ")))
	}
	return nil
}

// requeueDeferredURLs makes due again what the seeds' own budgets deferred, which ends the pass early.
func (f *passFinalizer) requeueDeferredURLs(ctx context.Context) error {
	hasDeferredURLs, err := f.store.HasDeferredURLs(ctx, f.site.Name)
	if err != nil || !hasDeferredURLs {
		return err
	}
	f.state.stop(harvest.StopBudgetSpent, model.NewReason(model.ReasonBudgetSpent))
	return f.sink.Write(ctx, harvest.Update{RequeueDeferred: true})
}

// reapplyExclusionRules applies the exclusion filter to the stored pages that an early stop has left unchecked.
// After a change of robots.txt it applies it to all of them, since some may have been checked before a kill.
func (f *passFinalizer) reapplyExclusionRules(ctx context.Context) error {
	seedURLs := listSeedURLs(f.site)
	// A resumed pass may have had nothing left to request, and so has not read robots.txt.
	if len(f.origins.byURL) == 0 && !f.state.isStopped() && len(seedURLs) > 0 {
		if _, err := f.origins.getOrigin(ctx, seedURLs[len(seedURLs)-1]); err != nil {
			return err
		}
	}
	pass := f.site.Pass
	if f.site.Client.TakeRobotsChange() {
		pass++
	} else if !f.state.isStopped() {
		return nil
	}
	entries, err := f.store.ListUncheckedPages(ctx, f.site.Name, pass)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := f.deleteIfExcluded(ctx, entry); err != nil {
			return err
		}
	}
	return f.sink.Flush(ctx)
}

func (f *passFinalizer) deleteIfExcluded(ctx context.Context, entry *store.FrontierEntry) error {
	task := &fetchTask{entry: entry}
	task.seed, _ = f.site.Scope.FindSeed(entry.URL)
	decision, err := f.exclusions.filterURL(ctx, task)
	if !task.noIndexReason.IsZero() {
		decision = rejectAndDelete(model.OutcomeNoIndex, task.noIndexReason)
	}
	if err != nil || decision.result.change.kind != changeDelete {
		return err
	}
	return f.recorder.recordResult(ctx, task, decision.result)
}

// failRedirectLoops turns the redirects that lead back to themselves into errors, which remove no page.
func (f *passFinalizer) failRedirectLoops(ctx context.Context) error {
	targets, err := f.store.ListChainedRedirects(ctx, f.site.Name)
	if err != nil {
		return err
	}
	var loopURLs []string
	for url := range targets {
		chain, err := f.findRedirectLoop(ctx, url, targets)
		if err != nil {
			return err
		}
		loopURLs = append(loopURLs, chain...)
	}
	if len(loopURLs) == 0 {
		return nil
	}
	override := &harvest.OutcomeOverride{
		URLs: loopURLs, Outcome: model.OutcomeError, Reason: model.NewReason(model.ReasonRedirectLoop),
	}
	return f.sink.Write(ctx, harvest.Update{Override: override, DiscardedKeys: loopURLs})
}

// findRedirectLoop returns the redirect chain from url if it ends in a loop. targets has the redirects of this site.
func (f *passFinalizer) findRedirectLoop(ctx context.Context, url string, targets map[string]string) ([]string, error) {
	var chain []string
	for url != "" && len(chain) <= fetch.MaxRedirects+1 {
		if slices.Contains(chain, url) {
			return chain, nil
		}
		chain = append(chain, url)
		if urlutil.GetSite(url) == f.site.Name {
			url = targets[url]
			continue
		}
		var err error
		url, err = getStoredRedirectTarget(ctx, f.store, url)
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// getStoredRedirectTarget returns the URL that url is known to redirect to, or "".
func getStoredRedirectTarget(ctx context.Context, harvestStore *store.Store, url string) (string, error) {
	status, err := harvestStore.GetURLStatus(ctx, url)
	if status.Outcome != model.OutcomeRedirect {
		return "", err
	}
	return status.TargetURL, err
}
