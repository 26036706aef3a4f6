package web

import (
	"context"
	"html/template"

	"harvest/internal/coverage"
)

// A coverageReport is a coverage analysis with its rendered HTML.
type coverageReport struct {
	analysis *coverage.Analysis
	html     template.HTML
}

// coverageReports caches the coverage report, which requires a scan of all documents, per index version.
type coverageReports struct {
	cache    *refreshingCache[coverageReport]
	searcher Searcher
}

func newCoverageReports(
	ctx context.Context, analyzer coverageAnalyzer, searcher Searcher, urls siteURLs,
) *coverageReports {
	buildReport := func(ctx context.Context) (coverageReport, error) {
		analysis, err := analyzer.AnalyzeCoverage(ctx)
		if err != nil {
			return coverageReport{}, err
		}
		html, err := analysis.RenderFragment(urls.buildURL("/coverage/pages").String())
		return coverageReport{analysis: analysis, html: html}, err
	}
	return &coverageReports{cache: newRefreshingCache(ctx, buildReport), searcher: searcher}
}

func (c *coverageReports) getReport(ctx context.Context) (coverageReport, error) {
	_, indexVersion := c.searcher.GetIndexInfo()
	return c.cache.getValue(ctx, indexVersion)
}
