package crawl

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/seeds"
	"harvest/harvest/sitemap"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

const (
	maxSitemapNesting = 4
	// maxSitemapCount is what the sitemaps protocol lets one index list.
	maxSitemapCount = 50_000
	// maxSitemapURLBytes is the longest URL that the protocol allows.
	maxSitemapURLBytes = 2048
	// maxSitemapWarnings leaves room in the pass report for other warnings.
	maxSitemapWarnings = 8
)

// A sitemapReader finds the pages that a site lists in sitemaps and in robots.txt.
type sitemapReader struct {
	site    *harvest.Site
	origins *originCache
	queue   *frontierQueue
	links   *linkBuilder
}

// readNextOrigin queues what one new origin lists, and reports whether there was such an origin.
func (r *sitemapReader) readNextOrigin(ctx context.Context) (hasRead bool, err error) {
	for _, candidate := range r.origins.byURL {
		if candidate.hasReadSitemaps || candidate.rules.FetchError != nil || !r.shouldReadSitemaps() {
			continue
		}
		candidate.hasReadSitemaps = true
		if err := r.queue.enqueueLinks(ctx, r.buildIndexPageLinks(candidate)); err != nil {
			return false, err
		}
		references := r.listSitemaps(candidate)
		candidate.hasSitemap = len(references) > 0
		if defaultURL := candidate.url + "/sitemap.xml"; !candidate.hasSitemap && r.mayGuessList(defaultURL) {
			return true, r.tryUndeclaredSitemap(ctx, candidate, defaultURL)
		}
		warnings, err := r.walkSitemaps(ctx, candidate, references, r.queue.enqueueLinks)
		for _, warning := range warnings {
			r.site.Report.AddWarning(warning)
		}
		return true, err
	}
	return false, nil
}

// shouldReadSitemaps is false where the site has only OAI-PMH seeds and seeds with depth=0,
// and where a sitemap would take the only request of each run.
func (r *sitemapReader) shouldReadSitemaps() bool {
	followsLinks := func(seed *seeds.Seed) bool { return !seed.OAI && seed.Depth != 0 }
	return slices.ContainsFunc(r.site.ListSeeds(), followsLinks) && !r.site.Client.HasLongDelay()
}

func (r *sitemapReader) buildIndexPageLinks(of *origin) []store.Link {
	robotsURL := of.url + "/robots.txt"
	var links []store.Link
	for _, reference := range of.rules.IndexPages {
		if url, ok := r.resolveListedURL(robotsURL, reference); ok {
			links = append(links, store.Link{
				URL:      url,
				Referrer: robotsURL,
				Depth:    1,
				Priority: store.PriorityCollection,
				Outcome:  model.OutcomeQueued,
			})
		}
	}
	return links
}

// listSitemaps returns the sitemaps of an origin that are seeds, and those that its robots.txt names.
func (r *sitemapReader) listSitemaps(of *origin) []string {
	isOtherURL := func(url string) bool { return urlutil.GetOrigin(url) != of.url || !sitemap.HasSitemapName(url) }
	return append(slices.DeleteFunc(listSeedURLs(r.site), isOtherURL), of.rules.Sitemaps...)
}

// resolveListedURL resolves a reference in the list at listURL, and reports whether the URL is in scope.
func (r *sitemapReader) resolveListedURL(listURL, reference string) (string, bool) {
	url, ok := urlutil.NewBase(listURL).Resolve(reference)
	if !ok {
		return "", false
	}
	if known := r.origins.byURL[urlutil.GetOrigin(url)]; known != nil {
		url = known.rules.CleanURL(url)
	}
	return url, len(url) <= r.links.maxURLLength && r.site.Scope.Covers(url)
}

// A sitemapSet collects the sitemaps of the next nesting level, each once.
type sitemapSet struct {
	isSeen  map[string]bool
	pending []string
}

