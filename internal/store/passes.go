package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"harvest/internal/model"
)

// ErrSiteInUse is returned for a site that another run, with other seeds or options, is harvesting.
var ErrSiteInUse = errors.New("another harvest, with other seeds or options, is working on the site")

// ScheduleSite gives run work on site. The run's first call resumes the site's pass, if that is unfinished
// and began under the same configHash, or else opens a new pass.
func (t *Tx) ScheduleSite(ctx context.Context, run int64, site, configHash string) (isNewPass bool, err error) {
	if err := t.AddSite(ctx, site); err != nil {
		return false, err
	}
	var isInRun, isInUse, canResume bool
	err = scanRows(ctx, t, func(rows *sql.Rows) error { return rows.Scan(&isInRun, &isInUse, &canResume) }, `
		SELECT run = $2, scheduled AND run IN (SELECT run FROM workers), unfinished AND config_hash = $3
		FROM sites WHERE site = $1 FOR UPDATE`, site, run, configHash)
	switch {
	case err != nil:
		return false, err
	case isInRun:
		return false, t.exec(ctx, `
			UPDATE sites SET scheduled = TRUE, unfinished = TRUE
			WHERE site = $1 AND NOT stopped_early AND NOT scheduled`, site)
	case isInUse:
		return false, ErrSiteInUse
	}
	if canResume {
		if err := t.requeueStagedLosses(ctx, site); err != nil {
			return false, err
		}
	}
	return !canResume, t.exec(ctx, `
		UPDATE sites SET run = $2, scheduled = TRUE, stopped_early = FALSE, worker = '', resume_at = 0,
			unfinished = TRUE, config_hash = $3, unchanged = 0, pass = pass + CASE WHEN $4 THEN 0 ELSE 1 END
		WHERE site = $1`, site, run, configHash, canResume)
}

// minControlPageCount is the number of checked pages that a resumed refresh fetches again in any case.
const minControlPageCount = 10

// requeueStagedLosses prepares a refresh for resuming. What it staged before the interruption may be from an outage
// that is over, so those URLs are fetched again. So are twice as many of the pages that it found unharmed:
// they show whether the site is healthy now.
func (t *Tx) requeueStagedLosses(ctx context.Context, site string) error {
	requeuedIDs, err := queryColumn[int64](ctx, t, `
		UPDATE urls SET pass = 0 WHERE id IN (
			SELECT url_id FROM staged_changes WHERE site = $1 AND action <> 'add' AND previous_signature = 0)
		RETURNING id`, site)
	if err != nil {
		return err
	}
	return t.exec(ctx, `
		UPDATE urls SET pass = 0 WHERE id IN (
			SELECT u.id FROM sites s JOIN urls u ON u.site = s.site AND u.is_deferred = FALSE AND u.pass = s.pass
			WHERE s.site = $1 AND s.pass > 1 AND s.next_request_at = 0 AND u.outcome = 'indexed' LIMIT $2)`,
		site, minControlPageCount+2*len(requeuedIDs))
}

// RestartFinishedSites opens a new pass for each site of run whose last pass ended at least interval ago,
// and returns those sites.
func (t *Tx) RestartFinishedSites(ctx context.Context, run int64, interval time.Duration) ([]string, error) {
	return queryColumn[string](ctx, t, `
		UPDATE sites SET scheduled = TRUE, stopped_early = FALSE, worker = '', unfinished = TRUE, unchanged = 0,
			pass = pass + 1
		WHERE run = $1 AND NOT unfinished AND harvested_at + $2 <= `+sqlNow+` RETURNING site`,
		run, int64(interval/time.Second))
}

// AddSite makes site known, without a pass.
func (t *Tx) AddSite(ctx context.Context, site string) error {
	return t.exec(ctx, `INSERT INTO sites (site) VALUES ($1) ON CONFLICT (site) DO NOTHING`, site)
}

