package harvest

import (
	"context"

	"harvest/harvest/fetch"
	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/store"
)

// addRedirectEvidence sets, on each of changes that redirects, where its chain ends and what is stored there.
// That is known only at the end of the pass, when the targets have been fetched.
func addRedirectEvidence(ctx context.Context, harvestStore *store.Store, changes []model.StagedChange) error {
	for i := range changes {
		change := &changes[i]
		if change.RedirectURL == "" {
			continue
		}
		target, err := followStoredRedirects(ctx, harvestStore, change.RedirectURL)
		if err != nil {
			return err
		}
		change.TargetOutcome = target.Outcome
		change.FinalURL = target.URL
		if target.Outcome == model.OutcomeDuplicate {
			change.FinalURL = target.TargetURL
		}
		isTargetStored := target.Outcome == model.OutcomeIndexed || target.Outcome == model.OutcomeDuplicate
		if !isTargetStored || change.Action == model.ActionRedirect {
			continue
		}
		if err := describeRedirect(ctx, harvestStore, change, target.URL); err != nil {
			return err
		}
	}
	return nil
}

// followStoredRedirects returns the status of the URL at which the stored redirects from url end.
func followStoredRedirects(ctx context.Context, harvestStore *store.Store, url string) (store.URLStatus, error) {
	status, err := harvestStore.GetURLStatus(ctx, url)
	for count := 1; err == nil && status.Outcome == model.OutcomeRedirect && count < fetch.MaxRedirects; count++ {
		status, err = harvestStore.GetURLStatus(ctx, status.TargetURL)
	}
	return status, err
}

// describeRedirect replaces the evidence of change with that of the page at targetURL, unless that is only staged.
func describeRedirect(
	ctx context.Context,
	harvestStore *store.Store,
	change *model.StagedChange,
	targetURL string,
) error {
	target, err := harvestStore.GetSourceSummary(ctx, targetURL)
	if err != nil || target.Kind == "" {
		return err
	}
	stored, err := harvestStore.GetSourceSummary(ctx, change.Key)
	if err != nil {
		return err
	}
	targetText, err := harvestStore.GetSourceText(ctx, targetURL)
	change.Evidence = removal.DescribeRedirect(&stored, &target, targetURL, targetText)
	return err
}
