// Package discover probes one site with a few polite requests, and proposes lines for a seeds file.
// It stores nothing.
package discover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/sitemap"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// maxSitemapPrefixBytes is enough of a sitemap to contain its first entry.
const maxSitemapPrefixBytes = 64 << 10

// A Client sends requests that obey robots.txt. [fetch.PolitenessClient] implements it.
type Client interface {
	GetRobotsRules(ctx context.Context, url string) (*fetch.RobotsRules, error)
	FetchFollowingRedirects(
		ctx context.Context, request fetch.Request, isRobotsExempt func(url string) bool,
	) (httpResponse *fetch.Response, finalURL string, err error)
}

// A Classifier classifies the site's start page. [response.Classifier] implements it.
type Classifier interface {
	NewRequest(url string) fetch.Request
	ClassifyResponse(ctx context.Context, url string, httpResponse *fetch.Response) response.Classification
}

// A Site is the result of a probe.
type Site struct {
	// URL is the URL of the start page, after redirects.
	URL      string   `json:"url"`
	Title    string   `json:"title,omitempty"`
	Platform string   `json:"platform,omitempty"`
	Sitemaps []string `json:"sitemaps"`
	// DelaySeconds is the delay between requests that robots.txt requires.
	DelaySeconds float64     `json:"delay_seconds,omitempty"`
	OAI          *Repository `json:"oai,omitempty"`
	// Notes describe obstacles to a harvest.
	Notes []string       `json:"notes,omitempty"`
	Seeds []ProposedSeed `json:"seeds"`

	// isCrawlable is true if a crawl can start from the start page.
	isCrawlable bool
	// hasRobotsSitemap is true if Sitemaps come from robots.txt.
	hasRobotsSitemap bool
}

// ProbeSite finds the platform, the sitemaps and the OAI-PMH endpoint of the site at url.
func ProbeSite(ctx context.Context, client Client, classifier Classifier, url string) (*Site, error) {
	site := &Site{URL: url, Sitemaps: []string{}}
	if err := site.probeStartPage(ctx, client, classifier); err != nil {
		return nil, err
	}
	rules, err := client.GetRobotsRules(ctx, site.URL)
	if err != nil {
		return nil, err
	}
	site.DelaySeconds = rules.Delay.Seconds()
	site.findSitemaps(ctx, client, rules.Sitemaps)
	site.OAI = findRepository(ctx, client, site.URL, site.Platform)
	site.Seeds = site.proposeSeeds(selectSeedURL(url, site.URL))
	return site, ctx.Err()
}

// selectSeedURL returns finalURL, unless requestedURL is a home page that redirects within its site.
// A redirect target such as /en/home would, as a seed, limit the scope to /en/.
func selectSeedURL(requestedURL, finalURL string) string {
	requestedSite := strings.TrimPrefix(urlutil.GetSite(requestedURL), "www.")
	finalSite := strings.TrimPrefix(urlutil.GetSite(finalURL), "www.")
	if urlutil.GetRequestURI(requestedURL) == "/" && requestedSite == finalSite {
		return urlutil.GetOrigin(finalURL) + "/"
	}
	return finalURL
}

func (s *Site) probeStartPage(ctx context.Context, client Client, classifier Classifier) error {
	httpResponse, finalURL, err := client.FetchFollowingRedirects(ctx, classifier.NewRequest(s.URL), nil)
	if disallowedError, ok := errors.AsType[*fetch.DisallowedError](err); ok {
		s.Notes = append(s.Notes, "the site's pages cannot be harvested: "+disallowedError.Error())
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.URL, err)
	}
	defer httpResponse.Release()
	s.URL = finalURL
	classification := classifier.ClassifyResponse(ctx, finalURL, httpResponse)
	if classification.Page != nil {
		s.Title = classification.Page.Title
		s.Platform = classification.Page.Platform
	}
	switch classification.Outcome {
	case model.OutcomeIndexed, model.OutcomeNoIndex, model.OutcomeRedirect:
		s.isCrawlable = true
	case model.OutcomeNeedsJavaScript:
		s.Notes = append(s.Notes, "this page has only scripts, which are not run, so it has no links to follow")
	default:
		s.Notes = append(s.Notes, "this page cannot be harvested: "+i18n.FormatReason(classification.Reason))
	}
	return nil
}

// findSitemaps sets s.Sitemaps from the Sitemap lines of robots.txt, or else tries /sitemap.xml.
func (s *Site) findSitemaps(ctx context.Context, client Client, robotsSitemaps []string) {
	for _, reference := range robotsSitemaps {
		sitemapURL, ok := urlutil.NewBase(s.URL).Resolve(reference)
		if ok && !slices.Contains(s.Sitemaps, sitemapURL) {
			s.Sitemaps = append(s.Sitemaps, sitemapURL)
		}
	}
	s.hasRobotsSitemap = len(s.Sitemaps) > 0
	if s.hasRobotsSitemap {
		return
	}
	defaultURL := urlutil.GetOrigin(s.URL) + "/sitemap.xml"
	if probeSitemap(ctx, client, defaultURL) {
		s.Sitemaps = append(s.Sitemaps, defaultURL)
	}
}

// probeSitemap reports whether url returns a sitemap with at least one entry.
func probeSitemap(ctx context.Context, client Client, url string) bool {
	body, _, err := fetchBody(ctx, client, url, maxSitemapPrefixBytes)
	if err != nil {
		return false
	}
	for _, err := range sitemap.IterateEntries(bytes.NewReader(body)) {
		return err == nil
	}
	return false
}

// fetchBody returns the body of a 200 response, truncated after maxBytes, and its URL after redirects.
func fetchBody(ctx context.Context, client Client, url string, maxBytes int64) ([]byte, string, error) {
	request := fetch.Request{URL: url, GetBodyLimit: func(http.Header) int64 { return maxBytes }}
	httpResponse, finalURL, err := client.FetchFollowingRedirects(ctx, request, nil)
	if err != nil {
		return nil, "", err
	}
	defer httpResponse.Release()
	if httpResponse.StatusCode != http.StatusOK {
		return nil, "", i18n.NewError(fetch.NewStatusReason(httpResponse.StatusCode))
	}
	return bytes.Clone(httpResponse.Body), finalURL, nil
}
