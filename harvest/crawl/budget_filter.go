package crawl

import (
	"context"
	"slices"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/model"
)

// A budgetFilter counts requests against the page budgets of the site and of each seed. It is the last filter.
type budgetFilter struct {
	site   *harvest.Site
	sample *sample
	state  *stopState

	requestCount       int
	requestCountBySeed map[*seeds.Seed]int
}

func (f *budgetFilter) filterURL(_ context.Context, task *fetchTask) (filterDecision, error) {
	isSeedSpent := f.isSeedBudgetSpent(task.seed)
	if isSeedSpent && f.hasSeedWithBudgetLeft() {
		return filterDecision{action: filterReject, result: urlResult{isDeferred: true}}, nil
	}
	// A seed's own budget takes the place of the site's.
	if isSeedSpent || task.seed.MaxPages == 0 && f.isSiteBudgetSpent() {
		f.state.stop(harvest.StopBudgetSpent, model.NewReason(model.ReasonBudgetSpent))
		return filterDecision{action: filterStop}, nil
	}
	f.requestCount++
	f.requestCountBySeed[task.seed]++
	return filterDecision{}, nil
}

func (f *budgetFilter) isSeedBudgetSpent(seed *seeds.Seed) bool {
	return seed.MaxPages > 0 && f.requestCountBySeed[seed] >= seed.MaxPages
}

func (f *budgetFilter) hasSeedWithBudgetLeft() bool {
	hasBudgetLeft := func(seed *seeds.Seed) bool { return !seed.OAI && !f.isSeedBudgetSpent(seed) }
	return slices.ContainsFunc(f.site.ListSeeds(), hasBudgetLeft)
}

// isSiteBudgetSpent also takes the sample size as a budget, on a site that has no sitemap to draw a sample from.
func (f *budgetFilter) isSiteBudgetSpent() bool {
	limits := f.site.Limits
	if limits.SampleSize > 0 && !f.sample.isActive() && f.requestCount >= limits.SampleSize {
		return true
	}
	return limits.MaxPages > 0 && f.requestCount >= limits.MaxPages
}
