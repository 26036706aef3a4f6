package fetch

import (
	"context"
	"net/http"
	"time"

	"harvest/harvest/robots"
	"harvest/internal/i18n"
	"harvest/internal/urlutil"
)

const (
	// robotsCacheTTL and maxRobotsRedirects follow RFC 9309, sections 2.4 and 2.3.1.
	robotsCacheTTL     = 24 * time.Hour
	maxRobotsRedirects = 5
	// robotsRetryTimeout is the time after the first request for a robots.txt within which a retry must start.
	robotsRetryTimeout = 10 * time.Second
)

// RobotsRules are the parsed robots.txt of one origin (scheme, host and port), and the result of fetching it.
// They are immutable.
type RobotsRules struct {
	*robots.File
	// Body is nil if the origin has no robots.txt.
	Body []byte
	// FetchError is set if robots.txt is unreachable. No URL of the origin may then be requested.
	FetchError error
	// HasRedirectLoop is true if robots.txt counts as missing because it has too many redirects.
	HasRedirectLoop bool

	fetchedAt time.Time
}

// CheckVisitTime returns a [*VisitTimeError] if the current time is outside the origin's Visit-time ranges.
func (r *RobotsRules) CheckVisitTime() error {
	if len(r.VisitTimes) == 0 || r.VisitTimes.IsOpenAt(time.Now()) {
		return nil
	}
	return &VisitTimeError{VisitTimes: r.VisitTimes}
}

// GetRobotsRules returns the rules of url's origin, and fetches robots.txt unless it is cached.
// It returns an error only if ctx is cancelled.
func (c *PolitenessClient) GetRobotsRules(ctx context.Context, url string) (*RobotsRules, error) {
	state := c.getSiteState(urlutil.GetSite(url))
	origin := urlutil.GetOrigin(url)
	state.robotsMutex.Lock()
	defer state.robotsMutex.Unlock()
	if rules, ok := state.rulesByOrigin[origin]; ok && time.Since(rules.fetchedAt) < robotsCacheTTL {
		return rules, nil
	}
	result, err := c.fetchRobotsFileWithRetries(ctx, origin, &state.rateLimiter)
	if err != nil {
		return nil, err
	}
	rules := &RobotsRules{
		File:            robots.Parse(result.body, c.options.Agent),
		Body:            result.body,
		HasRedirectLoop: result.hasRedirectLoop,
		fetchedAt:       time.Now(),
	}
	if result.err != nil {
		rules.FetchError = &robotsUnreachableError{origin: origin, cause: result.err}
	}
	state.rateLimiter.RaiseDelay(rules.Delay)
	state.rulesByOrigin[origin] = rules
	return rules, nil
}

// ForgetRobotsRules removes the rules of every origin of site from the cache. It does not lower the site's delay.
func (c *PolitenessClient) ForgetRobotsRules(site string) {
	state := c.getSiteState(site)
	state.robotsMutex.Lock()
	defer state.robotsMutex.Unlock()
	clear(state.rulesByOrigin)
}

// checkRobotsRules returns an error if robots.txt does not allow a request for url now.
func (c *PolitenessClient) checkRobotsRules(ctx context.Context, url string, isExempt func(url string) bool) error {
	rules, err := c.GetRobotsRules(ctx, url)
	if err != nil {
		return err
	}
	if rules.FetchError != nil {
		return rules.FetchError
	}
	verdict := rules.Check(url)
	if !verdict.Allowed && (isExempt == nil || !isExempt(url)) {
		return &DisallowedError{Verdict: verdict}
	}
	return rules.CheckVisitTime()
}

// A robotsFetchResult is the result of one attempt to fetch a robots.txt. The zero value means that there is none.
type robotsFetchResult struct {
	body            []byte
	hasRedirectLoop bool
	err             error
	isTransient     bool
}

// fetchRobotsFileWithRetries returns the result of the last attempt. It returns an error only if ctx is cancelled.
func (c *PolitenessClient) fetchRobotsFileWithRetries(
	ctx context.Context, origin string, rateLimiter *HostRateLimiter,
) (robotsFetchResult, error) {
	startTime := time.Now()
	for attemptCount := 1; ; attemptCount++ {
		result := c.fetchRobotsFile(ctx, origin)
		if ctx.Err() != nil {
			return robotsFetchResult{}, context.Cause(ctx)
		}
		backoff := max(c.GetBackoff(attemptCount), rateLimiter.GetRemainingDelay())
		if !result.isTransient || attemptCount == MaxAttempts || time.Since(startTime)+backoff > robotsRetryTimeout {
			return result, nil
		}
		if err := Sleep(ctx, backoff); err != nil {
			return robotsFetchResult{}, err
		}
	}
}

func (c *PolitenessClient) fetchRobotsFile(ctx context.Context, origin string) robotsFetchResult {
	request := Request{URL: origin + "/robots.txt", GetBodyLimit: func(http.Header) int64 { return robots.MaxSize }}
	for range maxRobotsRedirects + 1 {
		response, err := c.FetchURL(ctx, request)
		if err != nil {
			return robotsFetchResult{err: err, isTransient: IsTransient(err)}
		}
		body := response.Body
		response.Release()
		targetURL := GetRedirectTarget(request.URL, response)
		switch {
		case targetURL != "":
			request.Cookie = GetRedirectCookies(request.URL, targetURL, response)
			request.URL = targetURL
		case response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= 500:
			return robotsFetchResult{err: i18n.NewError(NewStatusReason(response.StatusCode)), isTransient: true}
		case isSuccessStatus(response.StatusCode):
			return robotsFetchResult{body: append([]byte{}, body...)} // not nil, even for an empty file
		default:
			return robotsFetchResult{}
		}
	}
	return robotsFetchResult{hasRedirectLoop: true}
}
