package discover

import (
	"cmp"

	"harvest/harvest/seeds"
	"harvest/internal/platform"
)

// A ProposedSeed is a proposed line of a seeds file.
type ProposedSeed struct {
	Seed    string `json:"seed"`
	Comment string `json:"comment"`
	// Optional is true if the line is an alternative to another, or needs the site's permission.
	Optional bool `json:"optional,omitempty"`
}

func (s *Site) proposeSeeds(seedURL string) []ProposedSeed {
	proposals := []ProposedSeed{}
	if s.isCrawlable || s.hasRobotsSitemap {
		comment := "the pages of " + cmp.Or(s.Title, "this site") + ", found by their links"
		if len(s.Sitemaps) > 0 {
			comment += " and in " + s.Sitemaps[0]
		}
		proposals = append(proposals, ProposedSeed{
			Seed:     s.formatCrawlSeed(seedURL),
			Comment:  comment,
			Optional: !s.isCrawlable,
		})
	}
	if len(s.Sitemaps) > 0 && !s.hasRobotsSitemap && (!s.isCrawlable || seeds.GetDirectoryPath(seedURL) != "/") {
		proposals = append(proposals, ProposedSeed{
			Seed:     s.formatCrawlSeed(s.Sitemaps[0]),
			Comment:  "the whole host, with the pages that only its sitemap lists",
			Optional: true,
		})
	}
	if s.OAI != nil {
		proposals = append(proposals, proposeRepositorySeeds(s.OAI, s.Platform)...)
	}
	return proposals
}

// formatCrawlSeed returns url with the seed options of the site's platform.
func (s *Site) formatCrawlSeed(url string) string {
	if profile := platform.FindByName(s.Platform); profile != nil && profile.SeedOptions != "" {
		return url + " " + profile.SeedOptions
	}
	return url
}

func proposeRepositorySeeds(repository *Repository, platformName string) []ProposedSeed {
	seed := repository.Endpoint + " type=oai"
	if repository.IsDisallowed {
		comment := "the default OAI-PMH endpoint of " + platformName + ", not requested because robots.txt disallows it; " +
			"use it if the repository invites harvesters"
		return []ProposedSeed{{Seed: seed + " robots=ignore", Comment: comment, Optional: true}}
	}
	comment := "all records of " + cmp.Or(repository.Name, "the repository") + ", by OAI-PMH"
	proposals := []ProposedSeed{{Seed: seed, Comment: comment}}
	for _, set := range repository.Sets {
		proposals = append(proposals, ProposedSeed{
			Seed:     seed + " set=" + seeds.QuoteValue(set.Spec),
			Comment:  "only " + cmp.Or(set.Name, set.Spec),
			Optional: true,
		})
	}
	return proposals
}
