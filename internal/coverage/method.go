package coverage

import (
	"fmt"
	"time"

	"harvest/internal/i18n"
)

// FormatMethod returns a paragraph that describes how the statistics were computed, for citation.
func (r *Report) FormatMethod() string {
	return r.formatCollectionMethod() + " " + r.formatCountingMethod() + " " + r.formatIntervalMethod()
}

func (r *Report) formatCollectionMethod() string {
	sentence := "The documents were collected with harvest " + r.Version
	firstDate := r.HarvestedFrom.Format(time.DateOnly)
	lastDate := r.HarvestedTo.Format(time.DateOnly)
	if firstDate != lastDate {
		sentence += " between " + firstDate + " and " + lastDate
	} else if r.DocumentCount > 0 {
		sentence += " on " + lastDate
	}
	if len(r.Seeds) > 0 {
		sentence += fmt.Sprintf(", from %s, obeying robots.txt and robots tags", i18n.FormatCount(len(r.Seeds), "seed"))
	}
	return sentence + "."
}

func (r *Report) formatCountingMethod() string {
	return fmt.Sprintf("The denominator is the %s on %s, each counted once; redirects and duplicates are not counted. "+
		"An element counts only where the document itself uses the Dublin Core vocabulary, "+
		"and a refinement counts under its element. Values mapped from other vocabularies, "+
		"inherited from a collection, or added to a page by its OAI-PMH record do not count.",
		i18n.FormatCount(r.DocumentCount, "indexed document"), i18n.FormatCount(r.SiteCount, "site"))
}

func (r *Report) formatIntervalMethod() string {
	if !r.SupportsInference() {
		return fmt.Sprintf("With fewer than %d sites, the statistics describe those sites only.", minSitesForInference)
	}
	return fmt.Sprintf("Pages of a site share a template, so the 95%% confidence intervals are Wilson intervals for "+
		"the effective sample size, estimated by a cluster bootstrap that resamples whole sites %d times "+
		"with a fixed random seed.", bootstrapResampleCount)
}
