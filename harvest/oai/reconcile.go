package oai

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"harvest/harvest"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/oaipmh"
	"harvest/internal/store"
)

// An incremental list shows neither a record that a repository drops without a deleted header (OAI-PMH 2.0,
// section 2.5.1), nor one that comes back with its old datestamp. Reconciliation compares the stored records
// with a complete list to find both.

// errListUnchanged ends a ListIdentifiers whose announced size shows that no record has been dropped.
var errListUnchanged = errors.New("the list has as many records as are stored")

// mayMissRestoredRecords reports whether a record may be back that only a full list would show:
// one whose change is still staged, or one whose landing page was gone and is indexed again.
func (h *repositoryHarvester) mayMissRestoredRecords(ctx context.Context) (bool, error) {
	scope := store.ChangeScope{Site: h.site.Name, SeedKey: h.seed.GetKey()}
	hasStagedChanges, err := h.store.HasStagedChanges(ctx, scope)
	if err != nil {
		return false, err
	}
	recoveredKeys, err := h.store.ListRecoveredRecordKeys(ctx, h.seed.GetKey())
	if err != nil || len(recoveredKeys) == 0 {
		return hasStagedChanges, err
	}
	return true, h.restartList(ctx, recoveredKeys)
}

// restartList trades the tombstones of recordKeys for an empty checkpoint, so that a full list follows even after a kill.
func (h *repositoryHarvester) restartList(ctx context.Context, recordKeys []string) error {
	checkpoint := &harvest.CheckpointUpdate{SeedKey: h.seed.GetKey()}
	return h.sink.Write(ctx, harvest.Update{ForgottenRecordKeys: recordKeys, Checkpoint: checkpoint})
}

// listAllRecords harvests every record, and stages the deletion of the stored ones that the list lacks.
func (h *repositoryHarvester) listAllRecords(ctx context.Context) error {
	list, err := h.listRecords(ctx, store.ListCheckpoint{})
	if err != nil && !errors.Is(err, errEmptyList) || list.mayBeTruncated {
		return err
	}
	return cmp.Or(h.stageUnlistedRecords(ctx, list.listedKeys), err)
}

// reconcileByIdentifiers compares the stored records with ListIdentifiers.
func (h *repositoryHarvester) reconcileByIdentifiers(ctx context.Context) error {
	if err := h.sink.Flush(ctx); err != nil {
		return err
	}
	storedCount, err := h.store.CountRecords(ctx, h.seed.GetKey(), math.MaxInt32)
	if err != nil {
		return err
	}
	listedKeys := hashSet{}
	if err := h.listIdentifiers(ctx, h.seed, listedKeys, storedCount); err != nil {
		return h.tolerateReconcileFailure(ctx, err)
	}
	droppedKeys, err := h.store.ListDroppedRecordKeys(ctx, h.seed.GetKey())
	if err != nil {
		return err
	}
	restoredKeys := slices.DeleteFunc(droppedKeys, func(key string) bool { return !listedKeys.contains(key) })
	if len(restoredKeys) == 0 {
		return h.stageUnlistedRecords(ctx, listedKeys)
	}
	if err := h.restartList(ctx, restoredKeys); err != nil {
		return err
	}
	return h.listAllRecords(ctx)
}

// tolerateReconcileFailure turns a failed ListIdentifiers into a warning, since the records themselves are up to date.
func (h *repositoryHarvester) tolerateReconcileFailure(ctx context.Context, err error) error {
	if harvest.IsFatal(ctx, err) {
		return err
	}
	if !errors.Is(err, errListUnchanged) {
		warning := model.NewReason(model.ReasonReconcileIncomplete, h.seed.URL)
		h.site.Report.AddWarning(warning.WithCause(model.GetErrorReason(err)))
	}
	return nil
}

// listIdentifiers adds the key of each record that seed selects to listedKeys.
// It stops with errListUnchanged where a list of several pages announces unchangedSize records.
func (h *repositoryHarvester) listIdentifiers(
	ctx context.Context,
	seed *seeds.Seed,
	listedKeys hashSet,
	unchangedSize int,
) error {
	request := oaipmh.Request{Verb: oaipmh.ListIdentifiers, MetadataPrefix: seed.MetadataPrefix, Set: seed.Set}
	pageCount := 0
	return h.client.paginateList(ctx, request, func(page listPage) error {
		pageCount++
		h.addListedKeys(listedKeys, page.response.Records)
		isEndOfList := page.err != nil || page.isLast()
		switch {
		case page.mayBeTruncated:
			return oaipmh.NoRecordsMatch
		case isEndOfList:
			return nil
		case unchangedSize > 0 && page.response.ListSize == unchangedSize:
			return errListUnchanged
		case h.isBudgetSpent(pageCount):
			return errBudgetSpent
		}
		return nil
	})
}

func (h *repositoryHarvester) addListedKeys(listedKeys hashSet, records []oaipmh.Record) {
	for i := range records {
		if !records[i].Deleted {
			listedKeys.add(h.mapper.GetRecordKey(records[i]))
		}
	}
}

// stageUnlistedRecords stages the deletion of each stored record of the seed that is not in listedKeys,
// and that no other seed of the same endpoint selects either.
func (h *repositoryHarvester) stageUnlistedRecords(ctx context.Context, listedKeys hashSet) error {
	isListed := func(documentKey string) bool { return listedKeys.contains(getRecordKey(documentKey)) }
	var unlistedKeys []string
	err := h.store.ForEachRecordKey(ctx, h.seed.GetKey(), func(key string) {
		if !isListed(key) {
			unlistedKeys = append(unlistedKeys, key)
		}
	})
	if err != nil || len(unlistedKeys) == 0 {
		return err
	}
	for _, other := range h.site.ListSeeds() {
		if other == h.seed || !other.OAI || other.URL != h.seed.URL {
			continue
		}
		if err := h.listIdentifiers(ctx, other, listedKeys, 0); err != nil {
			return h.tolerateReconcileFailure(ctx, err)
		}
	}
	return h.writer.stageDeletions(ctx, slices.DeleteFunc(unlistedKeys, isListed))
}
