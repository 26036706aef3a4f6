package harvest

import (
	"context"
	"errors"
	"sync"
	"time"

	"harvest/harvest/fetch"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// maxRetryAfter is the longest Retry-After that later runs obey.
const maxRetryAfter = 24 * time.Hour

// A WaitError says that a site allows no request for longer than a run waits.
type WaitError struct{ reason model.Reason }

func (e *WaitError) Error() string { return i18n.FormatReason(e.reason) }

// GetReason implements [model.ReasonError].
func (e *WaitError) GetReason() model.Reason { return e.reason }

// IsFatal reports whether err, from a [SiteClient] or a [Sink], must end the connector rather than one request.
func IsFatal(ctx context.Context, err error) bool {
	_, isStoreError := errors.AsType[*store.Error](err)
	return err != nil && (ctx.Err() != nil || isStoreError || errors.Is(err, store.ErrLeaseLost))
}

// A SiteClient sends the requests of one site's pass. It adds to the politeness client what depends on the run:
// no request is sent without the lease, and a very long delay fails with a [WaitError] so that the run can end.
type SiteClient struct {
	site     string
	client   *fetch.PolitenessClient
	store    *store.Store
	lease    *lease
	progress *Progress
	// nextRequestAt is the time that an earlier run was told to wait for, or zero.
	nextRequestAt time.Time
	// isOnlySite is true where waiting for a long crawl delay holds up no other site.
	isOnlySite bool
	// longDelayMutex lets only one request at a time check a long delay and start.
	longDelayMutex sync.Mutex

	// The fields below belong to the goroutine that calls GetRobotsRules.
	rulesByOrigin    map[string]*fetch.RobotsRules
	hasRobotsChanged bool
}

func (c *SiteClient) getRateLimiter() *fetch.HostRateLimiter { return c.client.GetRateLimiter(c.site) }

// GetBackoff returns the wait after attemptCount failed attempts.
func (c *SiteClient) GetBackoff(attemptCount int) time.Duration {
	return c.client.GetBackoff(attemptCount)
}

// HasLongDelay reports whether the crawl delay limits this run to one request to the site.
func (c *SiteClient) HasLongDelay() bool {
	return !c.isOnlySite && c.getRateLimiter().GetDelay() > fetch.MaxPause
}

func (c *SiteClient) checkWait() error {
	if time.Until(c.nextRequestAt) > fetch.MaxPause {
		return &WaitError{model.NewReason(model.ReasonNextRequestTime, c.nextRequestAt.Format("2006-01-02 15:04 MST"))}
	}
	if c.HasLongDelay() && c.getRateLimiter().GetRemainingDelay() > fetch.MaxPause {
		return &WaitError{model.NewReason(model.ReasonLongDelay, c.getRateLimiter().GetDelay().String())}
	}
	return nil
}

// getNextRequestTime returns the time that the next run must wait for, or zero if the wait is short.
func (c *SiteClient) getNextRequestTime() time.Time {
	limiter := c.getRateLimiter()
	wait := min(limiter.GetRemainingDelay(), max(maxRetryAfter, limiter.GetDelay()))
	if wait <= fetch.MaxPause {
		return time.Time{}
	}
	return time.Now().Add(wait)
}

// FetchURL sends one request, which the caller has checked against [SiteClient.GetRobotsRules].
func (c *SiteClient) FetchURL(ctx context.Context, request fetch.Request) (*fetch.Response, error) {
	if c.HasLongDelay() {
		c.longDelayMutex.Lock()
		defer c.longDelayMutex.Unlock()
	}
	if err := c.prepareRequest(&request); err != nil {
		return nil, err
	}
	return c.client.FetchURL(ctx, request)
}

// FetchFollowingRedirects sends a request that is not in the frontier, and returns the URL that responded.
// It checks each redirect against robots.txt unless ignoreRobots is set.
func (c *SiteClient) FetchFollowingRedirects(
	ctx context.Context, request fetch.Request, ignoreRobots bool,
) (*fetch.Response, string, error) {
	if err := c.prepareRequest(&request); err != nil {
		return nil, request.URL, err
	}
	return c.client.FetchFollowingRedirects(ctx, request, func(string) bool { return ignoreRobots })
}

func (c *SiteClient) prepareRequest(request *fetch.Request) error {
	if err := c.checkWait(); err != nil {
		return err
	}
	checkCaller := request.CheckAllowed
	request.CheckAllowed = func() error {
		if err := c.lease.checkHeld(); err != nil || checkCaller == nil {
			return err
		}
		return checkCaller()
	}
	c.progress.Requests.Add(1)
	return nil
}

// GetRobotsRules returns the rules of the origin of url, and writes a newly fetched robots.txt to sink.
func (c *SiteClient) GetRobotsRules(ctx context.Context, url string, sink Sink) (*fetch.RobotsRules, error) {
	if err := c.lease.checkHeld(); err != nil {
		return nil, err
	}
	origin := urlutil.GetOrigin(url)
	known := c.rulesByOrigin[origin]
	if known == nil {
		if err := c.checkWait(); err != nil {
			return nil, err
		}
	}
	rules, err := c.client.GetRobotsRules(ctx, url)
	if err != nil || rules == known {
		return rules, err
	}
	c.rulesByOrigin[origin] = rules
	if rules.FetchError != nil {
		return rules, nil //nolint:nilerr // the error is the outcome of each URL of the origin
	}
	if c.HasLongDelay() && !c.nextRequestAt.IsZero() {
		// The delay has been served. If the new copy of robots.txt counted against it, no page would ever be fetched.
		c.getRateLimiter().ForgetLastRequest()
	}
	hasChanged, err := c.store.HasRobotsFileChanged(ctx, c.site, rules.Body)
	if err != nil {
		return nil, err
	}
	c.hasRobotsChanged = c.hasRobotsChanged || hasChanged
	return rules, sink.Write(
		ctx,
		Update{RobotsFile: &RobotsFile{Body: rules.Body, Delay: c.getRateLimiter().GetDelay()}},
	)
}

// TakeRobotsChange reports whether the site's robots.txt has changed since the last call, or since it was stored.
func (c *SiteClient) TakeRobotsChange() bool {
	hasChanged := c.hasRobotsChanged
	c.hasRobotsChanged = false
	return hasChanged
}
