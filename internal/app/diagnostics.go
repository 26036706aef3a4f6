package app

import (
	"context"
	"iter"

	"harvest/internal/diagnostics"
	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// A URLArgument is a URL as a user named it.
type URLArgument struct {
	URL string
	// IsSchemeAssumed is true where the user gave no scheme, so that URL may have the wrong one.
	IsSchemeAssumed bool
}

// findStoredScheme returns the URL under the other scheme if the scheme is assumed and only that URL was discovered.
func (a *App) findStoredScheme(ctx context.Context, argument URLArgument) (string, error) {
	if !argument.IsSchemeAssumed {
		return argument.URL, nil
	}
	for _, url := range []string{argument.URL, urlutil.SwapScheme(argument.URL)} {
		if status, err := a.store.GetURLStatus(ctx, url); err != nil || status.Outcome != "" {
			return url, err
		}
	}
	return argument.URL, nil
}

// ExplainURL says why a URL is in the index, or is not.
func (a *App) ExplainURL(ctx context.Context, argument URLArgument) (diagnostics.URLReport, error) {
	if err := a.resolveDocuments(ctx); err != nil {
		return diagnostics.URLReport{}, err
	}
	url, err := a.findStoredScheme(ctx, argument)
	if err != nil {
		return diagnostics.URLReport{}, err
	}
	return diagnostics.ExplainURL(ctx, a.store, url)
}

// ListURLs returns a report for each discovered URL. An empty site or outcome matches all.
func (a *App) ListURLs(
	ctx context.Context,
	site string,
	outcome model.Outcome,
) (iter.Seq2[diagnostics.URLReport, error], error) {
	return diagnostics.IterateURLStatuses(ctx, a.store, site, outcome), a.resolveDocuments(ctx)
}

// GetStatus returns the state of each site, and of the last harvest.
func (a *App) GetStatus(ctx context.Context) (diagnostics.Status, error) {
	if err := a.resolveDocuments(ctx); err != nil {
		return diagnostics.Status{}, err
	}
	isHarvestRunning, err := a.isHarvestRunning()
	if err != nil {
		return diagnostics.Status{}, err
	}
	return diagnostics.GetStatus(ctx, a.store, isHarvestRunning)
}
