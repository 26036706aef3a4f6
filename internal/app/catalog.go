package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"harvest/internal/coverage"
	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/metadata"
)

// A Catalog is the read-only view of the store that the search site and its OAI-PMH endpoint publish.
// It is safe for concurrent use.
type Catalog struct {
	store     *store.Store
	documents *resolve.DocumentReader
	// isHarvestRunning reports whether a worker of the store can be alive.
	isHarvestRunning func() (bool, error)
}

// NewCatalog returns the catalog of the documents in documentStore.
func NewCatalog(documentStore *store.Store) *Catalog {
	return &Catalog{
		store:            documentStore,
		documents:        resolve.NewDocumentReader(documentStore),
		isHarvestRunning: func() (bool, error) { return true, nil },
	}
}

// GetDocument returns the resolved document with the given URL, or nil if there is none.
func (c *Catalog) GetDocument(ctx context.Context, url string) (*metadata.Document, error) {
	return c.documents.GetDocument(ctx, url)
}

// GetTitles returns the title, by URL, of each element of urls that is a document or resolves to one.
func (c *Catalog) GetTitles(ctx context.Context, urls []string) (map[string]string, error) {
	return c.store.GetTitles(ctx, urls)
}

// ListInboundRelations returns up to limit relations that other documents have to url, except those of its members.
func (c *Catalog) ListInboundRelations(ctx context.Context, url string, limit int) ([]model.InboundRelation, error) {
	return c.store.ListInboundRelations(ctx, url, limit)
}

// GetCollections returns the collections with the given IDs, by ID. Unknown IDs are omitted.
func (c *Catalog) GetCollections(ctx context.Context, ids []string) (map[string]metadata.Collection, error) {
	return c.store.GetCollections(ctx, ids)
}

// ListAncestors returns the path from a top-level collection to the collection with the given ID, inclusive.
// It is empty for an unknown ID.
func (c *Catalog) ListAncestors(ctx context.Context, id string) ([]metadata.Collection, error) {
	return c.store.ListAncestors(ctx, id)
}

// ListChildCollections returns one page of the collections that match query, and the number of all matches.
func (c *Catalog) ListChildCollections(
	ctx context.Context, query model.CollectionQuery,
) ([]metadata.Collection, int, error) {
	return c.store.ListChildCollections(ctx, query)
}

// ListCollectionsAfter returns up to limit collections with an ID greater than id, in ID order.
func (c *Catalog) ListCollectionsAfter(ctx context.Context, id string, limit int) ([]model.CollectionWithPath, error) {
	return c.store.ListCollectionsAfter(ctx, id, limit)
}

// ListChanges returns the changes that match query, in change log order.
func (c *Catalog) ListChanges(ctx context.Context, query model.ChangeQuery) ([]model.Change, error) {
	return c.documents.ListChanges(ctx, query)
}

// GetLastChange returns the latest change of the document with the given URL, or nil if there never was one.
func (c *Catalog) GetLastChange(ctx context.Context, url string) (*model.Change, error) {
	return c.documents.GetLastChange(ctx, url)
}

// GetLastChangeNumberBefore returns the change number that separates the changes before cutoff from the later ones.
func (c *Catalog) GetLastChangeNumberBefore(ctx context.Context, cutoff time.Time) (int64, error) {
	return c.store.GetLastChangeNumberBefore(ctx, cutoff)
}

// GetWatermark returns a lower bound on the time of every change that is not yet readable.
func (c *Catalog) GetWatermark(ctx context.Context) (time.Time, error) {
	return c.store.GetWatermark(ctx)
}

// A PublicSite is the information about a harvested site that visitors may see.
type PublicSite struct {
	// Name is the host, with the port if that is not the default.
	Name string
	// State is "ok", "unfinished" or "attention".
	State         string
	DocumentCount int
	// IsRunning is true while a harvest is working on the site.
	IsRunning bool
	// HarvestedAt is the end of the last pass, and SucceededAt that of the last complete pass without a problem.
	// Either is zero if there was none.
	HarvestedAt, SucceededAt time.Time
}

// ListSites returns every site that was harvested or imported, or that a record links to, ordered by name.
// It omits the sites that are taken down.
func (c *Catalog) ListSites(ctx context.Context) ([]PublicSite, error) {
	sites, err := c.store.ListSites(ctx)
	if err != nil {
		return nil, err
	}
	isHarvestRunning, err := c.isHarvestRunning()
	if err != nil {
		return nil, err
	}
	takedowns, err := c.store.GetTakedowns(ctx)
	if err != nil {
		return nil, err
	}
	sites = slices.DeleteFunc(sites, func(site store.Site) bool { return takedowns.HasTarget(site.Name) })
	publicSites := make([]PublicSite, len(sites))
	for i, site := range sites {
		publicSites[i] = PublicSite{
			Name:          site.Name,
			State:         string(site.GetState()),
			DocumentCount: site.Documents,
			HarvestedAt:   site.HarvestedAt,
			SucceededAt:   site.SucceededAt,
			IsRunning:     isHarvestRunning && site.HasWorker,
		}
	}
	return publicSites, nil
}

// GetLastRun returns when a harvest last ended and whether it failed, or nil if none has been attempted.
func (c *Catalog) GetLastRun(ctx context.Context) (*model.LastRun, error) {
	return c.store.GetLastRun(ctx)
}

// GetSiteLabels returns the display name of each site, by site name: the name option of its first seed that has one.
func (c *Catalog) GetSiteLabels(ctx context.Context) (map[string]string, error) {
	seeds, err := c.store.ListSeeds(ctx)
	if err != nil {
		return nil, err
	}
	labels := map[string]string{}
	for _, seed := range seeds {
		labels[seed.Site] = cmp.Or(labels[seed.Site], seed.Name)
	}
	return labels, nil
}

// AnalyzeCoverage computes the Dublin Core coverage of all documents. It reads every document.
func (c *Catalog) AnalyzeCoverage(ctx context.Context) (*coverage.Analysis, error) {
	return coverage.Analyze(ctx, c.store, "")
}

// IsTransient reports whether err, returned by another method, means that the database is temporarily unavailable.
func (c *Catalog) IsTransient(err error) bool { return store.IsTransient(err) }
