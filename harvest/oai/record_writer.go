package oai

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"harvest/extract/crosswalk"
	"harvest/harvest"
	"harvest/harvest/removal"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/oaipmh"
	"harvest/internal/parallel"
	"harvest/internal/store"
)

// recordChunkSize bounds the stored records that one update remaps or stages.
const recordChunkSize = 500

// documentKeySeparator joins a record's key and the index of each of its documents after the first.
// An OAI identifier is a URI, and so has no space.
const documentKeySeparator = " #"

func buildDocumentKey(recordKey string, documentIndex int) string {
	if documentIndex == 0 {
		return recordKey
	}
	return recordKey + documentKeySeparator + strconv.Itoa(documentIndex)
}

func getRecordKey(documentKey string) string {
	recordKey, _, _ := strings.Cut(documentKey, documentKeySeparator)
	return recordKey
}

// A recordWriter maps the records of one seed to sources, and stores or stages each.
type recordWriter struct {
	site   *harvest.Site
	sink   harvest.Sink
	store  *store.Store
	seed   *seeds.Seed
	mapper Repository

	// relistedCount counts the listed records that were stored already.
	relistedCount    int
	unreadableCount  int
	lastMappingError error
}

// A mappedRecord has one source for each document of a record, and none for a deleted record.
type mappedRecord struct {
	key     string
	sources []*store.EncodedSource
	err     error
}

func (w *recordWriter) mapRecord(record oaipmh.Record, metadataPrefix string, fetchedAt time.Time) mappedRecord {
	documents, err := w.mapper.MapRecord(record)
	mapped := mappedRecord{key: w.mapper.GetRecordKey(record), err: err}
	for i, document := range documents {
		document.Seed = w.seed.GetKey()
		document.FetchedAt = fetchedAt
		source := &model.Source{Document: document, RecordKey: buildDocumentKey(mapped.key, i)}
		if i == 0 {
			source.RawRecord = model.RawRecord{
				MetadataPrefix:   metadataPrefix,
				XML:              record.XML,
				CrosswalkVersion: crosswalk.Version,
			}
		}
		mapped.sources = append(mapped.sources, store.EncodeSource(source))
	}
	return mapped
}

// writeRecords writes one page of a list, in one transaction with the checkpoint that follows it.
func (w *recordWriter) writeRecords(
	ctx context.Context,
	records []oaipmh.Record,
	checkpoint store.ListCheckpoint,
) error {
	metadataPrefix := cmp.Or(w.seed.MetadataPrefix, oaipmh.DefaultMetadataPrefix)
	fetchedAt := time.Now()
	mappedRecords := make([]mappedRecord, len(records))
	parallel.ForEach(
		len(records),
		func(i int) { mappedRecords[i] = w.mapRecord(records[i], metadataPrefix, fetchedAt) },
	)
	if slices.ContainsFunc(records, func(record oaipmh.Record) bool { return record.Deleted }) {
		if err := w.sink.Flush(ctx); err != nil { // an earlier page may have brought the record that is now deleted
			return err
		}
	}
	update, err := w.planUpdate(ctx, mappedRecords, true)
	if err != nil {
		return err
	}
	update.Checkpoint = &harvest.CheckpointUpdate{SeedKey: w.seed.GetKey(), Checkpoint: checkpoint}
	w.site.Progress.Stored.Add(int64(len(update.Sources)))
	return w.sink.Write(ctx, update)
}

// remapOutdatedRecords maps again, from their raw XML, the stored records that an earlier crosswalk version mapped.
func (w *recordWriter) remapOutdatedRecords(ctx context.Context) error {
	for lastID := int64(0); ; {
		storedRecords, err := w.store.ListOutdatedRecords(
			ctx,
			w.seed.GetKey(),
			crosswalk.Version,
			lastID,
			recordChunkSize,
		)
		if err != nil {
			return err
		}
		if len(storedRecords) == 0 && lastID == 0 {
			return nil
		}
		if len(storedRecords) == 0 {
			return w.sink.Flush(ctx)
		}
		lastID = storedRecords[len(storedRecords)-1].ID
		mappedRecords := make([]mappedRecord, len(storedRecords))
		parallel.ForEach(len(storedRecords), func(i int) { mappedRecords[i] = w.remapRecord(storedRecords[i]) })
		update, err := w.planUpdate(ctx, mappedRecords, false)
		if err == nil {
			err = w.sink.Write(ctx, update)
		}
		if err != nil {
			return err
		}
	}
}

