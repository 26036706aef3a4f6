package crawl

import (
	"context"
	"slices"
	"strings"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// removeFormerRedirectScopes removes the pages that were in scope only while a seed had a temporary redirect.
func (f *passFinalizer) removeFormerRedirectScopes(ctx context.Context) error {
	for _, seed := range f.site.ListSeeds() {
		redirects := f.site.Scope.GetRedirects(seed)
		formerURLs := slices.DeleteFunc(slices.Clone(redirects.TemporaryURLs), f.site.Scope.Covers)
		hasLanded := len(redirects.Chain) == 0 || redirects.FinalURL != ""
		if len(formerURLs) == 0 || !hasLanded || urlutil.GetSite(seed.URL) != f.site.Name {
			continue
		}
		if err := f.removeFormerRedirectScope(ctx, seed, formerURLs); err != nil {
			return err
		}
	}
	return nil
}

// removeFormerRedirectScope removes the out-of-scope pages of seed that lie in the directory of one of formerURLs.
// Pages above the seed's own directory were never asked for, and are deleted at once. For the others the removal policy
// decides, since the seed may lead elsewhere only because of an outage.
func (f *passFinalizer) removeFormerRedirectScope(ctx context.Context, seed *seeds.Seed, formerURLs []string) error {
	entries, err := f.store.ListPagesOfSeed(ctx, seed.GetKey())
	if err != nil {
		return err
	}
	reason := model.NewReason(model.ReasonFormerSeedRedirect, seed.URL)
	update := harvest.Update{Override: &harvest.OutcomeOverride{Outcome: model.OutcomeOutOfScope, Reason: reason}}
	for _, entry := range entries {
		index := slices.IndexFunc(
			formerURLs,
			func(formerURL string) bool { return isInDirectoryOf(entry.URL, formerURL) },
		)
		if index < 0 || f.site.Scope.Covers(entry.URL) {
			continue
		}
		update.Override.URLs = append(update.Override.URLs, entry.URL)
		if urlutil.GetSite(entry.URL) == f.site.Name && isInParentDirectory(formerURLs[index], seed.URL) {
			update.DeletedURLs = append(update.DeletedURLs, entry.URL)
			continue
		}
		update.StagedChanges = append(update.StagedChanges, store.ChangeToStage{
			Change: model.StagedChange{Key: entry.URL, Action: model.ActionDelete},
			Scope:  store.ChangeScope{Site: f.site.Name}, Pass: f.site.Pass, URLID: entry.ID,
		})
	}
	if len(update.Override.URLs) == 0 {
		return f.site.Scope.ForgetTemporaryURLs(ctx, f.store, seed, formerURLs)
	}
	return f.sink.Write(ctx, update)
}

func isInDirectoryOf(url, otherURL string) bool {
	return urlutil.GetSite(url) == urlutil.GetSite(otherURL) &&
		strings.HasPrefix(urlutil.GetRequestURI(url), seeds.GetDirectoryPath(otherURL))
}
