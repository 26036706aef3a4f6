package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// ErrLeaseLost is wrapped by the error for a worker whose sites may have been claimed by another.
var ErrLeaseLost = errors.New("this worker's lease has expired")

// A Worker is one process's part in a run, for as long as its lease is renewed.
type Worker struct {
	ID  string
	Run int64
	// LeaseDuration is how long the worker keeps its sites without renewing, in whole seconds.
	LeaseDuration time.Duration
}

func (w Worker) getLeaseSeconds() int64 { return int64(w.LeaseDuration / time.Second) }

// RegisterWorker joins the run that other workers have in progress with the same configHash, or else opens one.
// previous gives the lease duration; for a worker that lost its lease it also gives the ID to expire and the run
// to stay in. isOnlyWorker says that no other worker can be alive.
func (t *Tx) RegisterWorker(
	ctx context.Context, configHash string, previous Worker, isOnlyWorker bool,
) (worker Worker, isNewRun bool, err error) {
	if err := t.store.dialect.lock(ctx, t, lock{number: runLock}); err != nil {
		return worker, false, err
	}
	if err := t.exec(
		ctx,
		`UPDATE workers SET lease_until = 0 WHERE id = $1 OR $2`,
		previous.ID,
		isOnlyWorker,
	); err != nil {
		return worker, false, err
	}
	if err := t.deleteExpiredWorkers(ctx); err != nil {
		return worker, false, err
	}
	worker = previous
	worker.ID = rand.Text()
	if worker.Run == 0 {
		worker.Run, isNewRun, err = t.findOrOpenRun(ctx, configHash)
		if err != nil {
			return worker, false, err
		}
	}
	return worker, isNewRun, t.exec(ctx, `INSERT INTO workers (id, run, lease_until) VALUES ($1, $2, `+sqlNow+` + $3)`,
		worker.ID, worker.Run, worker.getLeaseSeconds())
}

// deleteExpiredWorkers frees the sites of workers whose lease has expired. Such a worker may have just sent
// a request, so the next one waits for the site's delay.
func (t *Tx) deleteExpiredWorkers(ctx context.Context) error {
	expiredIDs, err := queryColumn[string](ctx, t, `
		DELETE FROM workers WHERE id IN (SELECT id FROM workers WHERE lease_until < `+sqlNow+` FOR UPDATE SKIP LOCKED)
		RETURNING id`)
	if err != nil || len(expiredIDs) == 0 {
		return err
	}
	return t.exec(ctx, `
		UPDATE sites SET worker = '', resume_at = `+sqlNow+` + 1 + delay_ms / 1000
		WHERE scheduled AND worker = ANY($1)`, expiredIDs)
}

// RenewLease extends the lease of worker, and frees the sites of workers whose lease has expired.
func (t *Tx) RenewLease(ctx context.Context, worker Worker) error {
	isRegistered, err := queryValue[bool](ctx, t,
		`UPDATE workers SET lease_until = `+sqlNow+` + $2 WHERE id = $1 RETURNING TRUE`,
		worker.ID, worker.getLeaseSeconds())
	if err != nil {
		return err
	}
	if !isRegistered {
		return ErrLeaseLost
	}
	return t.deleteExpiredWorkers(ctx)
}

// FenceLease fails unless worker still holds its sites, and keeps other workers from them until the transaction ends.
func (t *Tx) FenceLease(ctx context.Context, worker Worker) error {
	isRegistered, err := queryValue[bool](ctx, t, `SELECT TRUE FROM workers WHERE id = $1 FOR KEY SHARE`, worker.ID)
	if err == nil && !isRegistered {
		return ErrLeaseLost
	}
	return err
}

// UnregisterWorker frees the sites of worker at once.
func (t *Tx) UnregisterWorker(ctx context.Context, worker Worker) error {
	if err := t.exec(ctx, `UPDATE workers SET lease_until = 0 WHERE id = $1`, worker.ID); err != nil {
		return err
	}
	return t.deleteExpiredWorkers(ctx)
}

// A Workload is the work that a run has left.
type Workload struct {
	SiteCount, UnclaimedSiteCount, WorkerCount int
}

// GetRunWorkload returns the workload of run.
func (s *Store) GetRunWorkload(ctx context.Context, run int64) (Workload, error) {
	var workload Workload
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		return rows.Scan(&workload.SiteCount, &workload.UnclaimedSiteCount, &workload.WorkerCount)
	}, `SELECT count(*), count(*) FILTER (WHERE worker = ''), (SELECT count(*) FROM workers WHERE run = $1)
		FROM sites WHERE scheduled AND run = $1`, run)
	return workload, err
}
