// Package crawl is the connector for web pages. For each site a [SiteCrawler] takes the due URLs from the frontier,
// passes them through the URL filters, fetches and classifies them in a pool, plans the change to what is stored,
// and writes the result to the sink. The seeds come first, then the sitemaps, then every other URL.
package crawl

import (
	"context"
	"sync"

	"harvest/harvest"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
	"harvest/harvest/trap"
	"harvest/internal/store"
)

// Options configure a [Connector].
type Options struct {
	Store      *store.Store
	Classifier *response.Classifier
	// Agent is the crawler's product token, which selects the robots tags that apply.
	Agent              string
	ConnectionsPerHost int
	// IsStoreShared is true where another worker may follow a seed's redirect to a site of this one.
	IsStoreShared bool
}

// A Connector crawls web pages. It holds the caches that the sites of one worker share.
type Connector struct {
	options  Options
	seenURLs *seenURLCache
	shingles *trap.ShingleCache
	// duplicateURLs were no documents when the connector was created, and so do not count as unchanged ones.
	duplicateURLs map[string]bool

	mutex    sync.Mutex
	crawlers map[string]*SiteCrawler
}

// NewConnector returns a connector for one worker.
func NewConnector(ctx context.Context, options Options) (*Connector, error) {
	duplicateURLs, err := options.Store.ListDuplicateURLs(ctx)
	if err != nil {
		return nil, err
	}
	return &Connector{
		options:       options,
		seenURLs:      newSeenURLCache(),
		shingles:      trap.NewShingleCache(),
		duplicateURLs: duplicateURLs,
		crawlers:      map[string]*SiteCrawler{},
	}, nil
}

// HarvestSite implements [harvest.Connector].
func (c *Connector) HarvestSite(
	ctx context.Context,
	site *harvest.Site,
	sink harvest.Sink,
) (harvest.StopReason, error) {
	return c.getCrawler(site, sink).runPass(ctx)
}

// getCrawler returns the crawler of the site's current pass, so that its budget and trap statistics outlast one call.
func (c *Connector) getCrawler(site *harvest.Site, sink harvest.Sink) *SiteCrawler {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	crawler := c.crawlers[site.Name]
	if crawler == nil || crawler.site != site {
		crawler = c.newSiteCrawler(site, sink)
		c.crawlers[site.Name] = crawler
	}
	return crawler
}

// newSiteCrawler wires the parts of one site's crawler.
func (c *Connector) newSiteCrawler(site *harvest.Site, sink harvest.Sink) *SiteCrawler {
	harvestStore := c.options.Store
	state := &stopState{report: &site.Report}
	traps := &trap.Detector{}
	cookies := redirectCookies{}
	queue := &frontierQueue{site: site, sink: sink, store: harvestStore}
	origins := &originCache{site: site, sink: sink, state: state, byURL: map[string]*origin{}}
	links := &linkBuilder{scope: site.Scope, seenURLs: c.seenURLs, maxURLLength: harvestStore.GetMaxURLLength()}
	sitemaps := &sitemapReader{site: site, origins: origins, queue: queue, links: links}
	sample := &sample{site: site, store: harvestStore, origins: origins, queue: queue, sitemaps: sitemaps}
	exclusions := &exclusionFilter{site: site, store: harvestStore, origins: origins, state: state}
	budget := &budgetFilter{site: site, sample: sample, state: state, requestCountBySeed: map[*seeds.Seed]int{}}
	limits := &crawlLimitFilter{sample: sample, cookies: cookies, traps: traps, links: links}
	recorder := &resultRecorder{
		site: site, store: harvestStore, queue: queue, links: links,
		sample: sample, cookies: cookies,
	}
	probe := &soft404Probe{client: site.Client, scope: site.Scope, classifier: c.options.Classifier}
	platforms := &platformTracker{isNamespaceSeen: map[string]bool{}}
	variants := &variantFilter{store: harvestStore, links: links, evidenceByParameter: map[string]*parameterEvidence{}}
	planner := &changePlanner{
		site: site, store: harvestStore, probe: probe, links: links,
		traps: traps, shingles: c.shingles, platforms: platforms, variants: variants,
	}
	return &SiteCrawler{
		site: site, store: harvestStore, options: c.options, state: state,
		queue: queue, filters: []urlFilter{exclusions, platforms, variants, limits, budget},
		sitemaps: sitemaps, itemLists: &itemListReader{site: site, platforms: platforms, sitemaps: sitemaps},
		sample: sample, cookies: cookies, recorder: recorder, duplicateURLs: c.duplicateURLs,
		fetcher: &pageFetcher{
			client: site.Client, classifier: c.options.Classifier, store: harvestStore,
			planner: planner, agent: c.options.Agent,
		},
		finalizer: &passFinalizer{
			site: site, sink: sink, store: harvestStore, state: state,
			origins: origins, exclusions: exclusions, recorder: recorder, traps: traps,
		},
		exclusions: exclusions,
	}
}
