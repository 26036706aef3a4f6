package crawl

import (
	"context"

	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
)

// unchangedRank is a depth and priority so large that a link with it leaves those of the URL as they are.
const unchangedRank = 1 << 20

// checkOutOfScopeDuplicates fetches each stored page that has left the scope and is a duplicate of a page in scope.
// Otherwise a directory that moved without redirects would stay in the index under its dead URLs.
func (c *SiteCrawler) checkOutOfScopeDuplicates(ctx context.Context) error {
	outOfScopeURLs := c.exclusions.outOfScopeURLs
	if len(outOfScopeURLs) == 0 || c.borrowedSeeds != nil || c.state.isStopped() {
		return nil
	}
	duplicates, err := c.findDuplicatesInScope(ctx, outOfScopeURLs)
	if err != nil {
		return err
	}
	c.borrowedSeeds = map[string]*seeds.Seed{}
	var links []store.Link
	for _, url := range outOfScopeURLs {
		if duplicateURL, ok := duplicates[url]; ok {
			c.borrowedSeeds[url], _ = c.site.Scope.FindSeed(duplicateURL)
			links = append(links, store.Link{
				URL: url, Priority: unchangedRank, Depth: unchangedRank,
				Outcome: model.OutcomeQueued, Revisit: store.RevisitAlways,
			})
		}
	}
	if len(links) == 0 {
		return nil
	}
	if err := c.queue.enqueueLinks(ctx, links); err != nil {
		return err
	}
	return c.crawlDueURLs(ctx)
}

// findDuplicatesInScope maps those of urls that have a duplicate in scope to it. The duplicate is one that an earlier
// run resolved, or a page with the same fingerprint that this pass added.
func (c *SiteCrawler) findDuplicatesInScope(ctx context.Context, urls []string) (map[string]string, error) {
	pairs, err := c.store.ListDuplicatePairs(ctx, c.site.Name)
	if err != nil {
		return nil, err
	}
	duplicates := map[string]string{}
	for duplicateURL, canonicalURL := range pairs {
		if c.site.Scope.Covers(duplicateURL) {
			duplicates[canonicalURL] = duplicateURL
		} else if c.site.Scope.Covers(canonicalURL) {
			duplicates[duplicateURL] = canonicalURL
		}
	}
	addedURLs, err := c.listAddedURLsByFingerprint(ctx)
	if err != nil || len(addedURLs) == 0 {
		return duplicates, err
	}
	for _, url := range urls {
		summary, err := c.store.GetSourceSummary(ctx, url)
		if err != nil {
			return nil, err
		}
		if addedURL := addedURLs[summary.Fingerprint]; addedURL != "" {
			duplicates[url] = addedURL
		}
	}
	return duplicates, nil
}

func (c *SiteCrawler) listAddedURLsByFingerprint(ctx context.Context) (map[int64]string, error) {
	changes, err := c.store.ListStagedChanges(ctx, store.ChangeScope{Site: c.site.Name}, c.site.Pass)
	addedURLs := map[int64]string{}
	for _, change := range changes {
		if change.Action == model.ActionAdd && change.Evidence.Fingerprint != 0 {
			addedURLs[change.Evidence.Fingerprint] = change.Key
		}
	}
	return addedURLs, err
}