// A SiteLease is a site that a worker has claimed.
type SiteLease struct {
	Site string
	Pass int64
	// HandoverDelay is how long the previous worker's crawl delay still holds.
	HandoverDelay time.Duration
	// NextRequestAt is [PassResult.NextRequestAt] of the previous pass.
	NextRequestAt time.Time
}

// ClaimSites gives worker up to limit of the unclaimed sites of its run.
func (t *Tx) ClaimSites(ctx context.Context, worker Worker, limit int) ([]SiteLease, error) {
	var leases []SiteLease
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var lease SiteLease
		var delaySeconds, nextRequestAt int64
		err := rows.Scan(&lease.Site, &lease.Pass, &delaySeconds, &nextRequestAt)
		lease.HandoverDelay = time.Duration(max(0, delaySeconds)) * time.Second
		lease.NextRequestAt = fromUnixSeconds(nextRequestAt)
		leases = append(leases, lease)
		return err
	}, `UPDATE sites SET worker = $1 WHERE site IN (
			SELECT site FROM sites WHERE scheduled AND run = $2 AND worker = '' LIMIT $3 FOR UPDATE SKIP LOCKED)
		RETURNING site, pass, resume_at - `+sqlNow+`, next_request_at`, worker.ID, worker.Run, limit)
	return leases, err
}

// ReleaseSite frees site for another worker, which must wait for delay before its first request.
// It adds unchangedCount to the site's count of unchanged documents.
func (t *Tx) ReleaseSite(ctx context.Context, site string, delay time.Duration, unchangedCount int) error {
	delaySeconds := int64(0)
	if delay > 0 {
		delaySeconds = int64(delay/time.Second) + 2 // the database clock counts whole seconds
	}
	return t.exec(ctx, `
		UPDATE sites SET worker = '', resume_at = `+sqlNow+` + $2, unchanged = unchanged + $3 WHERE site = $1`,
		site, delaySeconds, unchangedCount)
}

// A PassResult is how a pass ended.
type PassResult struct {
	// StoppedEarly is true where work is left for the next run.
	StoppedEarly bool
	// Problems need an operator's attention, and Warnings do not.
	Problems, Warnings []model.Reason
	// NextRequestAt is set where the site allows no request for longer than a run waits.
	// If the pass also stopped early, the next run resumes it.
	NextRequestAt time.Time
}

// EndPass ends the pass of site. It reports false, and changes nothing, where more URLs have become due.
func (t *Tx) EndPass(ctx context.Context, site string, result PassResult) (bool, error) {
	// A worker that adds a URL to another worker's site locks this row too, so no URL is missed.
	pass, err := queryValue[int64](ctx, t, `SELECT pass FROM sites WHERE site = $1 FOR UPDATE`, site)
	if err != nil {
		return false, err
	}
	hasDueURLs, err := queryValue[bool](ctx, t, `
		SELECT EXISTS (SELECT 1 FROM urls WHERE site = $1 AND is_deferred = FALSE AND pass < $2)`, site, pass)
	if err != nil || hasDueURLs && !result.StoppedEarly {
		return false, err
	}
	return true, t.exec(ctx, `
		UPDATE sites SET scheduled = FALSE, unfinished = $7, stopped_early = $2, problems = $3, warnings = $4,
			next_request_at = $5, harvested_at = `+sqlNow+`,
			succeeded_at = CASE WHEN $6 AND NOT EXISTS (
				SELECT 1 FROM staged_changes WHERE site = $1 AND decision IN ('hold', 'reject'))
				THEN `+sqlNow+` ELSE succeeded_at END
		WHERE site = $1`,
		site, result.StoppedEarly, encodeReasons(result.Problems), encodeReasons(result.Warnings),
		max(0, result.NextRequestAt.Unix()), !result.StoppedEarly && len(result.Problems) == 0,
		result.StoppedEarly && !result.NextRequestAt.IsZero())
}
