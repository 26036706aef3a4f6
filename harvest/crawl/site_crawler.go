package crawl

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
)

// maxConsecutiveFailures is the number of requests that may fail in a row before a site is left for the next run.
const maxConsecutiveFailures = 10

// A SiteCrawler runs one pass over the pages of one site. One goroutine owns it and its parts;
// the goroutines of the fetch pool use only the pageFetcher.
type SiteCrawler struct {
	site    *harvest.Site
	store   *store.Store
	options Options
	state   *stopState

	queue      *frontierQueue
	filters    []urlFilter
	exclusions *exclusionFilter
	sitemaps   *sitemapReader
	itemLists  *itemListReader
	sample     *sample
	cookies    redirectCookies
	fetcher    *pageFetcher
	recorder   *resultRecorder
	finalizer  *passFinalizer

	duplicateURLs map[string]bool
	// borrowedSeeds has a seed for each out-of-scope page that is checked all the same. It is nil before they are queued.
	borrowedSeeds           map[string]*seeds.Seed
	consecutiveFailureCount int
}

// runPass crawls until no URL is due, the crawler stops early, or the site is drained.
func (c *SiteCrawler) runPass(ctx context.Context) (harvest.StopReason, error) {
	if err := c.sample.drawOnce(ctx); err != nil {
		return 0, err
	}
	if err := c.crawlDueURLs(ctx); err != nil {
		return 0, err
	}
	if c.site.IsDraining() && !c.state.isStopped() {
		return harvest.StopDraining, nil
	}
	if err := c.checkOutOfScopeDuplicates(ctx); err != nil {
		return 0, err
	}
	err := c.finalizer.finalizePass(ctx)
	return c.state.reason, err
}

