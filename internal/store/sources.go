package store

import (
	"context"
	"database/sql"
	"slices"

	"harvest/internal/model"
)

// PutSources inserts sources, replacing those with the same URL and record key, and marks their URLs dirty.
// If a source occurs twice, the last occurrence is stored. Sources that a takedown covers are ignored.
func (t *Tx) PutSources(ctx context.Context, sources []*EncodedSource) error {
	sources, err := t.filterTakenDownSources(ctx, deduplicateSources(sources))
	if err != nil {
		return err
	}
	if err := t.deleteMovedRecords(ctx, sources); err != nil {
		return err
	}
	if err := t.upsertSources(ctx, sources); err != nil {
		return err
	}
	if err := t.putRawRecords(ctx, sources); err != nil {
		return err
	}
	urls := make([]string, len(sources))
	for i, source := range sources {
		urls[i] = source.URL
	}
	return t.MarkDirty(ctx, urls)
}

func (t *Tx) upsertSources(ctx context.Context, sources []*EncodedSource) error {
	const columnCount = 17
	const firstRevision int64 = 1
	values := make([]any, 0, columnCount*len(sources))
	for _, source := range sources {
		validators := &source.Validators
		values = append(values,
			source.URL, source.RecordKey, source.getSite(), source.SeedKey, int64(source.Role),
			firstRevision, source.Digest, source.FetchedAt.Unix(),
			validators.ETag, validators.LastModified, validators.ExtractionVersion, validators.BodyHash,
			encode(&source.Summary, visitSummaryFields), source.description, source.text,
			source.Summary.Profile.ProfileID, source.Summary.Profile.SampleRank)
	}
	return t.execRows(ctx, `
		INSERT INTO sources (url, record, site, seed, role, revision, digest, fetched_at,
			etag, modified, edition, body_hash, summary, description, text, profile_id, sample_rank) VALUES %s
		ON CONFLICT (url, record) DO UPDATE SET seed = excluded.seed, role = excluded.role,
			revision = sources.revision + CASE WHEN sources.digest = excluded.digest THEN 0 ELSE 1 END,
			fetched_at = CASE WHEN sources.digest = excluded.digest AND sources.record <> ''
				THEN sources.fetched_at ELSE excluded.fetched_at END,
			digest = excluded.digest, etag = excluded.etag,
			modified = excluded.modified, edition = excluded.edition, body_hash = excluded.body_hash,
			summary = excluded.summary, description = excluded.description, text = excluded.text,
			profile_id = excluded.profile_id, sample_rank = excluded.sample_rank`,
		columnCount, values)
}

// A sourceIdentity has the record key of a record, or the URL of any other source.
type sourceIdentity struct{ url, recordKey string }

func (s *EncodedSource) getIdentity() sourceIdentity {
	if s.RecordKey != "" {
		return sourceIdentity{recordKey: s.RecordKey}
	}
	return sourceIdentity{url: s.URL}
}

// deduplicateSources returns a new slice with the last occurrence of each source.
func deduplicateSources(sources []*EncodedSource) []*EncodedSource {
	lastIndexes := make(map[sourceIdentity]int, len(sources))
	for i, source := range sources {
		lastIndexes[source.getIdentity()] = i
	}
	uniqueSources := make([]*EncodedSource, 0, len(lastIndexes))
	for i, source := range sources {
		if lastIndexes[source.getIdentity()] == i {
			uniqueSources = append(uniqueSources, source)
		}
	}
	return uniqueSources
}

// deleteMovedRecords deletes the stored version of each record in sources whose URL has changed.
func (t *Tx) deleteMovedRecords(ctx context.Context, sources []*EncodedSource) error {
	var recordKeys, movedKeys []string
	newURLs := map[string]string{}
	for _, source := range sources {
		if source.RecordKey != "" {
			recordKeys = append(recordKeys, source.RecordKey)
			newURLs[source.RecordKey] = source.URL
		}
	}
	if len(recordKeys) == 0 {
		return nil
	}
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var recordKey, storedURL string
		err := rows.Scan(&recordKey, &storedURL)
		if newURLs[recordKey] != storedURL {
			movedKeys = append(movedKeys, recordKey)
		}
		return err
	}, `SELECT record, url FROM sources WHERE record <> '' AND record = ANY($1)`, recordKeys)
	if err != nil {
		return err
	}
	return t.DeleteRecords(ctx, movedKeys)
}

// SetValidators updates the validators of the page at url, whose content is unchanged. It does not mark url dirty.
func (t *Tx) SetValidators(ctx context.Context, url string, validators model.Validators) error {
	return t.exec(ctx,
		`UPDATE sources SET etag = $2, modified = $3, edition = $4, body_hash = $5 WHERE url = $1 AND record = ''`,
		url, validators.ETag, validators.LastModified, validators.ExtractionVersion, validators.BodyHash)
}

// DeleteSources deletes the own source of each of urls. The records that describe them are kept.
func (t *Tx) DeleteSources(ctx context.Context, urls []string) error {
	return t.deleteAndMarkDirty(ctx, `DELETE FROM sources WHERE url = ANY($1) AND record = '' RETURNING url`, urls)
}

// DeleteRecords deletes the sources whose [model.Source.RecordKey] is in recordKeys.
func (t *Tx) DeleteRecords(ctx context.Context, recordKeys []string) error {
	const query = `DELETE FROM sources WHERE record <> '' AND record = ANY($1) RETURNING url`
	return t.deleteAndMarkDirty(ctx, query, recordKeys)
}

func (t *Tx) deleteAndMarkDirty(ctx context.Context, query string, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	urls, err := queryColumn[string](ctx, t, query, keys)
	if err != nil {
		return err
	}
	slices.Sort(urls)
	return t.MarkDirty(ctx, urls)
}
