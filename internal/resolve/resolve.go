// Package resolve derives documents from sources: it deduplicates pages, merges records with their pages,
// builds the collection hierarchy, and applies inheritance. steps.go lists all derivation, in order.
//
// It resolves only the URLs that are marked dirty, one batch per transaction, and then marks dirty whatever depends on
// what changed. Every rule breaks ties by URL, so any order of updates ends in the state that a rebuild would give.
package resolve

import (
	"context"
	"fmt"

	"harvest/internal/store"
)

// defaultBatchSize limits the duration of a transaction, during which the crawler's commits wait.
const defaultBatchSize = 1000

// ResolveDirtyURLs resolves batches until no URL in documentStore is dirty.
func ResolveDirtyURLs(ctx context.Context, documentStore *store.Store) error {
	return resolveWhile(ctx, documentStore, documentStore.HasDirtyURLs)
}

// ResolveQueuedURLs is [ResolveDirtyURLs] for a harvest in progress. It leaves the site profiles stale
// whose samples have changed only a little, so ResolveDirtyURLs must follow.
func ResolveQueuedURLs(ctx context.Context, documentStore *store.Store) error {
	return resolveWhile(ctx, documentStore, documentStore.HasQueuedURLs)
}

func resolveWhile(ctx context.Context, documentStore *store.Store, hasWork func(context.Context) (bool, error)) error {
	for {
		shouldContinue, err := hasWork(ctx)
		if err != nil || !shouldContinue {
			return err
		}
		if err := ResolveBatch(ctx, documentStore, defaultBatchSize); err != nil {
			return err
		}
	}
}

// ResolveBatch resolves up to batchSize of the oldest dirty URLs in one transaction.
// If none is queued, it rebuilds stale site profiles.
func ResolveBatch(ctx context.Context, documentStore *store.Store, batchSize int) error {
	return documentStore.Update(ctx, func(tx *store.Tx) error {
		urls, err := tx.DequeueDirtyURLs(ctx, batchSize)
		if err != nil {
			return err
		}
		if len(urls) == 0 {
			return rebuildStaleProfiles(ctx, tx)
		}
		batch := newBatch(tx, urls)
		for _, step := range listBatchSteps() {
			if err := step.run(ctx, batch); err != nil {
				return fmt.Errorf("%s: %w", step.name, err)
			}
		}
		return nil
	})
}
