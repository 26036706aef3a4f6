package diagnostics

import (
	"context"
	"slices"

	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// explainUndiscoveredURL says why the crawler never came to url.
func explainUndiscoveredURL(ctx context.Context, harvestStore *store.Store, url string) (URLReport, error) {
	scope, err := loadStoredScope(ctx, harvestStore)
	if err != nil {
		return URLReport{}, err
	}
	status := store.URLStatus{URL: url, Outcome: model.OutcomeOutOfScope}
	seed := scope.FindSeed(url)
	if seed == nil {
		return newURLReport(status, model.NewReason(model.ReasonNoSeed)), nil
	}
	if pattern := seeds.FindMatchingPattern(seed.Exclude, url); pattern != nil {
		return newURLReport(status, model.NewReason(model.ReasonExcluded, pattern.String())), nil
	}
	sites, err := harvestStore.ListSites(ctx)
	var site store.Site
	if index := slices.IndexFunc(
		sites,
		func(site store.Site) bool { return site.Name == urlutil.GetSite(url) },
	); index >= 0 {
		site = sites[index]
	}
	status.Outcome = model.OutcomeUnseen
	return newURLReport(status, append([]model.Reason{getUnseenReason(seed, site)}, site.Warnings...)...), err
}

func getUnseenReason(seed *seeds.Seed, site store.Site) model.Reason {
	switch site.GetState() {
	case store.StateAttention:
		return model.NewReason(model.ReasonUnseenSiteProblem, seed.URL).WithCause(site.ListProblems()[0])
	case store.StateUnfinished:
		return model.NewReason(model.ReasonUnseenUnfinished, seed.URL)
	}
	return model.NewReason(model.ReasonUnseenNotLinked, seed.URL)
}

// loadStoredScope returns the scope of the seeds as they were last harvested.
func loadStoredScope(ctx context.Context, harvestStore *store.Store) (*seeds.ScopeMap, error) {
	storedSeeds, err := harvestStore.ListSeeds(ctx)
	var parsedSeeds []*seeds.Seed
	var redirects []seeds.Redirects
	for _, stored := range storedSeeds {
		if seed, err := seeds.ParseLine(stored.Line, seeds.GetDefaults()); err == nil {
			parsedSeeds = append(parsedSeeds, seed)
			redirects = append(
				redirects,
				seeds.Redirects{Chain: stored.Redirects.Chain, FinalURL: stored.Redirects.FinalURL},
			)
		}
	}
	scope := seeds.NewScopeMap(parsedSeeds)
	for i, seed := range parsedSeeds {
		scope.SetRedirects(seed, redirects[i])
	}
	return scope, err
}
