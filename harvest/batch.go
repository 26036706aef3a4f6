package harvest

import (
	"context"
	"maps"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// rowBytes is the estimated memory of a link or an outcome.
const rowBytes = 512

// A batch is the updates that commit in one transaction. The frequent kinds are merged and written in bulk.
type batch struct {
	outcomes    []store.OutcomeUpdate
	links       []store.Link
	sources     []*store.EncodedSource
	deletedURLs []string
	// linkedSites are the other sites that links in scope lead to.
	linkedSites map[string]bool
	// orderedUpdates have the rarer kinds, which are written afterwards, one update at a time.
	orderedUpdates []siteUpdate
	byteCount      int

	// sealed is closed when the batch takes no more updates, and committed when it is in the store.
	sealed, committed chan struct{}
}

type siteUpdate struct {
	site   string
	update Update
}

func newBatch() *batch {
	return &batch{linkedSites: map[string]bool{}, sealed: make(chan struct{}), committed: make(chan struct{})}
}

func (b *batch) addUpdate(site string, update Update) {
	if update.Outcome.URLID != 0 {
		b.outcomes = append(b.outcomes, update.Outcome)
	}
	b.links = append(b.links, update.Links...)
	b.sources = append(b.sources, update.Sources...)
	b.deletedURLs = append(b.deletedURLs, update.DeletedURLs...)
	for i := range update.Links {
		link := &update.Links[i]
		if link.Outcome == model.OutcomeQueued && urlutil.GetSite(link.URL) != site {
			b.linkedSites[urlutil.GetSite(link.URL)] = true
		}
	}
	if update.hasOrderedWrites() {
		b.orderedUpdates = append(b.orderedUpdates, siteUpdate{site, update})
	}
	b.byteCount += update.estimateBytes()
}

// listLinkedSites returns the linked sites in the order in which every worker locks them.
func (b *batch) listLinkedSites() []string { return slices.Sorted(maps.Keys(b.linkedSites)) }

func (b *batch) write(ctx context.Context, tx *store.Tx, run int64) error {
	if err := tx.UpdateOutcomes(ctx, run, b.outcomes); err != nil {
		return err
	}
	if err := tx.AddLinks(ctx, b.links); err != nil {
		return err
	}
	if err := tx.DeleteSources(ctx, b.deletedURLs); err != nil {
		return err
	}
	if err := tx.PutSources(ctx, b.sources); err != nil {
		return err
	}
	for i := range b.orderedUpdates {
		ordered := &b.orderedUpdates[i]
		if err := ordered.update.writeStagingChanges(ctx, tx); err != nil {
			return err
		}
		if err := ordered.update.writeCrawlState(ctx, tx, ordered.site); err != nil {
			return err
		}
	}
	return nil
}

func (u *Update) estimateBytes() int {
	byteCount := rowBytes * (1 + len(u.Links) + len(u.StagedChanges))
	for _, source := range u.Sources {
		byteCount += source.GetSize()
	}
	for i := range u.StagedChanges {
		if replacement := u.StagedChanges[i].Replacement; replacement != nil {
			byteCount += replacement.GetSize()
		}
	}
	return byteCount
}

func (u *Update) hasOrderedWrites() bool {
	keyCount := len(u.DeletedRecordKeys) + len(u.AppliedKeys) + len(u.DiscardedKeys) + len(u.ForgottenRecordKeys)
	return keyCount+len(u.StagedChanges) > 0 || u.RequeueOutOfScope || u.RequeueDeferred ||
		u.Validators != nil || u.Override != nil || u.Checkpoint != nil || u.RobotsFile != nil
}

func (u *Update) writeStagingChanges(ctx context.Context, tx *store.Tx) error {
	if err := tx.DiscardStagedChanges(ctx, u.DiscardedKeys); err != nil {
		return err
	}
	for _, staged := range u.StagedChanges {
		if err := tx.StageChange(ctx, staged); err != nil {
			return err
		}
	}
	if err := tx.ApplyStagedChanges(ctx, u.AppliedKeys); err != nil {
		return err
	}
	if err := tx.DeleteRecords(ctx, u.DeletedRecordKeys); err != nil {
		return err
	}
	return tx.DeleteTombstones(ctx, u.ForgottenRecordKeys)
}

func (u *Update) writeCrawlState(ctx context.Context, tx *store.Tx, site string) (err error) {
	if u.Validators != nil {
		err = tx.SetValidators(ctx, u.Validators.URL, u.Validators.Validators)
	}
	if err == nil && u.Override != nil {
		err = tx.OverrideOutcomes(ctx, u.Override.URLs, u.Override.Outcome, u.Override.Reason)
	}
	if err == nil && u.Checkpoint != nil {
		err = tx.PutListCheckpoint(ctx, u.Checkpoint.SeedKey, u.Checkpoint.Checkpoint)
	}
	if err == nil && u.RobotsFile != nil {
		err = tx.SetRobotsFile(ctx, site, u.RobotsFile.Body, u.RobotsFile.Delay)
	}
	if err == nil && u.RequeueOutOfScope {
		err = tx.RequeueOutOfScopeURLs(ctx, site)
	}
	if err == nil && u.RequeueDeferred {
		err = tx.RequeueDeferredURLs(ctx, site)
	}
	return err
}
