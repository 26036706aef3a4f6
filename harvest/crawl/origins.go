package crawl

import (
	"bytes"
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// An origin is a site under one scheme, with one copy of its robots.txt.
type origin struct {
	url   string
	rules *fetch.RobotsRules
	// cleanParamHash is a hash of the Clean-param lines, which change a page's links. It is 0 without any.
	cleanParamHash uint64
	// These two belong to the crawler's goroutine. The other fields may be used by the fetch pool.
	hasReadSitemaps, hasSitemap bool
	soft404                     soft404State
}

// An originCache holds the origins of one site.
type originCache struct {
	site  *harvest.Site
	sink  harvest.Sink
	state *stopState
	byURL map[string]*origin
}

// getOrigin returns the origin of url, and fetches its robots.txt if necessary. It stops the crawler where no seed
// can be reached, and returns nil without an error where it has stopped it before robots.txt could be requested.
func (c *originCache) getOrigin(ctx context.Context, url string) (*origin, error) {
	rules, err := c.site.Client.GetRobotsRules(ctx, url, c.sink)
	if err != nil {
		if c.state.stopForError(err) {
			return nil, nil
		}
		return nil, err
	}
	originURL := urlutil.GetOrigin(url)
	previous := c.byURL[originURL]
	if previous != nil && previous.rules == rules {
		return previous, nil
	}
	current := &origin{
		url: originURL, rules: rules, cleanParamHash: hashCleanParamLines(rules.Body), hasReadSitemaps: previous != nil,
	}
	c.byURL[originURL] = current
	if rules.FetchError != nil {
		c.reportUnreachable(current)
	}
	return current, nil
}

// hashCleanParamLines takes any line with "param" for one, so that misspellings count too.
func hashCleanParamLines(robotsFile []byte) (hash uint64) {
	for line := range bytes.Lines(bytes.ToLower(robotsFile)) {
		if bytes.Contains(line, []byte("param")) {
			hash += xxhash.Sum64(line)
		}
	}
	return hash
}

// reportUnreachable stops the crawler unless the site's other scheme works: stray links often use one that is not served.
func (c *originCache) reportUnreachable(unreachable *origin) {
	var seededOrigins []string
	for _, url := range listSeedURLs(c.site) {
		seededOrigins = append(seededOrigins, urlutil.GetOrigin(url))
	}
	otherURL := urlutil.SwapScheme(unreachable.url)
	mayOtherWork := slices.Contains(seededOrigins, otherURL)
	if other := c.byURL[otherURL]; other != nil {
		mayOtherWork = other.rules.FetchError == nil
	}
	reason := model.GetErrorReason(unreachable.rules.FetchError)
	if !mayOtherWork {
		c.state.stop(harvest.StopUnavailable, reason)
	} else if slices.Contains(seededOrigins, unreachable.url) {
		c.site.Report.AddProblem(reason)
	}
}

// listSeedURLs returns the URLs on site that are seeds, or are in the redirect chain of one.
func listSeedURLs(site *harvest.Site) []string {
	var urls []string
	for _, seed := range site.ListSeeds() {
		urls = append(urls, site.Scope.GetRedirectChain(seed)...)
	}
	return slices.DeleteFunc(urls, func(url string) bool { return urlutil.GetSite(url) != site.Name })
}
