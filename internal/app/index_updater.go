package app

import (
	"context"
	"errors"
	"time"

	"github.com/gofrs/flock"

	"harvest/index"
	"harvest/index/bleveindex"
	"harvest/internal/search"
	"harvest/internal/store"
)

// The bounds of the exponential backoff while another process holds the index lock.
const (
	minIndexLockDelay = 10 * time.Millisecond
	maxIndexLockDelay = 500 * time.Millisecond
)

// An indexUpdater writes the index while it holds the index lock, which one process holds at a time.
// The caller must call releaseLock.
type indexUpdater struct {
	directory string
	store     *store.Store
	// tryLockFile returns nil if another process holds the lock.
	tryLockFile      func() (*flock.Flock, error)
	resolveDocuments func(context.Context) error

	// These fields are nil unless the lock is held.
	lock   *flock.Flock
	feeder *search.Feeder
}

// tryAcquireLock reports whether the updater holds the index lock after one attempt to acquire it.
func (u *indexUpdater) tryAcquireLock() (isHeld bool, err error) {
	if u.lock != nil {
		return true, nil
	}
	u.lock, err = u.tryLockFile()
	if u.lock == nil {
		return false, err
	}
	writer, err := bleveindex.OpenWriter(u.directory)
	if err != nil {
		return false, errors.Join(err, u.releaseLock())
	}
	u.feeder = search.NewFeeder(u.store, writer)
	return true, nil
}

// releaseLock discards unpublished changes and releases the index lock, if it is held.
func (u *indexUpdater) releaseLock() (err error) {
	if u.feeder != nil {
		err = u.feeder.Close()
	}
	if u.lock != nil {
		err = errors.Join(err, u.lock.Unlock())
	}
	u.lock = nil
	u.feeder = nil
	return err
}

// tryCatchUp resolves and indexes all stored changes.
// It returns false if the index is stale and another process holds the lock.
func (u *indexUpdater) tryCatchUp(ctx context.Context) (isCurrent bool, err error) {
	if u.lock == nil {
		if isStale, err := u.isStale(ctx); err != nil || !isStale {
			return true, err
		}
	}
	if isHeld, err := u.tryAcquireLock(); !isHeld {
		return false, err
	}
	if err := u.resolveDocuments(ctx); err != nil {
		return false, err
	}
	return true, u.feeder.CatchUp(ctx)
}

// isStale reports whether the store has unresolved sources, or changes that the published index lacks.
func (u *indexUpdater) isStale(ctx context.Context) (bool, error) {
	if hasDirtyURLs, err := u.store.HasDirtyURLs(ctx); err != nil || hasDirtyURLs {
		return hasDirtyURLs, err
	}
	checkpoint, err := bleveindex.ReadCheckpoint(u.directory)
	if errors.Is(err, index.ErrNoSnapshot) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	return search.IsStale(ctx, u.store, checkpoint)
}

// openSearchService opens the published index. The error wraps [index.ErrNoSnapshot] if that is unusable.
func (u *indexUpdater) openSearchService() (*search.Service, error) {
	reader, err := bleveindex.OpenReader(u.directory, search.NewStoreSource(u.store))
	if err != nil {
		return nil, err
	}
	return search.NewService(u.store, reader), nil
}

// openPublishedIndex opens the index as it is, or returns nil if it is unusable or was built from another store.
func (u *indexUpdater) openPublishedIndex(ctx context.Context) *search.Service {
	checkpoint, err := bleveindex.ReadCheckpoint(u.directory)
	if err != nil {
		return nil
	}
	if isFromStore, _ := search.IsFromStore(ctx, u.store, checkpoint); !isFromStore {
		return nil
	}
	service, _ := u.openSearchService()
	return service
}

// retryWhileIndexLocked calls attempt, with exponential backoff, until it returns true or an error.
func retryWhileIndexLocked(ctx context.Context, attempt func() (isDone bool, err error)) error {
	for delay := minIndexLockDelay; ; delay = min(2*delay, maxIndexLockDelay) {
		if isDone, err := attempt(); isDone || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(delay):
		}
	}
}
