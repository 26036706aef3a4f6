package harvest

import (
	"context"
	"slices"

	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// decisionChunkSize bounds the staged changes that one transaction carries out.
const decisionChunkSize = 500

// A changeReviewer does the I/O around [removal.EvaluateChanges]: it loads the staged changes with their evidence,
// and carries out the decisions. It is safe for concurrent use on different sites.
type changeReviewer struct {
	store            *store.Store
	lease            *lease
	allowMassRemoval bool
}

func (r *changeReviewer) reviewPages(ctx context.Context, site string, pass int64, isPassComplete bool) error {
	changes, err := r.loadPageChanges(ctx, site, pass)
	if err != nil {
		return err
	}
	return r.decidePageChanges(ctx, site, pass, isPassComplete, changes)
}

// reviewCrossSiteRedirects reviews once more, at the end of the run, each site that has a staged redirect to another:
// its pages may have moved to a site whose pass ended later.
func (r *changeReviewer) reviewCrossSiteRedirects(ctx context.Context) error {
	hasStagedRedirect, err := r.store.ListSitesWithStagedRedirects(ctx, r.lease.worker.Run)
	if err != nil || len(hasStagedRedirect) == 0 {
		return err
	}
	sites, err := r.store.ListSites(ctx)
	if err != nil {
		return err
	}
	for _, site := range sites {
		if !hasStagedRedirect[site.Name] {
			continue
		}
		changes, err := r.loadPageChanges(ctx, site.Name, site.Pass)
		leavesSite := func(change model.StagedChange) bool {
			return change.FinalURL != "" && urlutil.GetSite(change.FinalURL) != site.Name
		}
		if err == nil && slices.ContainsFunc(changes, leavesSite) {
			err = r.decidePageChanges(ctx, site.Name, site.Pass, !site.StoppedEarly, changes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *changeReviewer) loadPageChanges(ctx context.Context, site string, pass int64) ([]model.StagedChange, error) {
	changes, err := r.store.ListStagedChanges(ctx, store.ChangeScope{Site: site}, pass)
	if err != nil {
		return nil, err
	}
	return changes, addRedirectEvidence(ctx, r.store, changes)
}

func (r *changeReviewer) decidePageChanges(
	ctx context.Context, site string, pass int64, isPassComplete bool, changes []model.StagedChange,
) (err error) {
	if len(changes) == 0 {
		return nil
	}
	// The policy only compares the counts with twice the number of losses, so counting can stop there.
	countLimit := 2*len(changes) + 1
	counts := removal.Pass{AllowMassRemoval: r.allowMassRemoval}
	counts.StoredCount, err = r.store.CountStoredPages(ctx, site, countLimit)
	if err != nil {
		return err
	}
	passCheckedCount, err := r.store.CountCheckedPages(ctx, site, pass, 0, countLimit)
	if err != nil {
		return err
	}
	// A resumed pass is weighed as a partial one: what it saw before the interruption says nothing about now.
	counts.CheckedCount, err = r.store.CountCheckedPages(ctx, site, pass, r.lease.worker.Run, countLimit)
	if err != nil {
		return err
	}
	counts.IsComplete = isPassComplete && counts.CheckedCount == passCheckedCount
	return r.executeDecisions(ctx, newDecisionPlan(changes, removal.EvaluateChanges(changes, counts)))
}

func (r *changeReviewer) reviewRecords(
	ctx context.Context,
	scope store.ChangeScope,
	pass int64,
	counts removal.Pass,
) error {
	changes, err := r.store.ListStagedChanges(ctx, scope, pass)
	if err != nil || len(changes) == 0 {
		return err
	}
	counts.AllowMassRemoval = r.allowMassRemoval
	counts.StoredCount, err = r.store.CountRecords(ctx, scope.SeedKey, 2*len(changes)+1)
	if err != nil {
		return err
	}
	if counts.IsComplete { // a complete incremental list vouches for the records that it leaves out
		counts.CheckedCount = counts.StoredCount
		for i := range changes {
			changes[i].IsFromCurrentPass = true
		}
	}
	return r.executeDecisions(ctx, newDecisionPlan(changes, removal.EvaluateChanges(changes, counts)))
}

// A decisionPlan has the keys of the staged changes, by what is to be done with them.
type decisionPlan struct {
	keysByDecision map[model.Decision][]string
	rejectedURLs   []string // of added pages, which are deleted again
	rejectReason   model.Reason
}

func newDecisionPlan(changes []model.StagedChange, decisions []model.Decision) decisionPlan {
	plan := decisionPlan{keysByDecision: map[model.Decision][]string{}}
	plan.rejectReason = model.NewReason(model.ReasonSiteReplaced)
	isAllApplied := !slices.ContainsFunc(decisions, func(d model.Decision) bool { return d != model.DecisionApply })
	for i, change := range changes {
		decision := decisions[i]
		switch {
		case change.Action.IsAddition() && decision == model.DecisionReject:
			plan.rejectedURLs = append(plan.rejectedURLs, change.Key)
			continue
		case change.Action == model.ActionAdd && !isAllApplied:
			continue // it stays as evidence for a later review of the same pass
		case decision == model.DecisionReject:
			plan.rejectReason = model.NewReason(model.ReasonSharedErrorPage)
		}
		plan.keysByDecision[decision] = append(plan.keysByDecision[decision], change.Key)
	}
	return plan
}

// executeDecisions applies changes last, so that a review that is repeated after a kill still has the evidence
// for what it withholds.
func (r *changeReviewer) executeDecisions(ctx context.Context, plan decisionPlan) error {
	if err := r.lease.updateStore(ctx, func(tx *store.Tx) error { return plan.withholdChanges(ctx, tx) }); err != nil {
		return err
	}
	for keys := range slices.Chunk(plan.keysByDecision[model.DecisionApply], decisionChunkSize) {
		if err := r.lease.updateStore(
			ctx,
			func(tx *store.Tx) error { return tx.ApplyStagedChanges(ctx, keys) },
		); err != nil {
			return err
		}
	}
	return nil
}

func (p decisionPlan) withholdChanges(ctx context.Context, tx *store.Tx) error {
	for decision, keys := range p.keysByDecision {
		if decision == model.DecisionApply {
			continue
		}
		if err := tx.SetDecisions(ctx, keys, decision); err != nil {
			return err
		}
	}
	if err := tx.RequeueURLs(ctx, p.keysByDecision[model.DecisionRecheck]); err != nil {
		return err
	}
	if err := tx.DeleteSources(ctx, p.rejectedURLs); err != nil {
		return err
	}
	if err := tx.DiscardStagedChanges(ctx, p.rejectedURLs); err != nil {
		return err
	}
	blockedURLs := slices.Concat(p.keysByDecision[model.DecisionReject], p.rejectedURLs)
	return tx.OverrideOutcomes(ctx, blockedURLs, model.OutcomeBlocked, p.rejectReason)
}
