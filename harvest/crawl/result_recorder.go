package crawl

import (
	"context"

	"harvest/harvest"
	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A resultRecorder writes each result to the sink, and applies what it means for the rest of the pass.
type resultRecorder struct {
	site    *harvest.Site
	store   *store.Store
	queue   *frontierQueue
	links   *linkBuilder
	sample  *sample
	cookies redirectCookies
	edits   removal.EditWindow
}

// recordFetch records the result of a request.
func (r *resultRecorder) recordFetch(ctx context.Context, task *fetchTask, result urlResult) error {
	if !task.noIndexReason.IsZero() { // the rule holds whatever the response was
		result.change.staged = nil
		result.change.kind = changeDelete
		if result.change.source != nil {
			result.change.kind = changeStore // a redirect or a listing replaces the page
		}
	}
	hasScopeChanged := false
	if task.isSeedURL {
		var err error
		hasScopeChanged, err = r.recordSeedResponse(ctx, task, result)
		if err != nil {
			return err
		}
	}
	update := r.buildUpdate(task, result)
	update.RequeueOutOfScope = hasScopeChanged
	return r.queue.writeUpdate(ctx, update)
}

// recordResult records a result that needed no request, or whose requests have all failed.
func (r *resultRecorder) recordResult(ctx context.Context, task *fetchTask, result urlResult) error {
	return r.queue.writeUpdate(ctx, r.buildUpdate(task, result))
}

// recordSeedResponse moves the scope to where a seed redirects, and corrects the result's links for the new scope.
func (r *resultRecorder) recordSeedResponse(ctx context.Context, task *fetchTask, result urlResult) (bool, error) {
	to := result.redirect
	if to.isIgnored {
		r.site.Report.AddProblem(model.NewReason(model.ReasonSeedRedirectIgnored, task.entry.URL, to.targetURL))
		return false, nil
	}
	if result.outcome != model.OutcomeRedirect && !isPageOutcome(result.outcome) {
		return false, nil
	}
	seedResponse := harvest.SeedResponse{URL: task.entry.URL, TargetURL: to.targetURL, IsTemporary: to.isTemporary}
	hasScopeChanged, err := r.site.Scope.RecordSeedResponse(ctx, r.store, task.seed, seedResponse)
	if hasScopeChanged {
		r.queue.invalidate()
	}
	for i := range result.links {
		link := &result.links[i]
		if link.URL == to.targetURL {
			link.Priority = store.PrioritySeed
			link.Outcome = model.OutcomeQueued
		}
		if hasScopeChanged && link.URL == to.targetURL {
			link.Revisit = store.RevisitAlways
		} else if hasScopeChanged && !link.IsTruncated {
			link.Outcome = r.links.getInitialOutcome(link.URL)
		}
	}
	return hasScopeChanged, err
}

func (r *resultRecorder) buildUpdate(task *fetchTask, result urlResult) harvest.Update {
	r.countResult(task, result)
	entry := task.entry
	change := result.change
	update := harvest.Update{
		Outcome:     r.buildOutcomeUpdate(task, result),
		Links:       result.links,
		AppliedKeys: r.edits.AddURL(change.staged),
	}
	staged := store.ChangeToStage{Scope: store.ChangeScope{Site: r.site.Name}, Pass: r.site.Pass, URLID: entry.ID}
	switch {
	case change.kind == changeStage:
		staged.Replacement = change.source
	case change.kind == changeStore:
		update.Sources = []*store.EncodedSource{change.source}
	case change.kind == changeDelete && entry.HasSource:
		update.DeletedURLs = []string{entry.URL}
	case change.kind == changeUnchanged && change.source != nil &&
		change.validators.ExtractionVersion != entry.Validators.ExtractionVersion:
		update.Sources = []*store.EncodedSource{change.source} // the revision stays, but the summary may gain fields
	case change.kind == changeUnchanged && change.validators != entry.Validators:
		update.Validators = &harvest.ValidatorUpdate{URL: entry.URL, Validators: change.validators}
	}
	if change.staged != nil {
		staged.Change = *change.staged
		update.StagedChanges = []store.ChangeToStage{staged}
	}
	return update
}

func (r *resultRecorder) buildOutcomeUpdate(task *fetchTask, result urlResult) store.OutcomeUpdate {
	update := store.OutcomeUpdate{
		URLID:           task.entry.ID,
		Pass:            r.site.Pass,
		Outcome:         result.outcome,
		Reason:          result.reason,
		RedirectURL:     result.redirect.targetURL,
		IsDeferred:      result.isDeferred,
		HasNoNewContent: result.hasNoNewContent,
		RaisePriority:   task.origin != nil && task.origin.rules.IsIndexPage(task.entry.URL),
		IsStaged:        result.change.staged != nil,
	}
	if task.hasDepthLimit() {
		update.Depth = task.entry.Depth
	}
	return update
}

func (r *resultRecorder) countResult(task *fetchTask, result urlResult) {
	switch result.outcome {
	case model.OutcomeIndexed:
		r.site.Progress.Stored.Add(1)
		if result.change.kind == changeUnchanged && !task.isDuplicate {
			r.site.Report.UnchangedCount++
		}
	case model.OutcomeRedirect:
		to := result.redirect
		r.sample.addRedirectTarget(to.targetURL)
		if to.cookie != "" {
			r.cookies.put(to.targetURL, redirectCookie{value: to.cookie, redirectCount: task.cookie.redirectCount + 1})
			r.queue.invalidate()
		}
	case model.OutcomeError, model.OutcomeBlocked, model.OutcomeGone, model.OutcomeTooLarge:
		r.site.Progress.Failed.Add(1)
	}
}
