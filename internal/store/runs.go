package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"harvest/internal/model"
)

// findOrOpenRun returns the run with configHash that has a worker, or else a new one.
func (t *Tx) findOrOpenRun(ctx context.Context, configHash string) (run int64, isNew bool, err error) {
	run, err = queryValue[int64](ctx, t, `
		SELECT r.id FROM runs r JOIN workers w ON w.run = r.id WHERE r.config_hash = $1 LIMIT 1`, configHash)
	if err != nil || run != 0 {
		return run, false, err
	}
	run, err = queryValue[int64](
		ctx,
		t,
		`INSERT INTO runs (config_hash, summary) VALUES ($1, '') RETURNING id`,
		configHash,
	)
	return run, true, err
}

// EndRun stores the summary of run, and deletes any recorded failure and the earlier runs that have no worker.
func (t *Tx) EndRun(ctx context.Context, run int64, summary model.RunSummary) error {
	encoded, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM runs WHERE id < $1 AND id NOT IN (SELECT run FROM workers)`, run); err != nil {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM run_failure`); err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE runs SET summary = $2, ended_at = `+sqlNow+` WHERE id = $1`, run, string(encoded))
}

// PutRunFailure records that an attempt to harvest failed just now.
func (t *Tx) PutRunFailure(ctx context.Context, cause model.Reason) error {
	return t.exec(ctx, `
		INSERT INTO run_failure (singleton, reason, failed_at) VALUES (1, $1, `+sqlNow+`)
		ON CONFLICT (singleton) DO UPDATE SET reason = excluded.reason, failed_at = excluded.failed_at`, encodeReason(cause))
}

// GetLastRun returns nil if no harvest has ended or failed.
func (s *Store) GetLastRun(ctx context.Context) (*model.LastRun, error) {
	var lastRun *model.LastRun
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var summary, failure string
		var endedAt, failedAt int64
		if err := rows.Scan(&summary, &endedAt, &failure, &failedAt); err != nil {
			return err
		}
		lastRun = &model.LastRun{SucceededAt: fromUnixSeconds(endedAt), FailedAt: fromUnixSeconds(failedAt)}
		return errors.Join(json.Unmarshal([]byte(summary), &lastRun.Summary), decodeReasons(failure, &lastRun.Failure))
	}, `SELECT coalesce(r.summary, '{}'), coalesce(r.ended_at, 0), coalesce(f.reason, ''), coalesce(f.failed_at, 0)
		FROM (SELECT 1 AS singleton, summary, ended_at FROM runs WHERE summary <> '' ORDER BY id DESC LIMIT 1) r
		FULL JOIN run_failure f ON f.singleton = r.singleton`)
	return lastRun, err
}
