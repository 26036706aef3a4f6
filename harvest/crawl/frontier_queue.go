package crawl

import (
	"context"
	"slices"
	"time"

	"harvest/harvest"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

const (
	// totalQueueLength is about the number of entries that all the sites of a worker have in memory.
	totalQueueLength               = 100_000
	minQueueLength, maxQueueLength = 16, 1000
	// linkChunkSize bounds the links of one update.
	linkChunkSize = 2000
)

// A frontierQueue is the part of a site's stored frontier that is needed next.
type frontierQueue struct {
	site  *harvest.Site
	sink  harvest.Sink
	store *store.Store

	entries []*store.FrontierEntry
	// hasMore is true where the store may have further due URLs, and isStale where some of them come before entries.
	hasMore, isStale bool
	// inFlight has the IDs of the entries that are being fetched or wait for a retry.
	inFlight          map[int64]bool
	seedInFlightCount int
	// retries is ordered by retryAt.
	retries []*fetchTask
}

// reset drops everything that is in memory.
func (q *frontierQueue) reset() {
	*q = frontierQueue{site: q.site, sink: q.sink, store: q.store, hasMore: true, inFlight: map[int64]bool{}}
}

// peekEntry returns the next entry without removing it, or nil where none is due.
func (q *frontierQueue) peekEntry(ctx context.Context) (*store.FrontierEntry, error) {
	if q.isStale || len(q.entries) == 0 && q.hasMore {
		if err := q.refill(ctx); err != nil {
			return nil, err
		}
	}
	if len(q.entries) == 0 {
		return nil, nil
	}
	return q.entries[0], nil
}

func (q *frontierQueue) popEntry() { q.entries = q.entries[1:] }

func (q *frontierQueue) refill(ctx context.Context) error {
	if err := q.sink.Flush(ctx); err != nil {
		return err
	}
	share := totalQueueLength / max(1, q.site.CountActiveSites())
	limit := len(q.inFlight) + max(minQueueLength, min(maxQueueLength, share))
	entries, err := q.store.ListDueURLs(ctx, q.site.Name, q.site.Pass, limit)
	q.hasMore = len(entries) == limit
	q.isStale = false
	q.entries = slices.DeleteFunc(entries, func(entry *store.FrontierEntry) bool { return q.inFlight[entry.ID] })
	return err
}

// invalidate has the next entry read from the store again.
func (q *frontierQueue) invalidate() { q.isStale = true }

// writeUpdate writes update to the sink, and notes the URLs that its links make due on this site.
func (q *frontierQueue) writeUpdate(ctx context.Context, update harvest.Update) error {
	for i := range update.Links {
		link := &update.Links[i]
		if link.Outcome == model.OutcomeQueued && urlutil.GetSite(link.URL) == q.site.Name {
			q.hasMore = true
			q.isStale = q.isStale || link.Priority < store.PriorityPage
		}
	}
	return q.sink.Write(ctx, update)
}

// enqueueLinks adds links that come from no page to the frontier.
func (q *frontierQueue) enqueueLinks(ctx context.Context, links []store.Link) error {
	for chunk := range slices.Chunk(links, linkChunkSize) {
		if err := q.writeUpdate(ctx, harvest.Update{Links: chunk}); err != nil {
			return err
		}
	}
	return nil
}

func (q *frontierQueue) markInFlight(task *fetchTask) {
	q.inFlight[task.entry.ID] = true
	if task.isSeedURL {
		q.seedInFlightCount++
	}
}

func (q *frontierQueue) markFinished(task *fetchTask) {
	delete(q.inFlight, task.entry.ID)
	if task.isSeedURL {
		q.seedInFlightCount--
	}
}

func (q *frontierQueue) hasSeedInFlight() bool { return q.seedInFlightCount > 0 }

func (q *frontierQueue) hasRetries() bool { return len(q.retries) > 0 }

func (q *frontierQueue) getTimeUntilRetry() time.Duration { return time.Until(q.retries[0].retryAt) }

func (q *frontierQueue) pushRetry(task *fetchTask, backoff time.Duration) {
	task.retryAt = time.Now().Add(backoff)
	compareRetryTime := func(other *fetchTask, retryAt time.Time) int { return other.retryAt.Compare(retryAt) }
	index, _ := slices.BinarySearchFunc(q.retries, task.retryAt, compareRetryTime)
	q.retries = slices.Insert(q.retries, index, task)
}

// popDueRetry returns the first task whose backoff has passed, or nil.
func (q *frontierQueue) popDueRetry() *fetchTask {
	if !q.hasRetries() || q.getTimeUntilRetry() > 0 {
		return nil
	}
	task := q.retries[0]
	q.retries = q.retries[1:]
	return task
}
