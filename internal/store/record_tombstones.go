package store

import "context"

// A tombstone remembers a record that the removal policy deleted. An incremental list does not repeat a record
// that comes back with its old datestamp, so the tombstone is what shows that a full list is needed.

// deleteDroppedRecords deletes records that their repository has deleted or no longer lists.
func (t *Tx) deleteDroppedRecords(ctx context.Context, recordKeys []string) error {
	if len(recordKeys) == 0 {
		return nil
	}
	err := t.exec(ctx, `
		INSERT INTO record_tombstones (record, seed, gone_url)
		SELECT record, seed, '' FROM sources WHERE record <> '' AND record = ANY($1)
		ON CONFLICT (record) DO UPDATE SET gone_url = ''`, recordKeys)
	if err != nil {
		return err
	}
	return t.DeleteRecords(ctx, recordKeys)
}

// deleteRecordsOfGonePages deletes the records whose harvested landing page is among urls and now responds 404 or 410.
func (t *Tx) deleteRecordsOfGonePages(ctx context.Context, urls []string) error {
	if len(urls) == 0 {
		return nil
	}
	recordKeys, err := queryColumn[string](ctx, t, `
		INSERT INTO record_tombstones (record, seed, gone_url)
		SELECT s.record, s.seed, s.url FROM sources s JOIN urls u ON u.url = s.url
		WHERE s.url = ANY($1) AND s.record <> '' AND u.outcome = 'gone'
		ON CONFLICT (record) DO UPDATE SET gone_url = excluded.gone_url RETURNING record`, urls)
	if err != nil {
		return err
	}
	return t.DeleteRecords(ctx, recordKeys)
}

// ListDroppedRecordKeys returns the keys of the records of the seed with seedKey that were deleted on its word.
func (s *Store) ListDroppedRecordKeys(ctx context.Context, seedKey string) ([]string, error) {
	return queryColumn[string](
		ctx,
		s,
		`SELECT record FROM record_tombstones WHERE seed = $1 AND gone_url = ''`,
		seedKey,
	)
}

// ListRecoveredRecordKeys returns the keys of the records of the seed with seedKey that were deleted because
// their landing page was gone, and whose page is indexed again.
func (s *Store) ListRecoveredRecordKeys(ctx context.Context, seedKey string) ([]string, error) {
	return queryColumn[string](ctx, s, `
		SELECT t.record FROM record_tombstones t JOIN urls u ON u.url = t.gone_url
		WHERE t.seed = $1 AND u.outcome = 'indexed'`, seedKey)
}

// DeleteTombstones forgets that the records with recordKeys were deleted.
func (t *Tx) DeleteTombstones(ctx context.Context, recordKeys []string) error {
	if len(recordKeys) == 0 {
		return nil
	}
	return t.exec(ctx, `DELETE FROM record_tombstones WHERE record = ANY($1)`, recordKeys)
}
