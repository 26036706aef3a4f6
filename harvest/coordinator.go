// Package harvest runs a harvest: it takes each site that the seeds cover through one pass.
//
// A [Coordinator] keeps a worker running under a lease. The worker claims sites and gives each to the [Connector]s,
// such as the web crawler and the OAI-PMH harvester. They write outcomes, sources and staged changes to a [Sink],
// which batches them into transactions. All state is in the store, so a run can be killed at any moment,
// and several workers can share one.
package harvest

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"harvest/harvest/fetch"
	"harvest/internal/store"
)

// DefaultLeaseDuration is how long a worker keeps its sites without renewing its lease.
const DefaultLeaseDuration = 20 * time.Second

// Options configure a [Coordinator].
type Options struct {
	Scope  *Scope
	Client *fetch.PolitenessClient
	// NewConnectors returns the connectors, in the order in which each site is given to them.
	// It is called for each lease, because their caches are invalid once uncommitted work has been dropped.
	NewConnectors func(ctx context.Context) ([]Connector, error)
	Limits        Limits
	// Agent is the crawler's product token. Workers share a run only if it is the same.
	Agent            string
	AllowMassRemoval bool
	// IsStoreShared is true where other workers may use the store at the same time.
	IsStoreShared bool
	// LeaseDuration is in whole seconds. 0 selects DefaultLeaseDuration.
	LeaseDuration time.Duration
	// RefreshInterval, if set, starts a site's next pass that long after its last one ended,
	// for as long as a slower site keeps the run from ending.
	RefreshInterval time.Duration
	Logger          *slog.Logger
	// Progress, if set, is updated during the run.
	Progress *Progress
}

// Limits bound the work of one run on each site. 0 disables a limit.
type Limits struct {
	MaxPages int
	// SampleSize is the number of pages to draw from the site's sitemaps, in place of following links.
	SampleSize int
}

// Progress counts a run's work while it goes on.
type Progress struct {
	Requests, Stored, Failed atomic.Int64
}

// A Report is how a run ended.
type Report struct {
	Run                 int64
	Unchanged, HeldBack int
	// Sites are the sites of the run, ordered by name.
	Sites []store.Site
}

// A Coordinator runs one harvest. It starts a new worker whenever the last has lost its lease or the database.
type Coordinator struct {
	store   *store.Store
	options Options
}

// NewCoordinator returns a coordinator that harvests into harvestStore.
func NewCoordinator(harvestStore *store.Store, options Options) *Coordinator {
	options.LeaseDuration = cmp.Or(options.LeaseDuration, DefaultLeaseDuration)
	options.Progress = cmp.Or(options.Progress, &Progress{})
	return &Coordinator{store: harvestStore, options: options}
}

// RunHarvest returns when the pass of every site has ended. It fails only where the store does, or ctx is cancelled.
func (c *Coordinator) RunHarvest(ctx context.Context) (Report, error) {
	registration := store.Worker{LeaseDuration: c.options.LeaseDuration}
	for isOutageLogged := false; ; {
		var err error
		registration, err = runWorker(ctx, c.store, &c.options, registration)
		switch {
		case ctx.Err() != nil:
			return Report{}, ctx.Err()
		case err == nil:
			return c.buildReport(ctx, registration.Run)
		case !store.IsTransient(err) && !errors.Is(err, store.ErrLeaseLost):
			return Report{}, err
		case !isOutageLogged:
			c.options.Logger.Warn("waiting to join the harvest again", "cause", err)
		}
		isOutageLogged = c.store.Ping(ctx) != nil
		if err := fetch.Sleep(ctx, time.Second); err != nil {
			return Report{}, err
		}
	}
}

func (c *Coordinator) buildReport(ctx context.Context, run int64) (Report, error) {
	report := Report{Run: run}
	sites, err := c.store.ListSites(ctx)
	for _, site := range sites {
		if site.Run == run {
			report.Unchanged += site.Unchanged
			report.HeldBack += site.HeldCount + site.RejectedCount
			report.Sites = append(report.Sites, site)
		}
	}
	return report, err
}
