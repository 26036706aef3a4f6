package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"harvest/index"
	"harvest/internal/search"
)

// searchRefreshInterval is the time between a server's checks for changes in the store.
const searchRefreshInterval = time.Second

// OpenSearchService opens the index for searching. It first updates or rebuilds the index, unless another process
// is already writing it. If the index cannot be written, it opens the last published state.
func (a *App) OpenSearchService(ctx context.Context) (*search.Service, error) {
	updater := a.newIndexUpdater()
	service, err := a.updateAndOpenIndex(ctx, updater)
	if err == nil || ctx.Err() != nil {
		return service, err
	}
	if service := updater.openPublishedIndex(ctx); service != nil {
		a.logger.Warn("the index cannot be brought up to date, so recent changes may be missing", "cause", err)
		return service, nil
	}
	if !errors.Is(err, fs.ErrPermission) && !a.store.IsReadOnly() {
		return nil, err
	}
	a.logger.Warn("the data directory is read-only and has no usable index; building a temporary one")
	a.temporaryIndexDirectory, err = os.MkdirTemp("", "harvest-index-")
	if err != nil {
		return nil, err
	}
	return a.updateAndOpenIndex(ctx, a.newIndexUpdater())
}

func (a *App) updateAndOpenIndex(ctx context.Context, updater *indexUpdater) (service *search.Service, err error) {
	defer func() { err = errors.Join(err, updater.releaseLock()) }()
	err = retryWhileIndexLocked(ctx, func() (bool, error) {
		if _, err := updater.tryCatchUp(ctx); err != nil {
			return false, err
		}
		var openErr error
		service, openErr = updater.openSearchService()
		if !errors.Is(openErr, index.ErrNoSnapshot) {
			return true, openErr
		}
		if isRebuilt, err := a.tryRebuildIndex(ctx, updater, openErr); !isRebuilt {
			return false, err // the process that holds the lock will publish a snapshot
		}
		service, openErr = updater.openSearchService()
		return true, openErr
	})
	return service, err
}

// tryRebuildIndex rebuilds an index that cause has shown to be unusable, unless another process is writing it.
func (a *App) tryRebuildIndex(ctx context.Context, updater *indexUpdater, cause error) (isRebuilt bool, err error) {
	if isHeld, err := updater.tryAcquireLock(); !isHeld {
		return false, err
	}
	a.logger.Warn("rebuilding the index from the store", "cause", cause)
	err = updater.feeder.Rebuild(ctx)
	return err == nil, err
}

// FollowChanges keeps the index and service up to date with the store until ctx is cancelled.
// It logs an error once and continues, because the last snapshot can still serve searches.
func (a *App) FollowChanges(ctx context.Context, service *search.Service) {
	var lastErrorMessage string
	ticks := time.Tick(searchRefreshInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		err := errors.Join(a.tryUpdateIndex(ctx), a.refreshService(ctx, service))
		switch {
		case err == nil || ctx.Err() != nil:
			lastErrorMessage = ""
		case err.Error() != lastErrorMessage:
			lastErrorMessage = err.Error()
			a.logger.Error("the index cannot be brought up to date", "cause", err)
		}
	}
}

// refreshService switches service to the latest snapshot, and rebuilds the index if that is corrupt.
func (a *App) refreshService(ctx context.Context, service *search.Service) error {
	refreshErr := service.Refresh()
	if !errors.Is(refreshErr, index.ErrNoSnapshot) {
		return refreshErr
	}
	updater := a.newIndexUpdater()
	_, err := a.tryRebuildIndex(ctx, updater, refreshErr)
	return errors.Join(err, updater.releaseLock(), service.Refresh())
}
