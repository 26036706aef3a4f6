package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"harvest/internal/model"
)

// An encodedRawRecord is a [model.RawRecord] in its stored form. It is zero for a source without raw XML.
type encodedRawRecord struct {
	metadataPrefix   string
	crosswalkVersion int64
	compressedXML    []byte
}

func encodeRawRecord(record model.RawRecord) encodedRawRecord {
	if len(record.XML) == 0 {
		return encodedRawRecord{}
	}
	return encodedRawRecord{
		metadataPrefix:   record.MetadataPrefix,
		crosswalkVersion: record.CrosswalkVersion,
		compressedXML:    compress(record.XML),
	}
}

// putRawRecords replaces the raw XML of the records among sources. A trigger deletes it with its source.
func (t *Tx) putRawRecords(ctx context.Context, sources []*EncodedSource) error {
	const columnCount = 5
	var values []any
	var keysWithoutXML []string
	for _, source := range sources {
		if source.RecordKey == "" {
			continue
		}
		raw := &source.rawRecord
		if len(raw.compressedXML) == 0 {
			keysWithoutXML = append(keysWithoutXML, source.RecordKey)
			continue
		}
		values = append(values,
			source.RecordKey, source.SeedKey, raw.metadataPrefix, raw.crosswalkVersion, raw.compressedXML)
	}
	if len(keysWithoutXML) > 0 {
		if err := t.exec(ctx, `DELETE FROM raw_records WHERE record = ANY($1)`, keysWithoutXML); err != nil {
			return err
		}
	}
	return t.execRows(ctx, `
		INSERT INTO raw_records (record, seed, metadata_prefix, crosswalk_version, xml) VALUES %s
		ON CONFLICT (record) DO UPDATE SET seed = excluded.seed, metadata_prefix = excluded.metadata_prefix,
			crosswalk_version = excluded.crosswalk_version, xml = excluded.xml`, columnCount, values)
}

// A StoredRecord is the raw XML of a stored OAI-PMH record.
type StoredRecord struct {
	// ID is the pagination cursor of [Store.ListOutdatedRecords].
	ID        int64
	RecordKey string
	FetchedAt time.Time
	RawRecord model.RawRecord
}

// ListOutdatedRecords returns up to limit records of the seed seedKey whose raw XML was mapped by a version other than
// crosswalkVersion, ordered by ID and starting after afterID. If there are none, it costs two index lookups.
func (s *Store) ListOutdatedRecords(
	ctx context.Context, seedKey string, crosswalkVersion, afterID int64, limit int,
) ([]StoredRecord, error) {
	versions, err := s.listCrosswalkVersions(ctx, seedKey)
	if err != nil {
		return nil, err
	}
	var records []StoredRecord
	for _, version := range versions {
		if version == crosswalkVersion {
			continue
		}
		page, err := s.listRecordsOfVersion(ctx, seedKey, version, afterID, limit)
		if err != nil {
			return nil, err
		}
		records = append(records, page...)
	}
	slices.SortFunc(records, func(left, right StoredRecord) int { return cmp.Compare(left.ID, right.ID) })
	return records[:min(len(records), limit)], nil
}

// listCrosswalkVersions returns the distinct versions among a seed's records by a loose index scan.
// SELECT DISTINCT would read an index entry for every record.
func (s *Store) listCrosswalkVersions(ctx context.Context, seedKey string) ([]int64, error) {
	return queryColumn[int64](ctx, s, `
		WITH RECURSIVE versions (version) AS (
			SELECT min(crosswalk_version) FROM raw_records WHERE seed = $1
			UNION ALL
			SELECT (SELECT min(crosswalk_version) FROM raw_records WHERE seed = $1 AND crosswalk_version > version)
			FROM versions WHERE version IS NOT NULL)
		SELECT version FROM versions WHERE version IS NOT NULL`, seedKey)
}

func (s *Store) listRecordsOfVersion(
	ctx context.Context, seedKey string, version, afterID int64, limit int,
) ([]StoredRecord, error) {
	var records []StoredRecord
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		record := StoredRecord{RawRecord: model.RawRecord{CrosswalkVersion: version}}
		var fetchedAt int64
		var compressedXML sql.RawBytes
		err := rows.Scan(&record.ID, &record.RecordKey, &fetchedAt, &record.RawRecord.MetadataPrefix, &compressedXML)
		if err != nil {
			return err
		}
		recordXML, err := decompress(compressedXML)
		record.FetchedAt = time.Unix(fetchedAt, 0).UTC()
		record.RawRecord.XML = []byte(recordXML)
		records = append(records, record)
		return err
	}, `SELECT r.id, r.record, s.fetched_at, r.metadata_prefix, r.xml
		FROM raw_records r JOIN sources s ON s.record = r.record AND s.record <> ''
		WHERE r.seed = $1 AND r.crosswalk_version = $2 AND r.id > $3 ORDER BY r.id LIMIT $4`,
		seedKey, version, afterID, limit)
	return records, err
}
