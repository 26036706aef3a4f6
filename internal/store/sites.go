package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"time"

	"harvest/internal/model"
)

// A Site is the state of one site.
type Site struct {
	Name string
	// Run is the last run that scheduled the site, and Pass its last pass. Both are 0 for an imported site.
	Run, Pass int64
	// Unfinished is true while a pass is in progress, and after it was interrupted.
	Unfinished bool
	// HasWorker is true where the site is scheduled in a run whose workers have not all left or expired.
	HasWorker bool
	// StoppedEarly, Problems and Warnings are from the [PassResult] of the last pass that ended.
	StoppedEarly       bool
	Problems, Warnings []model.Reason
	// HeldCount and RejectedCount count the staged changes that the removal policy withholds.
	HeldCount, RejectedCount int
	Unchanged                int
	Documents                int
	Delay                    time.Duration
	// HarvestedAt is when the last pass ended, and SucceededAt when the last complete pass without a problem did.
	HarvestedAt, SucceededAt time.Time
}

// ListSites returns every site that has been harvested or imported, or that records link to, ordered by name.
func (s *Store) ListSites(ctx context.Context) ([]Site, error) {
	var sites []Site
	scanSite := func(rows *sql.Rows) error {
		var site Site
		var problems, warnings string
		var delayMilliseconds, harvestedAt, succeededAt int64
		err := rows.Scan(&site.Name, &site.Run, &site.Pass, &site.Unfinished, &site.StoppedEarly, &problems, &warnings,
			&site.HeldCount, &site.RejectedCount, &site.Unchanged, &site.Documents,
			&delayMilliseconds, &harvestedAt, &succeededAt, &site.HasWorker)
		err = errors.Join(err, decodeReasons(problems, &site.Problems), decodeReasons(warnings, &site.Warnings))
		site.Delay = time.Duration(delayMilliseconds) * time.Millisecond
		site.HarvestedAt = fromUnixSeconds(harvestedAt)
		site.SucceededAt = fromUnixSeconds(succeededAt)
		sites = append(sites, site)
		return err
	}
	err := scanRows(ctx, s, scanSite, `
		SELECT s.site, run, s.pass, unfinished, stopped_early, problems, warnings,
			coalesce(c.held_count, 0), coalesce(c.rejected_count, 0), unchanged, coalesce(t.documents, 0),
			delay_ms, harvested_at, succeeded_at,
			scheduled AND run IN (SELECT run FROM workers WHERE $1 OR lease_until >= `+sqlNow+`)
		FROM sites s LEFT JOIN site_totals t ON t.site = s.site LEFT JOIN (
			SELECT site, count(*) FILTER (WHERE decision = 'hold') AS held_count,
				count(*) FILTER (WHERE decision = 'reject') AS rejected_count
			FROM staged_changes WHERE NOT EXISTS (
				SELECT 1 FROM documents d WHERE d.url = staged_changes.key AND d.same_as <> '')
			GROUP BY site) c ON c.site = s.site
		UNION ALL SELECT site, 0, 0, FALSE, FALSE, '', '', 0, 0, 0, documents, 0, 0, 0, FALSE
		FROM site_totals WHERE documents > 0 AND site NOT IN (SELECT site FROM sites)
		ORDER BY 1`, !s.isShared())
	return sites, err
}

// A SiteState says whether a site needs anything.
type SiteState string

// The site states.
const (
	StateOK         SiteState = "ok"
	StateUnfinished SiteState = "unfinished"
	StateAttention  SiteState = "attention"
)

// ListProblems returns the problems of the last pass, followed by those of the withheld changes.
func (s Site) ListProblems() []model.Reason {
	problems := s.Problems[:len(s.Problems):len(s.Problems)]
	if s.RejectedCount > 0 {
		problems = append(problems, model.NewReason(model.ReasonChangesRejected, strconv.Itoa(s.RejectedCount)))
	}
	if s.HeldCount > 0 {
		problems = append(problems, model.NewReason(model.ReasonRemovalsHeld, strconv.Itoa(s.HeldCount)))
	}
	return problems
}

// GetState returns the site's state. A problem stands until a later pass ends without it.
func (s Site) GetState() SiteState {
	switch {
	case len(s.ListProblems()) > 0:
		return StateAttention
	case s.Unfinished || s.StoppedEarly:
		return StateUnfinished
	}
	return StateOK
}

// isShared is false for the embedded store, whose only worker does not renew its lease.
func (s *Store) isShared() bool { return s.dialect.getName() != sqliteDialect{}.getName() }
