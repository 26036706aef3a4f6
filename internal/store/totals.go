package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
)

// A SiteTotal counts the resolved nodes of one site.
type SiteTotal struct {
	Documents int
	// Duplicates counts the pages and files that are not indexed because they duplicate another.
	Duplicates int
}

// GetSiteTotals returns the total of each site.
func (s *Store) GetSiteTotals(ctx context.Context) (map[string]SiteTotal, error) {
	totals := map[string]SiteTotal{}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var site string
		var total SiteTotal
		err := rows.Scan(&site, &total.Documents, &total.Duplicates)
		totals[site] = total
		return err
	}, `SELECT site, documents, duplicates FROM site_totals`)
	return totals, err
}

// AddToSiteTotals adds each site's delta, which may be negative, to its total.
func (t *Tx) AddToSiteTotals(ctx context.Context, deltas map[string]SiteTotal) error {
	const columnCount = 3
	var values []any
	for site, delta := range deltas {
		if delta != (SiteTotal{}) {
			values = append(values, site, delta.Documents, delta.Duplicates)
		}
	}
	return t.execRows(ctx, `
		INSERT INTO site_totals (site, documents, duplicates) VALUES %s
		ON CONFLICT (site) DO UPDATE SET documents = site_totals.documents + excluded.documents,
			duplicates = site_totals.duplicates + excluded.duplicates`, columnCount, values)
}

// SummarizeChangesSince counts the current documents, and those added, changed and removed after changeNumber.
func (s *Store) SummarizeChangesSince(ctx context.Context, changeNumber int64) (model.RunSummary, error) {
	var summary model.RunSummary
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		return rows.Scan(&summary.Documents, &summary.Added, &summary.Changed, &summary.Removed)
	}, `SELECT (SELECT coalesce(sum(documents), 0) FROM site_totals),
			count(*) FILTER (WHERE indexed AND added_change > $1),
			count(*) FILTER (WHERE indexed AND added_change <= $1),
			count(*) FILTER (WHERE NOT indexed AND added_change <= $1)
		FROM documents WHERE change > $1`, changeNumber)
	return summary, err
}
