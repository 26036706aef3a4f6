package store

import (
	"context"
	"slices"
)

// MarkDirty appends urls to the queue of URLs to resolve.
func (t *Tx) MarkDirty(ctx context.Context, urls []string) error {
	values := make([]any, len(urls))
	for i, url := range urls {
		values[i] = url
	}
	return t.execRows(ctx, `INSERT INTO dirty (url) VALUES %s`, 1, values)
}

// HasDirtyURLs reports whether any URL is waiting to be resolved: it is queued, or the profile of its site is stale.
func (s *Store) HasDirtyURLs(ctx context.Context) (bool, error) {
	return queryValue[bool](ctx, s,
		`SELECT EXISTS (SELECT 1 FROM dirty) OR EXISTS (SELECT 1 FROM site_profiles WHERE pending_changes > 0)`)
}

// HasQueuedURLs reports whether the queue of URLs to resolve has an entry.
func (s *Store) HasQueuedURLs(ctx context.Context) (bool, error) { return hasQueuedURLs(ctx, s) }

// HasQueuedURLs is [Store.HasQueuedURLs] within t.
func (t *Tx) HasQueuedURLs(ctx context.Context) (bool, error) { return hasQueuedURLs(ctx, t) }

func hasQueuedURLs(ctx context.Context, database querier) (bool, error) {
	return queryValue[bool](ctx, database, `SELECT EXISTS (SELECT 1 FROM dirty)`)
}

// DequeueDirtyURLs acquires the resolver's lock, removes up to limit of the oldest entries from the queue,
// and returns their distinct URLs in sorted order.
func (t *Tx) DequeueDirtyURLs(ctx context.Context, limit int) ([]string, error) {
	if err := t.store.dialect.lock(ctx, t, lock{number: resolveLock}); err != nil {
		return nil, err
	}
	urls, err := queryColumn[string](ctx, t,
		`DELETE FROM dirty WHERE id IN (SELECT id FROM dirty ORDER BY id LIMIT $1) RETURNING url`, limit)
	slices.Sort(urls)
	return slices.Compact(urls), err
}
