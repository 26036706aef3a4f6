package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
)

// The steps in this file convert format 1 values to the tagged encoding and recompute digests. They keep every
// revision, fingerprint and change number, so the index, the takedowns and the OAI-PMH datestamps stay valid.

func migrateSourcesToFormat2(ctx context.Context, tx *Tx) error {
	return tableConversion{
		table:      "sources",
		query:      `SELECT id, seed, role, summary, description, text FROM sources WHERE id > $1 ORDER BY id LIMIT $2`,
		update:     `UPDATE sources SET digest = $2, summary = $3, description = $4 WHERE id = $1`,
		convertRow: convertSourceRow,
	}.convertAllRows(ctx, tx)
}

func convertSourceRow(rows *sql.Rows) (convertedRow, error) {
	var row convertedRow
	var source EncodedSource
	var encodedSummary string
	var description, text sql.RawBytes
	err := rows.Scan(&row.id, &source.SeedKey, &source.Role, &encodedSummary, &description, &text)
	if err != nil {
		return row, err
	}
	source.Summary, err = decodeFormat1(encodedSummary, (*format1Decoder).readSummary)
	if err != nil {
		return row, err
	}
	source.description = description
	source.text = text
	if err := convertDescriptionAndDigest(&source); err != nil {
		return row, err
	}
	summary := encode(&source.Summary, visitSummaryFields)
	row.values = []any{source.Digest, summary, source.description}
	row.byteCount = len(summary) + len(source.description)
	return row, nil
}

// convertDescriptionAndDigest gives source the description and digest that [EncodeSource] gives the same content.
func convertDescriptionAndDigest(source *EncodedSource) error {
	encodedDescription, err := decompress(source.description)
	if err != nil {
		return err
	}
	document, err := decodeFormat1(encodedDescription, (*format1Decoder).readDescription)
	if err != nil {
		return err
	}
	text, err := decompress(source.text)
	if err != nil {
		return err
	}
	document.Seed = source.SeedKey
	decodedSource := model.Source{Role: source.Role, Document: &document, RedirectURL: source.Summary.RedirectURL}
	source.Digest = model.ComputeDigest(&decodedSource, xxhash.Sum64String(text))
	source.description = encodeDescription(&document)
	return nil
}

func migrateNodesToFormat2(ctx context.Context, tx *Tx) error {
	return tableConversion{
		table:      "documents",
		query:      `SELECT id, composition, inputs FROM documents WHERE id > $1 ORDER BY id LIMIT $2`,
		update:     `UPDATE documents SET composition = $2, inputs = $3 WHERE id = $1`,
		convertRow: convertNodeRow,
	}.convertAllRows(ctx, tx)
}

func convertNodeRow(rows *sql.Rows) (convertedRow, error) {
	var row convertedRow
	var encodedComposition, encodedInputs string
	if err := rows.Scan(&row.id, &encodedComposition, &encodedInputs); err != nil {
		return row, err
	}
	composition, err := decodeFormat1(encodedComposition, (*format1Decoder).readComposition)
	if err != nil {
		return row, err
	}
	node, err := decodeFormat1(encodedInputs, (*format1Decoder).readNodeInputs)
	if err != nil {
		return row, err
	}
	row.values = []any{encode(&composition, visitCompositionFields), encode(&node, visitNodeInputFields)}
	row.byteCount = len(encodedComposition) + len(encodedInputs)
	return row, nil
}

func migrateStagedSourcesToFormat2(ctx context.Context, tx *Tx) error {
	return tableConversion{
		table: "urls",
		// A staged removal has a NULL replacement, or an empty one in a store that was copied to PostgreSQL.
		query:      `SELECT id, replacement FROM urls WHERE id > $1 AND length(replacement) > 0 ORDER BY id LIMIT $2`,
		update:     `UPDATE urls SET replacement = $2 WHERE id = $1`,
		convertRow: convertStagedSourceRow,
	}.convertAllRows(ctx, tx)
}

func convertStagedSourceRow(rows *sql.Rows) (convertedRow, error) {
	var row convertedRow
	var encoded string
	if err := rows.Scan(&row.id, &encoded); err != nil {
		return row, err
	}
	source, err := decodeFormat1(encoded, (*format1Decoder).readStagedSource)
	if err != nil {
		return row, err
	}
	if err := convertDescriptionAndDigest(&source); err != nil {
		return row, err
	}
	row.values = []any{encodeStagedSource(&source)}
	row.byteCount = len(encoded)
	return row, nil
}

// The limits of one batch of a [tableConversion].
const (
	maxConversionRows  = 500
	maxConversionBytes = 8 << 20
)

// A tableConversion rewrites the rows of one table in batches, so that memory use does not grow with the table.
type tableConversion struct {
	table string
	// query selects, in order of id, up to $2 rows with an id above $1.
	query string
	// update takes a row's id as $1, followed by its converted values.
	update     string
	convertRow func(*sql.Rows) (convertedRow, error)
}

type convertedRow struct {
	id        int64
	values    []any
	byteCount int
}

func (c tableConversion) convertAllRows(ctx context.Context, tx *Tx) error {
	var lastID int64
	for {
		batch, err := c.convertBatch(ctx, tx, lastID)
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, row := range batch {
			if err := tx.exec(ctx, c.update, append([]any{row.id}, row.values...)...); err != nil {
				return err
			}
			lastID = row.id
		}
	}
}

func (c tableConversion) convertBatch(ctx context.Context, tx *Tx, afterID int64) ([]convertedRow, error) {
	rows, err := tx.queryRows(ctx, c.query, afterID, maxConversionRows)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var batch []convertedRow
	byteCount := 0
	for byteCount < maxConversionBytes && rows.Next() {
		row, err := c.convertRow(rows)
		if err != nil {
			return nil, fmt.Errorf("table %s, id %d: %w", c.table, row.id, err)
		}
		batch = append(batch, row)
		byteCount += row.byteCount
	}
	return batch, rows.Err()
}
