package crawl

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// A sample restricts a pass to the sitemap URLs with the smallest hashes: a random choice that is the same in every run.
type sample struct {
	site     *harvest.Site
	store    *store.Store
	origins  *originCache
	queue    *frontierQueue
	sitemaps *sitemapReader

	isDrawn bool
	// urls is nil where the site is not sampled.
	urls map[string]bool
	// maxHash is the largest hash that the sample would take.
	maxHash uint64
	// unlistedCount counts the stored pages that were admitted although no sitemap lists them now.
	unlistedCount int
}

func hashForSample(url string) uint64 { return xxhash.Sum64String(urlutil.GetRequestURI(url)) }

func (s *sample) isActive() bool { return s.urls != nil }

// admitEntry reports whether entry is in the sample. It also admits a stored page that would be drawn if it were
// still listed, so that a page that is gone leaves the index.
func (s *sample) admitEntry(entry *store.FrontierEntry) bool {
	isUnlisted := !s.urls[entry.URL] && entry.HasPage() && hashForSample(entry.URL) <= s.maxHash
	if isUnlisted && s.unlistedCount < s.site.Limits.SampleSize {
		s.urls[entry.URL] = true
		s.unlistedCount++
	}
	return s.urls[entry.URL]
}

// addRedirectTarget admits the target of a sampled URL's redirect.
func (s *sample) addRedirectTarget(url string) {
	if s.isActive() {
		s.urls[url] = true
	}
}

// drawOnce draws the sample and queues its URLs, if the run has a sample size and has not done so.
func (s *sample) drawOnce(ctx context.Context) error {
	size := s.site.Limits.SampleSize
	if size == 0 || s.isDrawn {
		return nil
	}
	s.isDrawn = true
	seedOrigin, err := s.getSeedOrigin(ctx)
	if seedOrigin == nil || seedOrigin.rules.FetchError != nil || seedOrigin.rules.CheckVisitTime() != nil {
		return err
	}
	links, listedCount, warnings, err := s.selectLinks(ctx, seedOrigin)
	if err != nil {
		return err
	}
	if len(links) == 0 {
		s.site.Report.AddWarning(model.NewReason(model.ReasonSampleWithoutSitemap, strconv.Itoa(size)))
		return nil
	}
	s.site.Report.AddWarning(
		model.NewReason(model.ReasonSampleDrawn, strconv.Itoa(len(links)), strconv.Itoa(listedCount)),
	)
	for _, warning := range warnings {
		s.site.Report.AddWarning(warning)
	}
	return s.activate(ctx, links)
}

// getSeedOrigin returns the origin of the first web seed URL on the site, or nil.
func (s *sample) getSeedOrigin(ctx context.Context) (*origin, error) {
	for _, seed := range s.site.ListSeeds() {
		for _, url := range s.site.Scope.GetRedirectChain(seed) {
			if !seed.OAI && urlutil.GetSite(url) == s.site.Name {
				return s.origins.getOrigin(ctx, url)
			}
		}
	}
	return nil, nil
}

// selectLinks returns the listed links with the smallest hashes, in the order of their hashes.
func (s *sample) selectLinks(
	ctx context.Context, seedOrigin *origin,
) (selected []store.Link, listedCount int, warnings []model.Reason, err error) {
	references := s.sitemaps.listSitemaps(seedOrigin)
	if len(references) == 0 {
		references = []string{"/sitemap.xml"}
	}
	mergeLinks := func(_ context.Context, links []store.Link) error {
		linksByHash := map[uint64]store.Link{}
		for _, link := range append(selected, links...) {
			if s.canFetch(seedOrigin, link.URL) {
				linksByHash[hashForSample(link.URL)] = link
			}
		}
		listedCount += len(linksByHash) - len(selected)
		hashes := slices.Sorted(maps.Keys(linksByHash))
		selected = nil
		for _, hash := range hashes[:min(len(hashes), s.site.Limits.SampleSize)] {
			selected = append(selected, linksByHash[hash])
		}
		return nil
	}
	warnings, err = s.sitemaps.walkSitemaps(ctx, seedOrigin, references, mergeLinks)
	return selected, listedCount, warnings, err
}

func (s *sample) canFetch(seedOrigin *origin, url string) bool {
	seed, _ := s.site.Scope.FindSeed(url)
	return seed != nil && urlutil.GetSite(url) == s.site.Name && seedOrigin.rules.Check(url).Allowed &&
		seeds.FindMatchingPattern(seed.Exclude, url) == nil
}

func (s *sample) activate(ctx context.Context, links []store.Link) error {
	s.urls = map[string]bool{}
	s.maxHash = math.MaxUint64
	if len(links) == s.site.Limits.SampleSize {
		s.maxHash = hashForSample(links[len(links)-1].URL)
	}
	for _, link := range links {
		// The last run's redirect target is admitted too, since it may be due before the URL that leads to it.
		targetURL, err := getStoredRedirectTarget(ctx, s.store, link.URL)
		if err != nil {
			return err
		}
		s.urls[link.URL] = true
		s.urls[targetURL] = true
	}
	return s.queue.enqueueLinks(ctx, links)
}
