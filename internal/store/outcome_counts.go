package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
)

// CountOutcomesBySite returns the outcome counts of each site that has been harvested or imported.
func (s *Store) CountOutcomesBySite(ctx context.Context) (map[string]model.OutcomeCounts, error) {
	countsBySite := map[string]model.OutcomeCounts{}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var site string
		var outcome model.Outcome
		var count, duplicateCount int
		err := rows.Scan(&site, &outcome, &count, &duplicateCount)
		if countsBySite[site] == nil {
			countsBySite[site] = model.OutcomeCounts{}
		}
		duplicateCount = min(count, duplicateCount)
		if outcome == model.OutcomeIndexed && duplicateCount > 0 {
			countsBySite[site][model.OutcomeDuplicate] = duplicateCount
			count -= duplicateCount
		}
		countsBySite[site][outcome] = count
		return err
	}, `SELECT u.site, u.outcome, u.url_count, coalesce(t.duplicates, 0)
		FROM (SELECT site, outcome, count(*) AS url_count FROM urls GROUP BY site, outcome) u
		JOIN sites s ON s.site = u.site LEFT JOIN site_totals t ON t.site = u.site`)
	return countsBySite, err
}

// CountPassOutcomes returns the outcome counts of the URLs of site that pass has checked.
func (s *Store) CountPassOutcomes(ctx context.Context, site string, pass int64) (model.OutcomeCounts, error) {
	counts := model.OutcomeCounts{}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var outcome model.Outcome
		var count int
		err := rows.Scan(&outcome, &count)
		counts[outcome] = count
		return err
	}, `SELECT outcome, count(*) FROM urls
		WHERE site = $1 AND is_deferred = FALSE AND pass = $2 AND checked_pass = $2 GROUP BY outcome`, site, pass)
	return counts, err
}

const selectSitePages = `SELECT 1 FROM urls u JOIN sources s ON s.url = u.url AND s.record = '' AND s.role = 0 `

// HasPages reports whether any page or file of site is stored.
func (s *Store) HasPages(ctx context.Context, site string) (bool, error) {
	return queryValue[bool](ctx, s, `SELECT EXISTS (`+selectSitePages+`WHERE u.site = $1)`, site)
}

// selectEstablishedPages leaves out the duplicates, and the pages that a refresh has only just added.
const selectEstablishedPages = selectSitePages + `
	LEFT JOIN documents d ON d.url = u.url LEFT JOIN staged_changes c ON c.key = u.url
	WHERE u.site = $1 AND coalesce(d.same_as, '') = '' AND coalesce(c.action, '') <> 'add' `

// CountStoredPages returns the number of pages and files of site, up to limit, without duplicates and staged additions.
func (s *Store) CountStoredPages(ctx context.Context, site string, limit int) (int, error) {
	return queryValue[int](ctx, s, `SELECT count(*) FROM (`+selectEstablishedPages+`LIMIT $2) pages`, site, limit)
}

// CountCheckedPages is [Store.CountStoredPages] for the pages that gave a definite result in pass,
// during firstRun or a later run.
func (s *Store) CountCheckedPages(ctx context.Context, site string, pass, firstRun int64, limit int) (int, error) {
	return queryValue[int](ctx, s, `SELECT count(*) FROM (`+selectEstablishedPages+`
		AND u.checked_pass = $2 AND u.checked_run >= $3 AND (u.outcome = 'indexed' OR c.key IS NOT NULL)
		LIMIT $4) pages`, site, pass, firstRun, limit)
}

// CountDueURLs returns the number of URLs of site that pass has yet to request or reject.
func (s *Store) CountDueURLs(ctx context.Context, site string, pass int64) (int, error) {
	return queryValue[int](ctx, s, `SELECT count(*) FROM urls WHERE site = $1 AND pass < $2 AND outcome <> $3`,
		site, pass, string(model.OutcomeOutOfScope))
}
