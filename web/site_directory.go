package web

import (
	"cmp"
	"context"
	"strconv"
	"time"
)

// A siteDirectory caches the display names of the harvested sites.
type siteDirectory struct {
	cache *refreshingCache[siteLabels]
}

// siteLabels holds the display names that seeds assign, by site name.
type siteLabels map[string]string

// getLabel returns the display name of a site. The default is siteName.
func (l siteLabels) getLabel(siteName string) string { return cmp.Or(l[siteName], siteName) }

func newSiteDirectory(ctx context.Context, reader siteReader) *siteDirectory {
	loadLabels := func(ctx context.Context) (siteLabels, error) { return reader.GetSiteLabels(ctx) }
	return &siteDirectory{cache: newRefreshingCache(ctx, loadLabels)}
}

// getLabels returns labels that are about one second old at most. The cache version is the time and not the index
// version, because a label can change while no document does. It ignores errors, so that pages show host names
// while the database is unavailable.
func (d *siteDirectory) getLabels(ctx context.Context) siteLabels {
	labels, _ := d.cache.getValue(ctx, strconv.FormatInt(time.Now().Unix(), 10))
	return labels
}