func (w *recordWriter) remapRecord(stored store.StoredRecord) mappedRecord {
	record, err := oaipmh.ParseRecord(stored.RawRecord.XML)
	if err != nil {
		return mappedRecord{key: stored.RecordKey, err: err}
	}
	return w.mapRecord(record, stored.RawRecord.MetadataPrefix, stored.FetchedAt)
}

// planUpdate compares mappedRecords with what is stored. isListed is false where they come from the store itself,
// and so say nothing about the repository.
func (w *recordWriter) planUpdate(
	ctx context.Context,
	mappedRecords []mappedRecord,
	isListed bool,
) (harvest.Update, error) {
	var update harvest.Update
	storedByKey, err := w.loadStoredDocuments(ctx, mappedRecords)
	if err != nil {
		return update, err
	}
	for _, mapped := range mappedRecords {
		if mapped.err != nil {
			w.unreadableCount++
			w.lastMappingError = mapped.err
			continue
		}
		storedDocuments := storedByKey[mapped.key]
		if isListed {
			w.relistedCount += len(storedDocuments)
		}
		for i, source := range mapped.sources {
			var stored *store.RecordState
			if isListed && i < len(storedDocuments) {
				stored = &storedDocuments[i]
			}
			w.planSource(&update, source, stored)
		}
		for i := len(mapped.sources); i < len(storedDocuments); i++ {
			update.StagedChanges = append(update.StagedChanges, w.buildDeletion(buildDocumentKey(mapped.key, i)))
		}
	}
	return update, nil
}

// loadStoredDocuments returns the stored documents of each record, in order, by record key.
func (w *recordWriter) loadStoredDocuments(
	ctx context.Context,
	mappedRecords []mappedRecord,
) (map[string][]store.RecordState, error) {
	storedByKey := map[string][]store.RecordState{}
	documentKeys := make([]string, len(mappedRecords))
	for i, mapped := range mappedRecords {
		documentKeys[i] = mapped.key
	}
	for nextIndex := 1; len(documentKeys) > 0; nextIndex++ {
		states, err := w.store.GetRecordStates(ctx, documentKeys)
		if err != nil {
			return nil, err
		}
		documentKeys = nil
		for documentKey, state := range states {
			recordKey := getRecordKey(documentKey)
			storedByKey[recordKey] = append(storedByKey[recordKey], state)
			documentKeys = append(documentKeys, buildDocumentKey(recordKey, nextIndex))
		}
	}
	return storedByKey, nil
}

// planSource stores source at once, unless its seed excludes it or it would replace stored with unrelated content.
func (w *recordWriter) planSource(update *harvest.Update, source *store.EncodedSource, stored *store.RecordState) {
	key := source.RecordKey
	switch {
	case seeds.FindMatchingPattern(w.seed.Exclude, source.URL) != nil:
		update.DeletedRecordKeys = append(update.DeletedRecordKeys, key)
	case stored != nil && !removal.IsMinorEdit(&stored.Summary, &source.Summary):
		staged := w.buildChange(
			key,
			model.ActionReplace,
			removal.DescribeMajorChange(&stored.Summary, &source.Summary, ""),
		)
		staged.Replacement = source
		update.StagedChanges = append(update.StagedChanges, staged)
		return
	default:
		update.Sources = append(update.Sources, source)
	}
	if stored != nil {
		update.DiscardedKeys = append(update.DiscardedKeys, key)
	}
}

// stageDeletions stages the deletion of the stored documents with documentKeys.
func (w *recordWriter) stageDeletions(ctx context.Context, documentKeys []string) error {
	for keys := range slices.Chunk(documentKeys, recordChunkSize) {
		var update harvest.Update
		for _, key := range keys {
			update.StagedChanges = append(update.StagedChanges, w.buildDeletion(key))
		}
		if err := w.sink.Write(ctx, update); err != nil {
			return err
		}
	}
	return nil
}

func (w *recordWriter) buildDeletion(key string) store.ChangeToStage {
	return w.buildChange(key, model.ActionDelete, model.ChangeEvidence{Signature: removal.DeletedRecordSignature})
}

func (w *recordWriter) buildChange(
	key string,
	action model.ChangeAction,
	evidence model.ChangeEvidence,
) store.ChangeToStage {
	return store.ChangeToStage{
		Change: model.StagedChange{Key: key, Action: action, Evidence: evidence},
		Scope:  store.ChangeScope{Site: w.site.Name, SeedKey: w.seed.GetKey()},
		Pass:   w.site.Pass,
	}
}
