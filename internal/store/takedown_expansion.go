package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A takedownExpansion collects all that must go with one URL, so that nothing takes its place.
type takedownExpansion struct {
	tx      *Tx
	targets map[string]bool
	// fullTextURLs are the URLs that the sources so far declare as another format of themselves.
	fullTextURLs []string
}

// expandTakedownTarget returns target with its aliases, copies, records and full text, as URLs and keys.
func (t *Tx) expandTakedownTarget(ctx context.Context, target string) ([]string, error) {
	if isSiteTarget(target) {
		return []string{target}, nil
	}
	expansion := &takedownExpansion{tx: t, targets: map[string]bool{}}
	if err := expansion.addDocument(ctx, target); err != nil {
		return nil, err
	}
	for _, url := range slices.Clone(expansion.fullTextURLs) {
		if err := expansion.addFullText(ctx, url); err != nil {
			return nil, err
		}
	}
	err := expansion.addNearCopies(ctx, urlutil.GetSite(target))
	return slices.Sorted(maps.Keys(expansion.targets)), err
}

// addDocument adds url, the URLs that resolve to the same document, and the keys of their sources.
func (e *takedownExpansion) addDocument(ctx context.Context, url string) error {
	urls, err := queryColumn[string](ctx, e.tx, `
		WITH resolved AS (SELECT CASE WHEN same_as = '' THEN url ELSE same_as END AS url FROM documents WHERE url = $1)
		SELECT url FROM resolved
		UNION SELECT url FROM documents WHERE same_as <> '' AND same_as IN (SELECT url FROM resolved)`, url)
	if err != nil {
		return err
	}
	urls = append(urls, url)
	for _, url := range urls {
		e.targets[url] = true
	}
	return e.visitSummaries(ctx, `url = ANY($1)`, urls, func(url, recordKey string, summary *model.SourceSummary) {
		keys := buildCopyKeys(url, summary)
		if recordKey != "" {
			keys = []string{recordKeyPrefix + recordKey}
		}
		for _, key := range keys {
			e.targets[key] = true
		}
		for _, relation := range summary.Relations {
			if relation.Kind == metadata.HasFormat && relation.URL != "" {
				e.fullTextURLs = append(e.fullTextURLs, relation.URL)
			}
		}
	})
}

// addFullText adds the file at url, unless another document declares it too.
func (e *takedownExpansion) addFullText(ctx context.Context, url string) error {
	summary, err := getSourceSummary(ctx, e.tx, url)
	finalURL := cmp.Or(summary.RedirectURL, url)
	if err == nil && finalURL != url {
		summary, err = getSourceSummary(ctx, e.tx, finalURL)
	}
	mayBePage := summary.Kind == "" && (strings.HasSuffix(finalURL, "/") || strings.HasSuffix(finalURL, ".html"))
	if err != nil || summary.Kind == metadata.KindPage || mayBePage { // a page may be a home page, or another item
		return err
	}
	sourcesByTarget, err := e.tx.GetEdgeSources(ctx, []string{url, finalURL})
	isOtherLandingPage := func(source model.EdgeSource) bool {
		return source.Kind == model.EdgeHasFormat && !e.targets[source.URL]
	}
	if err != nil ||
		slices.ContainsFunc(append(sourcesByTarget[url], sourcesByTarget[finalURL]...), isOtherLandingPage) {
		return err
	}
	return e.addDocument(ctx, url)
}

// addNearCopies adds the stored pages of site that are copies of a target, but documents of their own.
func (e *takedownExpansion) addNearCopies(ctx context.Context, site string) error {
	takedowns := newTakedowns(maps.Clone(e.targets))
	if len(takedowns.originalsByTitleHash) == 0 {
		return nil
	}
	const condition = `site = ANY($1) AND record = '' AND role = 0`
	return e.visitSummaries(ctx, condition, []string{site}, func(url, _ string, summary *model.SourceSummary) {
		if summary.Fingerprint != 0 && takedowns.coversSummary(url, *summary) {
			e.targets[url] = true
		}
	})
}

func (e *takedownExpansion) visitSummaries(
	ctx context.Context, condition string, values []string,
	visit func(url, recordKey string, summary *model.SourceSummary),
) error {
	return scanRows(ctx, e.tx, func(rows *sql.Rows) error {
		var url, recordKey, encodedSummary string
		var summary model.SourceSummary
		if err := rows.Scan(&url, &recordKey, &encodedSummary); err != nil {
			return err
		}
		err := decode(encodedSummary, &summary, visitSummaryFields)
		visit(url, recordKey, &summary)
		return err
	}, `SELECT url, record, summary FROM sources WHERE `+condition, values)
}
