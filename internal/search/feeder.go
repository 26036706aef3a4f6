package search

import (
	"cmp"
	"context"
	"errors"

	"github.com/cespare/xxhash/v2"

	"harvest/index"
	"harvest/internal/store"
)

// A Feeder applies the store's change log to an index. It is not safe for concurrent use.
type Feeder struct {
	// IsCPUContended, if not nil, reports whether other work in this process is using the cores.
	IsCPUContended func() bool

	store   *store.Store
	indexer index.Indexer
}

// NewFeeder returns a feeder from documentStore to indexer. Closing the feeder closes indexer.
func NewFeeder(documentStore *store.Store, indexer index.Indexer) *Feeder {
	return &Feeder{store: documentStore, indexer: indexer}
}

// Close discards unpublished changes.
func (f *Feeder) Close() error { return f.indexer.Close() }

// CatchUp indexes and publishes the store's current changes, and erases the data of new takedowns from the index.
// It rebuilds an index that is unusable or was built from another store.
func (f *Feeder) CatchUp(ctx context.Context) error {
	checkpoint, err := f.getValidCheckpoint(ctx)
	if errors.Is(err, index.ErrNoSnapshot) {
		err = f.indexer.Reset(ctx)
	}
	if err != nil {
		return err
	}
	takedownDigest, err := f.getResolvedTakedownDigest(ctx, checkpoint.TakedownDigest)
	if err != nil {
		return err
	}
	// The changes are published first, so that a hit disappears before the slower purge starts.
	err = f.applyChanges(ctx, index.Update{TakedownDigest: checkpoint.TakedownDigest, PublishProgress: true})
	if err != nil || takedownDigest == checkpoint.TakedownDigest {
		return err
	}
	isPurged, err := f.indexer.PurgeDeletedDocuments(ctx, takedownDigest)
	if err != nil || isPurged {
		return err
	}
	return f.Rebuild(ctx)
}

// Rebuild indexes the whole store again. Searchers use the old index until the new one is complete.
func (f *Feeder) Rebuild(ctx context.Context) error {
	checkpoint, err := f.getValidCheckpoint(ctx)
	if err != nil && !errors.Is(err, index.ErrNoSnapshot) {
		return err
	}
	takedownDigest, err := f.getResolvedTakedownDigest(ctx, checkpoint.TakedownDigest)
	if err != nil {
		return err
	}
	if err := f.indexer.Reset(ctx); err != nil {
		return err
	}
	return f.applyChanges(ctx, index.Update{TakedownDigest: takedownDigest})
}

// applyChanges completes update with the store's change log and applies it.
func (f *Feeder) applyChanges(ctx context.Context, update index.Update) (err error) {
	update.ChangeLog = NewStoreSource(f.store)
	update.IsCPUContended = f.IsCPUContended
	update.LastChangeNumber, err = f.store.GetLastChangeNumber(ctx)
	if err != nil {
		return err
	}
	return f.indexer.ApplyChanges(ctx, update)
}

// getValidCheckpoint returns the indexer's checkpoint. It returns a zero checkpoint and an error
// that wraps [index.ErrNoSnapshot] if there is none, or if it is not in the store's history.
func (f *Feeder) getValidCheckpoint(ctx context.Context) (index.Checkpoint, error) {
	checkpoint, err := f.indexer.GetCheckpoint(ctx)
	if err != nil {
		return index.Checkpoint{}, err
	}
	if isFromStore, err := IsFromStore(ctx, f.store, checkpoint); !isFromStore {
		return index.Checkpoint{}, cmp.Or(err, index.ErrNoSnapshot)
	}
	return checkpoint, nil
}

// getResolvedTakedownDigest returns the digest of the store's takedowns if all their deletions are in the
// change log. While the store has dirty URLs they may not be, and it returns purgedDigest.
func (f *Feeder) getResolvedTakedownDigest(ctx context.Context, purgedDigest uint64) (uint64, error) {
	digest, err := computeTakedownDigest(ctx, f.store)
	if err != nil || digest == purgedDigest {
		return digest, err
	}
	if hasDirtyURLs, err := f.store.HasDirtyURLs(ctx); err != nil || hasDirtyURLs {
		return purgedDigest, err
	}
	return digest, nil
}

// IsFromStore reports whether an index at checkpoint was built from the present or an earlier state of documentStore.
func IsFromStore(ctx context.Context, documentStore *store.Store, checkpoint index.Checkpoint) (bool, error) {
	epochToken, err := documentStore.GetEpochToken(ctx, checkpoint.ChangeNumber)
	return err == nil && epochToken == checkpoint.EpochToken, err
}

// IsStale reports whether an index at checkpoint lacks a change or a takedown of documentStore,
// or was built from another store.
func IsStale(ctx context.Context, documentStore *store.Store, checkpoint index.Checkpoint) (bool, error) {
	if isFromStore, err := IsFromStore(ctx, documentStore, checkpoint); !isFromStore {
		return true, err
	}
	lastChangeNumber, err := documentStore.GetLastChangeNumber(ctx)
	if err != nil || lastChangeNumber != checkpoint.ChangeNumber {
		return true, err
	}
	takedownDigest, err := computeTakedownDigest(ctx, documentStore)
	return takedownDigest != checkpoint.TakedownDigest, err
}

// computeTakedownDigest returns an order-independent hash of the takedown targets, which is 0 for none.
func computeTakedownDigest(ctx context.Context, documentStore *store.Store) (digest uint64, err error) {
	takedowns, err := documentStore.GetTakedowns(ctx)
	for target := range takedowns.IterateTargets() {
		digest ^= xxhash.Sum64String(target)
	}
	return digest, err
}
