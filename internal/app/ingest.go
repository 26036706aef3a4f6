package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"harvest/harvest/fetch"
	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
)

const (
	// resolveInterval is the time between two resolutions while sources are being stored.
	resolveInterval = 250 * time.Millisecond
	// harvestLockTimeout outlasts the moment for which [App.isHarvestRunning] holds the lock.
	harvestLockTimeout = 200 * time.Millisecond
	// The bounds of the exponential backoff while the database is unavailable.
	minStoreRetryDelay, maxStoreRetryDelay = 50 * time.Millisecond, 5 * time.Second
)

// ErrHarvestRunning is wrapped by the error of a harvest or import that finds another running in its data directory.
var ErrHarvestRunning = errors.New("another harvest is running")

// runIngest runs storeSources, and resolves and indexes beside it. It returns when everything that was stored
// can be searched, and counts the changes. One ingest runs in a data directory at a time.
func (a *App) runIngest(
	ctx context.Context,
	storeSources func(context.Context) error,
) (summary model.RunSummary, err error) {
	lock, err := a.acquireHarvestLock(ctx)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	lastChangeNumber, err := a.store.GetLastChangeNumber(ctx)
	if err != nil {
		return summary, err
	}
	if err := a.runIngestStages(ctx, storeSources); err != nil {
		return summary, err
	}
	err = retryTransientErrors(ctx, func() (err error) {
		summary, err = a.store.SummarizeChangesSince(ctx, lastChangeNumber)
		return err
	})
	return summary, err
}

func (a *App) runIngestStages(ctx context.Context, storeSources func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	stored := make(chan struct{})
	resolved := make(chan struct{})
	group.Go(func() error {
		defer close(stored)
		return storeSources(ctx)
	})
	group.Go(func() error {
		defer close(resolved)
		return a.resolveUntil(ctx, stored)
	})
	// The workers of a shared store keep no index: each would hold all of it, and nobody would search it.
	if !a.isStoreShared {
		group.Go(func() error { return a.updateIndexUntil(ctx, resolved) })
	}
	return group.Wait()
}

// resolveUntil resolves at once, then at intervals, and a last time after the channel stored is closed.
func (a *App) resolveUntil(ctx context.Context, stored <-chan struct{}) error {
	ticks := time.Tick(resolveInterval)
	for isLastResolution := false; ; {
		resolveURLs := resolve.ResolveQueuedURLs
		if isLastResolution {
			resolveURLs = resolve.ResolveDirtyURLs
		}
		err := retryTransientErrors(ctx, func() error { return resolveURLs(ctx, a.store) })
		if err != nil || isLastResolution {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-stored:
			isLastResolution = true
		case <-ticks:
		}
	}
}

// retryTransientErrors calls attempt, with exponential backoff, for as long as the database is unavailable.
func retryTransientErrors(ctx context.Context, attempt func() error) error {
	for delay := minStoreRetryDelay; ; delay = min(2*delay, maxStoreRetryDelay) {
		if err := attempt(); !store.IsTransient(err) {
			return err
		}
		if err := fetch.Sleep(ctx, delay); err != nil {
			return err
		}
	}
}

func (a *App) acquireHarvestLock(ctx context.Context) (*flock.Flock, error) {
	deadline := time.Now().Add(harvestLockTimeout)
	for time.Now().Before(deadline) {
		if lock, err := tryLockFile(a.getPath(harvestLockFileName)); lock != nil || err != nil {
			return lock, err
		}
		if err := fetch.Sleep(ctx, harvestLockTimeout/10); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w in %s; wait for it to end, or see its progress with 'harvest status'",
		ErrHarvestRunning, a.dataDirectory)
}

// isHarvestRunning reports whether a worker of the store can be alive. It needs no write access.
// The workers of a shared store are on other machines, and only their leases tell.
func (a *App) isHarvestRunning() (bool, error) {
	if a.isStoreShared {
		return true, nil
	}
	lock := flock.New(a.getPath(harvestLockFileName), flock.SetFlag(os.O_RDONLY))
	isFree, err := lock.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !isFree, errors.Join(err, lock.Unlock())
}