func (s *sitemapSet) addSitemap(baseURL, reference string) {
	url, ok := urlutil.NewBase(baseURL).Resolve(reference)
	if ok && !s.isSeen[url] && len(s.isSeen) < maxSitemapCount && len(url) <= maxSitemapURLBytes {
		s.isSeen[url] = true
		s.pending = append(s.pending, url)
	}
}

func (s *sitemapSet) takePending() []string {
	pending := s.pending
	s.pending = nil
	return pending
}

// walkSitemaps passes the in-scope pages of each sitemap to visit, breadth first through any sitemap indexes.
// It returns a warning for each sitemap that could not be read.
func (r *sitemapReader) walkSitemaps(
	ctx context.Context, of *origin, references []string, visit func(context.Context, []store.Link) error,
) (warnings []model.Reason, err error) {
	sitemaps := &sitemapSet{isSeen: map[string]bool{}}
	for _, reference := range references {
		sitemaps.addSitemap(of.url+"/robots.txt", reference)
	}
	failureCount := 0
	for level := 0; len(sitemaps.pending) > 0 && level <= maxSitemapNesting; level++ {
		for _, url := range sitemaps.takePending() {
			links, err := r.readSitemap(ctx, url, sitemaps)
			switch {
			case harvest.IsFatal(ctx, err):
				return warnings, cmp.Or(context.Cause(ctx), err)
			case err == nil:
				failureCount = 0
			default:
				failureCount++
				warning := model.NewReason(model.ReasonSitemapFailed, url).WithCause(model.GetErrorReason(err))
				warnings = append(warnings[:min(len(warnings), maxSitemapWarnings-1)], warning)
			}
			if err := visit(ctx, links); err != nil || failureCount == maxConsecutiveFailures {
				return warnings, err
			}
		}
	}
	if len(sitemaps.pending) > 0 {
		limit := strconv.Itoa(maxSitemapNesting)
		warnings = append(warnings, model.NewReason(model.ReasonSitemapNestedTooDeep, limit, sitemaps.pending[0]))
	}
	return warnings, nil
}

// readSitemap returns the links that it has read before any error, and adds the sitemaps of an index to nested.
func (r *sitemapReader) readSitemap(ctx context.Context, url string, nested *sitemapSet) ([]store.Link, error) {
	httpResponse, finalURL, err := r.fetchList(ctx, url)
	if err != nil {
		return nil, err
	}
	defer httpResponse.Release()
	var links []store.Link
	for entry, err := range sitemap.IterateEntriesOfURL(finalURL, bytes.NewReader(httpResponse.Body)) {
		if err != nil {
			return links, err
		}
		if entry.IsSitemap {
			nested.addSitemap(finalURL, entry.URL)
		} else if pageURL, ok := r.resolveListedURL(finalURL, entry.URL); ok {
			links = append(links, newListedLink(pageURL, finalURL))
		}
	}
	if httpResponse.Truncated {
		return links, sitemap.ErrTooLarge
	}
	return links, nil
}

// fetchList returns the 200 response for a sitemap or another list, which the caller releases, and its final URL.
func (r *sitemapReader) fetchList(ctx context.Context, url string) (*fetch.Response, string, error) {
	request := fetch.Request{URL: url, GetBodyLimit: func(http.Header) int64 { return sitemap.MaxSize }}
	httpResponse, finalURL, err := r.site.Client.FetchFollowingRedirects(ctx, request, false)
	if err == nil && httpResponse.StatusCode != http.StatusOK {
		httpResponse.Release()
		err = i18n.NewError(fetch.NewStatusReason(httpResponse.StatusCode))
	}
	if err != nil {
		return nil, "", err
	}
	return httpResponse, finalURL, nil
}

func newListedLink(url, listURL string) store.Link {
	return store.Link{
		URL: url, Referrer: listURL, Depth: 1, Priority: store.PriorityPage + 1,
		InSitemap: true, Outcome: model.OutcomeQueued,
	}
}
