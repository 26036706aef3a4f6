package coverage

import (
	"context"
	"slices"
	"strings"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/store"
)

// loadHarvestSummary sets the fields of r that describe the harvest, as opposed to its documents.
func (r *Report) loadHarvestSummary(ctx context.Context, reader harvestReader) error {
	takedowns, err := reader.GetTakedowns(ctx)
	if err != nil {
		return err
	}
	r.Seeds, err = listSeedLines(ctx, reader, takedowns)
	if err != nil {
		return err
	}
	sites, err := reader.ListSites(ctx)
	if err != nil {
		return err
	}
	for _, site := range sites {
		if takedowns.HasTarget(site.Name) {
			continue
		}
		if site.HarvestedAt.After(r.HarvestedTo) {
			r.HarvestedTo = site.HarvestedAt
		}
		if note := formatSiteNote(site); note != "" {
			r.Notes = append(r.Notes, site.Name+": "+note)
		}
	}
	r.ExcludedURLs, err = countExcludedURLs(ctx, reader)
	if err != nil {
		return err
	}
	r.Robots, err = computeRobotsStatistics(ctx, reader)
	return err
}

// listSeedLines never returns nil without an error, so that the JSON value is an array.
func listSeedLines(ctx context.Context, reader harvestReader, takedowns store.Takedowns) ([]string, error) {
	seeds, err := reader.ListSeeds(ctx)
	if err != nil {
		return nil, err
	}
	seeds = slices.DeleteFunc(seeds, func(seed store.Seed) bool { return takedowns.Covers(seed.Key) })
	lines := make([]string, len(seeds))
	for i, seed := range seeds {
		lines[i] = seed.Line
	}
	return lines, nil
}

// formatSiteNote returns the problems and warnings of site as one line, or "" if it has none.
func formatSiteNote(site store.Site) string {
	problems := i18n.FormatReasons(site.Problems)
	if site.Unfinished {
		problems = "the harvest has not finished"
	}
	messages := []string{problems, i18n.FormatReasons(site.Warnings)}
	return strings.Join(slices.DeleteFunc(messages, func(message string) bool { return message == "" }), "; ")
}

func countExcludedURLs(ctx context.Context, reader harvestReader) (model.OutcomeCounts, error) {
	countsBySite, err := reader.CountOutcomesBySite(ctx)
	if err != nil {
		return nil, err
	}
	totals := model.OutcomeCounts{}
	for _, siteCounts := range countsBySite {
		for outcome, urlCount := range siteCounts {
			if outcome != model.OutcomeIndexed {
				totals[outcome] += urlCount
			}
		}
	}
	return totals, nil
}
