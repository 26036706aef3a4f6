package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// indexUpdateInterval is the time between index updates while a harvest or an import is running.
const indexUpdateInterval = 3 * time.Second

func (a *App) newIndexUpdater() *indexUpdater {
	parentDirectory := cmp.Or(a.temporaryIndexDirectory, a.dataDirectory)
	return &indexUpdater{
		directory:        filepath.Join(parentDirectory, indexDirectoryName),
		store:            a.store,
		tryLockFile:      func() (*flock.Flock, error) { return tryLockFile(filepath.Join(parentDirectory, indexLockFileName)) },
		resolveDocuments: a.resolveDocuments,
	}
}

// Reindex rebuilds the index from the store. Searches use the old index until the new one is complete.
func (a *App) Reindex(ctx context.Context) (err error) {
	updater := a.newIndexUpdater()
	defer func() { err = errors.Join(err, updater.releaseLock()) }()
	isHeld, err := updater.tryAcquireLock()
	if err == nil && !isHeld {
		a.logger.Info("waiting for another harvest process to stop writing the index")
		err = retryWhileIndexLocked(ctx, updater.tryAcquireLock)
	}
	if err != nil {
		return err
	}
	if err := a.resolveDocuments(ctx); err != nil {
		return err
	}
	return updater.feeder.Rebuild(ctx)
}

// tryUpdateIndex resolves and indexes all stored changes, unless another process is writing the index.
func (a *App) tryUpdateIndex(ctx context.Context) error {
	updater := a.newIndexUpdater()
	_, err := updater.tryCatchUp(ctx)
	return errors.Join(err, updater.releaseLock())
}

// updateIndexUntil updates the index periodically. It returns when the published index contains
// every change that was resolved before the channel resolved was closed.
func (a *App) updateIndexUntil(ctx context.Context, resolved <-chan struct{}) (err error) {
	updater := a.newIndexUpdater()
	defer func() { err = errors.Join(err, updater.releaseLock()) }()
	isResolving := func() bool {
		select {
		case <-resolved:
			return false
		default:
			return true
		}
	}
	ticks := time.Tick(indexUpdateInterval)
	for isLastUpdate := false; ; {
		isHeld, err := updater.tryAcquireLock()
		if isHeld {
			updater.feeder.IsCPUContended = isResolving
			err = updater.feeder.CatchUp(ctx)
		}
		if err != nil || isLastUpdate && isHeld {
			return err
		}
		if isLastUpdate {
			return retryWhileIndexLocked(ctx, func() (bool, error) { return updater.tryCatchUp(ctx) })
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-resolved:
			isLastUpdate = true
		case <-ticks:
		}
	}
}
