package fetch

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"harvest/internal/urlutil"
)

const (
	// MaxAttempts is the number of times that a request with transient failures is sent.
	MaxAttempts = 3
	// MaxPause is the longest Retry-After that a run waits for.
	MaxPause = 10 * time.Minute

	// maxRetryAfterSeconds prevents overflow of a time.Duration.
	maxRetryAfterSeconds = 1e9
)

// PolitenessOptions configure a [PolitenessClient].
type PolitenessOptions struct {
	// Agent is the product token that robots.txt groups are matched against.
	Agent string
	// RetryBackoff is the wait after the first failed attempt; the nth wait is n times as long. 0 means one second.
	RetryBackoff time.Duration
	// ConnectionsPerHost limits the concurrent requests to one site. 0 means 1.
	ConnectionsPerHost int
	// GetDelay returns the minimum time between the starts of two requests to site. robots.txt may raise it.
	GetDelay func(site string) time.Duration
}

// A PolitenessClient is a [Fetcher] that limits the request rate and concurrency of each site,
// obeys Retry-After, and caches robots.txt. It is safe for concurrent use.
type PolitenessClient struct {
	options PolitenessOptions
	fetcher Fetcher
	// statesBySite maps a site to its *siteState.
	statesBySite sync.Map
}

type siteState struct {
	rateLimiter     HostRateLimiter
	connectionSlots chan struct{}

	// robotsMutex guards rulesByOrigin. It is held while a robots.txt is fetched, so each is fetched once.
	robotsMutex   sync.Mutex
	rulesByOrigin map[string]*RobotsRules
}

// NewPolitenessClient returns a client that sends its requests through fetcher.
func NewPolitenessClient(fetcher Fetcher, options PolitenessOptions) *PolitenessClient {
	return &PolitenessClient{options: options, fetcher: fetcher}
}

func (c *PolitenessClient) getSiteState(site string) *siteState {
	if state, ok := c.statesBySite.Load(site); ok {
		return state.(*siteState)
	}
	newState := &siteState{
		connectionSlots: make(chan struct{}, max(1, c.options.ConnectionsPerHost)),
		rulesByOrigin:   map[string]*RobotsRules{},
	}
	newState.rateLimiter.RaiseDelay(c.options.GetDelay(site))
	state, _ := c.statesBySite.LoadOrStore(site, newState)
	return state.(*siteState)
}

// GetRateLimiter returns the rate limiter of site.
func (c *PolitenessClient) GetRateLimiter(site string) *HostRateLimiter {
	return &c.getSiteState(site).rateLimiter
}

// GetBackoff returns the wait before the next attempt, after attemptCount failed ones.
func (c *PolitenessClient) GetBackoff(attemptCount int) time.Duration {
	return time.Duration(attemptCount) * cmp.Or(c.options.RetryBackoff, time.Second)
}

// FetchURL sends one request within its site's limits, and does not retry. It returns a [*RetryAfterError] if the
// site requests a pause longer than [MaxPause]. The caller checks the URL with [PolitenessClient.GetRobotsRules].
func (c *PolitenessClient) FetchURL(ctx context.Context, request Request) (*Response, error) {
	state := c.getSiteState(urlutil.GetSite(request.URL))
	select {
	case state.connectionSlots <- struct{}{}:
		defer func() { <-state.connectionSlots }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	rateLimiter := &state.rateLimiter
	remainingDelay := rateLimiter.GetRemainingDelay()
	if remainingDelay > max(MaxPause, rateLimiter.GetDelay())+time.Minute {
		return nil, &RetryAfterError{Delay: remainingDelay}
	}
	request.RateLimiter = rateLimiter
	response, err := c.fetcher.FetchURL(ctx, request)
	if err != nil || !supportsRetryAfter(response) {
		return response, err
	}
	pauseDuration := parseRetryAfter(response.Header)
	rateLimiter.Pause(pauseDuration)
	if pauseDuration > MaxPause {
		response.Release()
		return nil, &RetryAfterError{Delay: pauseDuration}
	}
	return response, nil
}

// supportsRetryAfter reports whether Retry-After is defined for the status of response.
func supportsRetryAfter(response *Response) bool {
	return response.StatusCode == http.StatusTooManyRequests ||
		response.StatusCode == http.StatusServiceUnavailable ||
		isRedirect(response)
}

// parseRetryAfter parses seconds or a date (RFC 9110, section 10.2.3), and returns 0 for any other value.
// A date is relative to the Date header if there is one, because the server's clock may differ from ours.
func parseRetryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfterSeconds) * float64(time.Second))
	}
	retryTime, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if serverTime, err := http.ParseTime(header.Get("Date")); err == nil {
		return retryTime.Sub(serverTime)
	}
	return time.Until(retryTime)
}