// crawlDueURLs feeds the fetch pool until it has nothing to do, and returns once all results are committed.
func (c *SiteCrawler) crawlDueURLs(ctx context.Context) error {
	c.site.SetDrainable(true)
	defer c.site.SetDrainable(false)
	c.queue.reset()
	defer c.queue.reset()
	pool := newFetchPool(ctx, c.fetcher, c.options.ConnectionsPerHost)
	defer pool.stop()
	for {
		if err := c.fillPool(ctx, pool); err != nil {
			return err
		}
		if c.isCrawlOver(pool) {
			return c.finishCrawl(ctx)
		}
		var retryTimer <-chan time.Time
		if c.queue.hasRetries() && pool.hasCapacity() && c.canStartRequests() {
			retryTimer = time.After(c.queue.getTimeUntilRetry())
		}
		select {
		case fetched := <-pool.results:
			pool.markFinished()
			if err := c.handleResult(ctx, fetched); err != nil {
				return err
			}
		case <-retryTimer:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (c *SiteCrawler) canStartRequests() bool { return !c.state.isStopped() && !c.site.IsDraining() }

func (c *SiteCrawler) isCrawlOver(pool *fetchPool) bool {
	if c.state.reason == harvest.StopUnavailable { // requests in flight are abandoned
		return true
	}
	return pool.isIdle() && (!c.queue.hasRetries() || !c.canStartRequests())
}

func (c *SiteCrawler) fillPool(ctx context.Context, pool *fetchPool) error {
	for pool.hasCapacity() && c.canStartRequests() {
		task, err := c.getNextTask(ctx)
		if task == nil {
			return err
		}
		pool.startTask(task)
	}
	return nil
}

// getNextTask returns nil where no task can start now. It records the URLs that need no request on the way.
func (c *SiteCrawler) getNextTask(ctx context.Context) (*fetchTask, error) {
	for !c.state.isStopped() {
		if task := c.queue.popDueRetry(); task != nil {
			return task, nil
		}
		entry, err := c.queue.peekEntry(ctx)
		if err != nil {
			return nil, err
		}
		// The seeds go first and alone, since their redirects decide the scope.
		if entry == nil || entry.Priority != store.PrioritySeed {
			if c.queue.hasSeedInFlight() {
				return nil, nil
			}
			hasRead, err := c.readSitemaps(ctx)
			if err != nil {
				return nil, err
			}
			if hasRead {
				continue
			}
		}
		if entry == nil {
			break
		}
		c.queue.popEntry()
		task, err := c.admitEntry(ctx, entry)
		if task != nil || err != nil {
			return task, err
		}
	}
	return nil, nil
}

func (c *SiteCrawler) readSitemaps(ctx context.Context) (hasRead bool, err error) {
	if c.sample.isActive() {
		return false, nil
	}
	if hasRead, err := c.sitemaps.readNextOrigin(ctx); hasRead || err != nil {
		return hasRead, err
	}
	return c.itemLists.readNextList(ctx)
}

// admitEntry returns the task for an entry that is to be requested. It records the result of a rejected entry,
// and leaves the entry due if the crawler stops.
func (c *SiteCrawler) admitEntry(ctx context.Context, entry *store.FrontierEntry) (*fetchTask, error) {
	task, err := c.newTask(ctx, entry)
	if err != nil {
		return nil, err
	}
	decision, err := applyFilters(ctx, c.filters, task)
	switch {
	case err != nil || decision.action == filterStop:
		return nil, err
	case decision.action == filterReject:
		return nil, c.recorder.recordResult(ctx, task, decision.result)
	}
	task.cookie = c.cookies.take(entry.URL)
	c.queue.markInFlight(task)
	return task, nil
}

func (c *SiteCrawler) newTask(ctx context.Context, entry *store.FrontierEntry) (*fetchTask, error) {
	task := &fetchTask{entry: entry, isSampled: c.sample.isActive(), isDuplicate: c.duplicateURLs[entry.URL]}
	task.seed, task.isSeedURL = c.site.Scope.FindSeed(entry.URL)
	if task.seed == nil && entry.Priority == store.PrioritySeed && c.options.IsStoreShared {
		// Another worker may have followed a seed's redirect to this site.
		if _, err := c.site.Scope.LoadRedirects(ctx, c.store); err != nil {
			return nil, err
		}
		task.seed, task.isSeedURL = c.site.Scope.FindSeed(entry.URL)
	}
	task.seed = cmp.Or(task.seed, c.borrowedSeeds[entry.URL])
	return task, nil
}

// handleResult retries or records what the fetch pool has returned.
func (c *SiteCrawler) handleResult(ctx context.Context, fetched fetchResult) error {
	task, result := fetched.task, fetched.result
	if fetched.err != nil {
		_, isRetryAfter := errors.AsType[*fetch.RetryAfterError](fetched.err)
		isFirstRefusal := isRetryAfter && !c.state.isStopped()
		if !c.state.stopForError(fetched.err) {
			return fetched.err
		}
		if !isFirstRefusal {
			return nil // the URL stays due
		}
		// An outcome moves the URL to the back of the queue, so that it does not end every pass.
		result = newFailure(model.GetErrorReason(fetched.err))
	} else if c.scheduleRetry(task, result) {
		return nil
	}
	c.queue.markFinished(task)
	return c.recorder.recordFetch(ctx, task, result)
}

// scheduleRetry counts a transient failure, and reports whether the task will be attempted again.
func (c *SiteCrawler) scheduleRetry(task *fetchTask, result urlResult) bool {
	if !result.isTransient {
		c.consecutiveFailureCount = 0
		return false
	}
	c.consecutiveFailureCount++
	if c.consecutiveFailureCount >= maxConsecutiveFailures {
		reason := model.NewReason(model.ReasonConsecutiveFailures, strconv.Itoa(maxConsecutiveFailures))
		c.state.stop(harvest.StopUnavailable, reason.WithCause(result.reason))
	}
	task.attemptCount++
	if task.attemptCount >= fetch.MaxAttempts {
		return false
	}
	task.lastFailure = result.reason
	c.queue.pushRetry(task, c.site.Client.GetBackoff(task.attemptCount))
	return true
}

// finishCrawl gives the tasks that still wait for a retry their last failure, so that the next pass starts elsewhere.
func (c *SiteCrawler) finishCrawl(ctx context.Context) error {
	if c.state.isStopped() {
		for _, task := range c.queue.retries {
			if err := c.recorder.recordResult(ctx, task, newFailure(task.lastFailure)); err != nil {
				return err
			}
		}
	}
	return c.queue.sink.Flush(ctx)
}
