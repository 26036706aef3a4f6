package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"

	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// A Capture is what an archive or a saved page shows of a URL at one time.
type Capture struct {
	URL         string
	CapturedAt  time.Time
	Outcome     model.Outcome
	Reason      model.Reason
	RedirectURL string
	// Source replaces the stored source. Without one, DeletesSource deletes the stored source.
	Source        *EncodedSource
	DeletesSource bool
}

// getTimestamp returns the capture's time in Unix seconds. A failure says nothing about the page, so it has 0.
func (c Capture) getTimestamp() int64 {
	if c.Source == nil && !c.DeletesSource {
		return 0
	}
	return max(1, c.CapturedAt.Unix())
}

// PutCaptures stores the captures that are no older than what is known about their URL.
func (t *Tx) PutCaptures(ctx context.Context, captures []Capture) error {
	captures, err := t.selectNewestCaptures(ctx, captures)
	if err != nil {
		return err
	}
	const columnCount = 11
	var values []any
	var sources []*EncodedSource
	var urls, deletedURLs []string
	sites := map[string]bool{}
	for _, capture := range captures {
		site := urlutil.GetSite(capture.URL)
		sites[site] = true
		urls = append(urls, capture.URL)
		values = append(values, capture.URL, site, int64(PriorityPage), int64(0), int64(0), false, "",
			string(capture.Outcome), encodeReason(capture.Reason), capture.RedirectURL, capture.getTimestamp())
		if capture.Source != nil {
			sources = append(sources, capture.Source)
		} else if capture.DeletesSource {
			deletedURLs = append(deletedURLs, capture.URL)
		}
	}
	for site := range sites {
		if err := t.AddSite(ctx, site); err != nil {
			return err
		}
	}
	err = t.execRows(ctx, `
		INSERT INTO urls (url, site, priority, depth, redirect_count, in_sitemap, referrer,
			outcome, reason, redirect_url, checked_at)
		VALUES %s ON CONFLICT (url) DO UPDATE SET outcome = excluded.outcome, reason = excluded.reason,
			redirect_url = excluded.redirect_url, checked_at = excluded.checked_at`, columnCount, values)
	if err != nil {
		return err
	}
	if err := t.DiscardStagedChanges(ctx, urls); err != nil {
		return err
	}
	if err := t.DeleteSources(ctx, deletedURLs); err != nil {
		return err
	}
	return t.PutSources(ctx, sources)
}

// selectNewestCaptures returns the newest capture of each URL, ordered by URL, unless the store has a newer result.
func (t *Tx) selectNewestCaptures(ctx context.Context, captures []Capture) ([]Capture, error) {
	newestByURL := make(map[string]Capture, len(captures))
	for _, capture := range captures {
		if capture.getTimestamp() >= newestByURL[capture.URL].getTimestamp() {
			newestByURL[capture.URL] = capture
		}
	}
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var url string
		var storedTimestamp int64
		err := rows.Scan(&url, &storedTimestamp)
		if storedTimestamp > newestByURL[url].getTimestamp() {
			delete(newestByURL, url)
		}
		return err
	}, `SELECT url, checked_at FROM urls WHERE url = ANY($1)
			AND outcome IN ('indexed', 'redirect', 'gone', 'soft_404', 'noindex', 'robots_txt', 'removed')
		UNION ALL SELECT url, fetched_at FROM sources WHERE url = ANY($1) AND record = ''`,
		slices.Sorted(maps.Keys(newestByURL)))
	newest := make([]Capture, 0, len(newestByURL))
	for _, url := range slices.Sorted(maps.Keys(newestByURL)) {
		newest = append(newest, newestByURL[url])
	}
	return newest, err
}
