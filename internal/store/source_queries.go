package store

import (
	"context"
	"database/sql"
	"time"

	"harvest/internal/model"
	"harvest/metadata"
)

// GetSourceDescription returns the own source of url as a document without text, or nil if there is none.
// The document of a redirect has only its URL.
func (s *Store) GetSourceDescription(ctx context.Context, url string) (*metadata.Document, error) {
	var document *metadata.Document
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var fetchedAt int64
		var description sql.RawBytes
		document = &metadata.Document{URL: url}
		if err := rows.Scan(&document.Seed, &fetchedAt, &description); err != nil {
			return err
		}
		document.FetchedAt = time.Unix(fetchedAt, 0).UTC()
		return decodeDescription(description, document)
	}, `SELECT seed, fetched_at, description FROM sources WHERE url = $1 AND record = ''`, url)
	if err != nil {
		return nil, err
	}
	return document, nil
}

// GetSourceText returns the text of the own source of url, or "" if there is none.
func (s *Store) GetSourceText(ctx context.Context, url string) (string, error) {
	compressedText, err := queryValue[[]byte](ctx, s, `SELECT text FROM sources WHERE url = $1 AND record = ''`, url)
	if err != nil || compressedText == nil {
		return "", err
	}
	text, err := decompress(compressedText)
	return text, s.wrapError(err)
}

// A RecordState is what a harvester compares with a new version of a stored OAI-PMH record.
type RecordState struct {
	URL     string
	Digest  int64
	Summary model.SourceSummary
}

// GetRecordStates returns the state of each of recordKeys that is stored.
func (s *Store) GetRecordStates(ctx context.Context, recordKeys []string) (map[string]RecordState, error) {
	states := map[string]RecordState{}
	if len(recordKeys) == 0 {
		return states, nil
	}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var recordKey, encodedSummary string
		var state RecordState
		if err := rows.Scan(&recordKey, &state.URL, &state.Digest, &encodedSummary); err != nil {
			return err
		}
		err := decode(encodedSummary, &state.Summary, visitSummaryFields)
		states[recordKey] = state
		return err
	}, `SELECT record, url, digest, summary FROM sources WHERE record <> '' AND record = ANY($1)`, recordKeys)
	return states, err
}

// GetSourceSummary returns the summary of the own source of url. It is zero if there is no such source.
func (s *Store) GetSourceSummary(ctx context.Context, url string) (model.SourceSummary, error) {
	return getSourceSummary(ctx, s, url)
}

func getSourceSummary(ctx context.Context, database querier, url string) (model.SourceSummary, error) {
	var summary model.SourceSummary
	encoded, err := queryValue[string](ctx, database, `SELECT summary FROM sources WHERE url = $1 AND record = ''`, url)
	if err != nil {
		return summary, err
	}
	err = decode(encoded, &summary, visitSummaryFields)
	return summary, database.wrapError(err)
}

// GetSourceSeedKey returns the key of the seed that the page at url was harvested under, or "".
func (s *Store) GetSourceSeedKey(ctx context.Context, url string) (string, error) {
	return queryValue[string](ctx, s, `SELECT seed FROM sources WHERE url = $1 AND record = ''`, url)
}

// GetDescriptions returns each of sourceIDs as a document without URL and text. Deleted sources are omitted.
func (s *Store) GetDescriptions(ctx context.Context, sourceIDs []int64) (map[int64]metadata.Document, error) {
	return getDescriptions(ctx, s, sourceIDs)
}

// GetDescription returns a source as a document without URL and text. It is zero for a deleted source.
func (t *Tx) GetDescription(ctx context.Context, sourceID int64) (metadata.Document, error) {
	descriptions, err := getDescriptions(ctx, t, []int64{sourceID})
	return descriptions[sourceID], err
}

func getDescriptions(ctx context.Context, database querier, sourceIDs []int64) (map[int64]metadata.Document, error) {
	if len(sourceIDs) == 0 {
		return nil, nil
	}
	descriptions := make(map[int64]metadata.Document, len(sourceIDs))
	err := scanRows(ctx, database, func(rows *sql.Rows) error {
		var sourceID int64
		var encoded sql.RawBytes
		if err := rows.Scan(&sourceID, &encoded); err != nil {
			return err
		}
		var description metadata.Document
		err := decodeDescription(encoded, &description)
		descriptions[sourceID] = description
		return err
	}, `SELECT id, description FROM sources WHERE id = ANY($1)`, sourceIDs)
	return descriptions, err
}
