package app

import (
	"context"
	"fmt"
	"strings"

	"harvest/harvest/robots"
	"harvest/internal/urlutil"
)

// A RobotsFile is a robots.txt to review.
type RobotsFile struct {
	// Body is nil where the site has none.
	Body []byte
	// SiteURL is empty for a local file.
	SiteURL string
	// HasRedirectLoop is true where the file counts as missing because it redirects too often.
	HasRedirectLoop bool
}

// ReadRobotsFile reads a local robots.txt.
func ReadRobotsFile(path string) (RobotsFile, error) {
	body, err := readInputFile(path, robots.MaxSize)
	return RobotsFile{Body: body}, err
}

// FetchRobotsFile fetches the robots.txt of the origin of siteURL.
func FetchRobotsFile(ctx context.Context, client ClientOptions, siteURL string) (RobotsFile, error) {
	politeClient, closeClient := newClient(client, siteURL)
	defer closeClient()
	rules, err := politeClient.GetRobotsRules(ctx, siteURL)
	if err != nil {
		return RobotsFile{}, err
	}
	if rules.FetchError != nil {
		return RobotsFile{}, fmt.Errorf(
			"a crawler may fetch nothing from %s now: %w",
			urlutil.GetSite(siteURL),
			rules.FetchError,
		)
	}
	return RobotsFile{Body: rules.Body, SiteURL: siteURL, HasRedirectLoop: rules.HasRedirectLoop}, nil
}

// A RobotsReview is what a robots.txt means for one agent.
type RobotsReview struct {
	Verdicts     []URLVerdict     `json:"verdicts"`
	DelaySeconds float64          `json:"delay_seconds"`
	VisitTimes   string           `json:"visit_times,omitempty"`
	Host         string           `json:"host,omitempty"`
	Sitemaps     []string         `json:"sitemaps"`
	Warnings     []robots.Warning `json:"warnings"`
}

// A URLVerdict says whether a URL is allowed, and which line decided that. Line is 0 where no rule matches.
type URLVerdict struct {
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"`
	Rule    string `json:"rule,omitempty"`
}

// ReviewRules checks the file, and each of references, which are URLs or paths as a user typed them.
// isStrict selects RFC 9309 without repairs.
func (f RobotsFile) ReviewRules(agent string, references []string, isStrict bool) RobotsReview {
	rules := robots.Parse(f.Body, agent)
	checkURL := rules.Check
	if isStrict {
		checkURL = rules.CheckStrict
	}
	review := RobotsReview{
		Verdicts:     []URLVerdict{},
		DelaySeconds: rules.Delay.Seconds(),
		VisitTimes:   rules.VisitTimes.String(),
		Host:         rules.Host,
		Sitemaps:     append([]string{}, rules.Sitemaps...),
		Warnings:     append([]robots.Warning{}, robots.Warnings(f.Body, agent, f.SiteURL)...),
	}
	for _, reference := range references {
		url := completeReference(reference)
		verdict := checkURL(url)
		review.Verdicts = append(review.Verdicts, URLVerdict{reference, verdict.Allowed, verdict.Line, verdict.Rule})
		if warning, ok := verdict.GetWarning(url); ok {
			review.Warnings = append(review.Warnings, warning)
		}
	}
	return review
}

// completeReference adds the missing scheme to "example.org/maps", and the missing slash to "maps/".
func completeReference(reference string) string {
	firstSegment, _, hasSlash := strings.Cut(reference, "/")
	switch {
	case firstSegment == "" || strings.Contains(reference, "://"):
		return reference
	case hasSlash && strings.Contains(firstSegment, "."):
		return "https://" + reference
	}
	return "/" + reference
}
