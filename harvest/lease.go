package harvest

import (
	"context"
	"sync/atomic"
	"time"

	"harvest/internal/store"
)

// A lease is a worker's right to its sites. It is safe for concurrent use.
type lease struct {
	store  *store.Store
	worker store.Worker
	// isShared is false for an embedded store, where no other worker can take the sites.
	isShared bool
	// expiresAt is in Unix nanoseconds by the wall clock, which unlike the monotonic one runs while the machine sleeps.
	expiresAt atomic.Int64
	takedowns atomic.Pointer[store.Takedowns]
}

// getRenewalInterval returns how often to call renew.
func (l *lease) getRenewalInterval() time.Duration { return min(time.Second, l.worker.LeaseDuration/5) }

// renew extends the lease, and reloads the takedowns.
func (l *lease) renew(ctx context.Context) error {
	// The margin covers the whole seconds of the database clock, and a request that is about to start.
	margin := min(3*time.Second, l.worker.LeaseDuration/2)
	expiresAt := time.Now().Add(l.worker.LeaseDuration - margin)
	if l.isShared {
		if err := l.store.Update(ctx, func(tx *store.Tx) error { return tx.RenewLease(ctx, l.worker) }); err != nil {
			return err
		}
	}
	l.expiresAt.Store(expiresAt.UnixNano())
	takedowns, err := l.store.GetTakedowns(ctx)
	if err == nil {
		l.takedowns.Store(&takedowns)
	}
	return err
}

// checkHeld is called before each request, so that a worker that was paused fetches nothing that is now another's.
func (l *lease) checkHeld() error {
	if l.isShared && time.Now().UnixNano() > l.expiresAt.Load() {
		return store.ErrLeaseLost
	}
	return nil
}

// updateStore runs write in a transaction that commits only if the lease is still held.
func (l *lease) updateStore(ctx context.Context, write func(*store.Tx) error) error {
	return l.store.Update(ctx, func(tx *store.Tx) error {
		if err := tx.FenceLease(ctx, l.worker); err != nil {
			return err
		}
		return write(tx)
	})
}

// release frees the worker's sites, also after ctx is cancelled. If that fails, the lease expires by itself.
func (l *lease) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	_ = l.store.Update(ctx, func(tx *store.Tx) error { return tx.UnregisterWorker(ctx, l.worker) })
}
