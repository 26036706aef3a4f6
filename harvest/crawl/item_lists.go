package crawl

import (
	"cmp"
	"context"
	"slices"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/platform"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// pagesPerListRequest is the part of a page budget that pays for one request to a platform's API.
const pagesPerListRequest = 10

// An itemListReader queues the items that a site lists without naming the list in robots.txt.
// Such a list need not exist, so a failure is not reported.
type itemListReader struct {
	site      *harvest.Site
	platforms *platformTracker
	sitemaps  *sitemapReader
}

// readNextList reads one list of a platform that the pass has found, and reports whether there was one.
func (r *itemListReader) readNextList(ctx context.Context) (hasRead bool, err error) {
	list, ok := r.platforms.takeUnreadList()
	if !ok {
		return false, nil
	}
	listURL := list.Path
	of := r.sitemaps.origins.byURL[urlutil.GetOrigin(listURL)]
	switch {
	case of == nil || !r.sitemaps.mayGuessList(listURL):
	case list.Format == platform.FormatSitemap:
		err = r.sitemaps.tryUndeclaredSitemap(ctx, of, listURL)
	case list.Format == platform.FormatAPI:
		err = r.readAPI(ctx, listURL, list)
	default:
		err = r.enqueueItems(ctx, of.url+"/", []string{listURL})
	}
	return true, err
}

func (r *itemListReader) readAPI(ctx context.Context, firstURL string, list platform.ItemList) error {
	parts := &sitemapSet{isSeen: map[string]bool{}}
	parts.addSitemap(firstURL, firstURL)
	for remainingRequests := r.getMaxRequestCount(); remainingRequests > 0 && len(parts.pending) > 0; remainingRequests-- {
		listURL := parts.pending[0]
		parts.pending = parts.pending[1:]
		httpResponse, finalURL, err := r.sitemaps.fetchList(ctx, listURL)
		if harvest.IsFatal(ctx, err) {
			return cmp.Or(context.Cause(ctx), err)
		}
		if httpResponse == nil {
			break
		}
		itemReferences, listReferences, _ := list.Parse(httpResponse.Body) // the crawl follows links in any case
		httpResponse.Release()
		for _, reference := range listReferences {
			parts.addSitemap(finalURL, reference)
		}
		if err := r.enqueueItems(ctx, finalURL, itemReferences); err != nil {
			return err
		}
	}
	return nil
}

// getMaxRequestCount keeps the requests for a list in proportion to the run's page budget, if it has one.
func (r *itemListReader) getMaxRequestCount() int {
	budget := r.site.Limits.MaxPages
	for _, seed := range r.site.ListSeeds() {
		budget = max(budget, seed.MaxPages)
	}
	if budget == 0 {
		return maxSitemapCount
	}
	return 1 + budget/pagesPerListRequest
}

func (r *itemListReader) enqueueItems(ctx context.Context, listURL string, references []string) error {
	var links []store.Link
	for _, reference := range references {
		if url, ok := r.sitemaps.resolveListedURL(listURL, reference); ok {
			links = append(links, newListedLink(url, listURL))
		}
	}
	return r.sitemaps.queue.enqueueLinks(ctx, links)
}

// mayGuessList reports whether to request a list that the site does not declare. A depth limit asks for
// the pages near the seed, and a list would make every page one link away.
func (r *sitemapReader) mayGuessList(listURL string) bool {
	forbidsList := func(seed *seeds.Seed) bool {
		return !seed.OAI && (seed.Depth > 0 || seeds.FindMatchingPattern(seed.Exclude, listURL) != nil)
	}
	return r.shouldReadSitemaps() && !slices.ContainsFunc(r.site.ListSeeds(), forbidsList)
}

// tryUndeclaredSitemap reads the sitemap at url, unless it is at the root of an origin that has another.
func (r *sitemapReader) tryUndeclaredSitemap(ctx context.Context, of *origin, url string) error {
	if of.hasSitemap && seeds.GetDirectoryPath(url) == "/" {
		return nil
	}
	_, err := r.walkSitemaps(ctx, of, []string{url}, func(ctx context.Context, links []store.Link) error {
		of.hasSitemap = of.hasSitemap || len(links) > 0
		return r.queue.enqueueLinks(ctx, links)
	})
	return err
}
