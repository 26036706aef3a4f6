package importer

import (
	"bytes"
	"context"
	"net/http"

	"harvest/harvest/robots"
	"harvest/harvest/warc"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// robotsFilesBySite has the newest captured robots.txt of each site, for the coverage report.
type robotsFilesBySite map[string]warc.Capture

func (f robotsFilesBySite) addCapture(capture warc.Capture) {
	site := urlutil.GetSite(capture.URL)
	if capture.StatusCode == http.StatusOK && capture.Err == nil && !capture.Date.Before(f[site].Date) {
		capture.Body = bytes.Clone(capture.Body[:min(len(capture.Body), robots.MaxSize+1)]) // as the crawler reads
		f[site] = capture
	}
}

// saveFiles stores the files, except for sites that the crawler has visited, whose stored robots.txt is newer.
func (f robotsFilesBySite) saveFiles(ctx context.Context, destination Store) error {
	sites, err := destination.ListSites(ctx)
	if err != nil {
		return err
	}
	return destination.Update(ctx, func(tx *store.Tx) error {
		for _, site := range sites {
			capture, ok := f[site.Name]
			if !ok || site.Run != 0 {
				continue
			}
			if err := tx.SetRobotsFile(ctx, site.Name, capture.Body, 0); err != nil {
				return err
			}
		}
		return nil
	})
}
