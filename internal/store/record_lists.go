package store

import (
	"context"
	"database/sql"
	"time"
)

// A ListCheckpoint says how far the records of one OAI-PMH seed have been listed. Times are the repository's own.
type ListCheckpoint struct {
	// Since is when the last complete list began. It is zero before the first.
	Since time.Time
	// Started and Token belong to a list that is in progress.
	Started time.Time
	Token   string
}

// GetListCheckpoint returns the checkpoint of the seed with seedKey, which is zero before its first list.
func (s *Store) GetListCheckpoint(ctx context.Context, seedKey string) (ListCheckpoint, error) {
	var checkpoint ListCheckpoint
	var since, started int64
	err := scanRows(ctx, s, func(rows *sql.Rows) error { return rows.Scan(&since, &started, &checkpoint.Token) },
		`SELECT since, started, token FROM oai_lists WHERE seed = $1`, seedKey)
	checkpoint.Since = fromUnixSeconds(since)
	checkpoint.Started = fromUnixSeconds(started)
	return checkpoint, err
}

// PutListCheckpoint stores a seed's checkpoint. It belongs in the transaction of the records before it.
func (t *Tx) PutListCheckpoint(ctx context.Context, seedKey string, checkpoint ListCheckpoint) error {
	return t.exec(ctx, `
		INSERT INTO oai_lists (seed, since, started, token) VALUES ($1, $2, $3, $4)
		ON CONFLICT (seed) DO UPDATE SET since = excluded.since, started = excluded.started, token = excluded.token`,
		seedKey, max(0, checkpoint.Since.Unix()), max(0, checkpoint.Started.Unix()), checkpoint.Token)
}

// ForEachRecordKey calls visit with the key of each stored record of the seed with seedKey.
func (s *Store) ForEachRecordKey(ctx context.Context, seedKey string, visit func(recordKey string)) error {
	return scanRows(ctx, s, func(rows *sql.Rows) error {
		var recordKey string
		err := rows.Scan(&recordKey)
		visit(recordKey)
		return err
	}, `SELECT record FROM sources WHERE record <> '' AND seed = $1`, seedKey)
}

// CountRecords returns the number of stored records of the seed with seedKey, up to limit.
func (s *Store) CountRecords(ctx context.Context, seedKey string, limit int) (int, error) {
	return queryValue[int](ctx, s, `
		SELECT count(*) FROM (SELECT 1 FROM sources WHERE record <> '' AND seed = $1 LIMIT $2) records`, seedKey, limit)
}
