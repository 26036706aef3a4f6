package app

import (
	"context"
	"time"

	"harvest/harvest"
	"harvest/harvest/crawl"
	"harvest/harvest/fetch"
	"harvest/harvest/oai"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
	"harvest/internal/urlutil"
)

// ClientOptions configure the HTTP client.
type ClientOptions struct {
	// Agent is the product token, and Contact the operator's email address or URL.
	Agent, Contact string
	Timeout        time.Duration
	// Delay is the minimum time between two requests to a site that no seed covers.
	Delay              time.Duration
	ConnectionsPerHost int
}

// HarvestOptions say what to harvest, and how.
type HarvestOptions struct {
	Seeds      []*seeds.Seed
	Client     ClientOptions
	Classifier response.Options
	// MaxPages bounds the requests to each site, and Sample draws that many pages from its sitemaps. 0 disables either.
	MaxPages, Sample int
	AllowMassRemoval bool
	// LeaseDuration is how long a worker keeps its sites without renewing its lease. 0 selects the default.
	LeaseDuration time.Duration
	// Progress, if set, is updated during the harvest.
	Progress *harvest.Progress
	// RefreshInterval is the interval of a schedule. See [harvest.Options].
	RefreshInterval time.Duration
}

// newFetcher returns a fetcher that may connect to private IP addresses only for the hosts of trustedURLs.
func newFetcher(options ClientOptions, trustedURLs []string) *fetch.CollyFetcher {
	return fetch.NewCollyFetcher(fetch.Options{
		UserAgent:           fetch.FormatUserAgent(options.Agent, options.Contact),
		From:                urlutil.ExtractEmailAddress(options.Contact),
		Timeout:             options.Timeout,
		AllowedPrivateHosts: trustedURLs,
	})
}

// newClient returns a client for a use case that examines one URL. The caller must call closeClient.
func newClient(options ClientOptions, url string) (client *fetch.PolitenessClient, closeClient func()) {
	fetcher := newFetcher(options, []string{url})
	return fetch.NewPolitenessClient(fetcher, options.toPolitenessOptions()), fetcher.Close
}

func (o ClientOptions) toPolitenessOptions() fetch.PolitenessOptions {
	return fetch.PolitenessOptions{
		Agent:              o.Agent,
		ConnectionsPerHost: max(1, o.ConnectionsPerHost),
		GetDelay:           func(string) time.Duration { return o.Delay },
	}
}

// runCrawler wires the connectors and runs one harvest to its end.
func (a *App) runCrawler(ctx context.Context, options HarvestOptions) (harvest.Report, error) {
	var seedURLs []string
	for _, seed := range options.Seeds {
		seedURLs = append(seedURLs, seed.URL)
	}
	fetcher := newFetcher(options.Client, seedURLs)
	defer fetcher.Close()
	classifier := response.NewClassifier(options.Classifier)
	defer classifier.Close()

	scope := harvest.NewScope(options.Seeds)
	politeness := options.Client.toPolitenessOptions()
	politeness.GetDelay = func(site string) time.Duration { return scope.GetDelay(site, options.Client.Delay) }
	isStoreShared := a.isStoreShared
	newConnectors := func(ctx context.Context) ([]harvest.Connector, error) {
		pages, err := crawl.NewConnector(ctx, crawl.Options{
			Store: a.store, Classifier: classifier, Agent: options.Client.Agent,
			ConnectionsPerHost: politeness.ConnectionsPerHost, IsStoreShared: isStoreShared,
		})
		return []harvest.Connector{oai.NewConnector(a.store, classifier.GetMaxFileBytes()), pages}, err
	}
	return harvest.NewCoordinator(a.store, harvest.Options{
		Scope:            scope,
		Client:           fetch.NewPolitenessClient(fetcher, politeness),
		NewConnectors:    newConnectors,
		Limits:           harvest.Limits{MaxPages: options.MaxPages, SampleSize: options.Sample},
		Agent:            options.Client.Agent,
		AllowMassRemoval: options.AllowMassRemoval,
		IsStoreShared:    isStoreShared,
		LeaseDuration:    options.LeaseDuration,
		RefreshInterval:  options.RefreshInterval,
		Logger:           a.logger,
		Progress:         options.Progress,
	}).RunHarvest(ctx)
}
