package store

import (
	"context"
	"database/sql"
	"time"

	"harvest/internal/model"
	"harvest/metadata"
)

// A DocumentRow is the last change of a document before it is composed: Change.Document holds only the primary source,
// and Composition says what package resolve adds to it. Change.Document is nil if the node is not indexed.
type DocumentRow struct {
	Change      model.Change
	Composition model.DocumentComposition
}

// A Projection says whether a query reads the text of documents.
type Projection int

// The projections.
const (
	WithText Projection = iota
	WithoutText
)

// The queries that scanDocumentRow reads. A condition on d follows either.
const (
	documentColumns = `d.change, d.id, d.url, d.changed_at, d.composition, s.seed, s.fetched_at, s.description`
	documentTables  = `documents d LEFT JOIN sources s ON s.id = d.source AND s.role = 0`

	selectWithText    = `SELECT ` + documentColumns + `, s.text FROM ` + documentTables + ` WHERE `
	selectWithoutText = `SELECT ` + documentColumns + `, NULL FROM ` + documentTables + ` WHERE `
)

const (
	// maxPageBytes is the estimated size at which a page of documents ends early.
	maxPageBytes = 2 << 20
	noByteLimit  = 0
	// estimatedStatementBytes is the size that a statement counts for in maxPageBytes.
	estimatedStatementBytes = 128
)

// ListDocumentRowsByID returns the rows of ids, with text, in no particular order.
func (s *Store) ListDocumentRowsByID(ctx context.Context, ids []int64) ([]DocumentRow, error) {
	return s.queryDocumentRows(ctx, noByteLimit, selectWithText+`d.id = ANY($1)`, ids)
}

// ListDocumentRowsByURL returns at most one row, with text: that of url, or of the document that url is an alias of.
func (s *Store) ListDocumentRowsByURL(ctx context.Context, url string) ([]DocumentRow, error) {
	return s.queryDocumentRows(ctx, noByteLimit, selectWithText+
		`d.url = (SELECT CASE WHEN same_as = '' THEN url ELSE same_as END FROM documents WHERE url = $1)`, url)
}

// ListDocumentRowsAfterID returns the next page of indexed documents with an ID above afterID, ordered by ID.
// The page is empty only at the end.
func (s *Store) ListDocumentRowsAfterID(
	ctx context.Context, afterID int64, projection Projection,
) ([]DocumentRow, error) {
	const condition = `d.id > $1 AND d.indexed ORDER BY d.id LIMIT 500`
	if projection == WithoutText {
		return s.queryDocumentRows(ctx, maxPageBytes, selectWithoutText+condition, afterID)
	}
	return s.queryDocumentRows(ctx, maxPageBytes, selectWithText+condition, afterID)
}

// queryDocumentRows runs query, and stops reading once the documents' estimated size reaches maxBytes.
func (s *Store) queryDocumentRows(ctx context.Context, maxBytes int, query string, args ...any) ([]DocumentRow, error) {
	rows, err := s.queryRows(ctx, query, args...)
	if err != nil {
		return nil, s.wrapError(err)
	}
	defer rows.Close()
	var documentRows []DocumentRow
	byteCount := 0
	for (maxBytes == noByteLimit || byteCount < maxBytes) && rows.Next() {
		documentRows = append(documentRows, DocumentRow{})
		row := &documentRows[len(documentRows)-1]
		if err := scanDocumentRow(rows, row); err != nil {
			return nil, s.wrapError(err)
		}
		if document := row.Change.Document; document != nil {
			byteCount += len(document.Text) + estimatedStatementBytes*len(document.Statements)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, s.wrapError(err)
	}
	return documentRows, s.wrapError(rows.Close())
}

func scanDocumentRow(rows *sql.Rows, row *DocumentRow) error {
	change := &row.Change
	var changedAt int64
	var encodedComposition string
	var seedKey sql.NullString
	var fetchedAt sql.NullInt64
	var description, text sql.RawBytes
	err := rows.Scan(&change.Number, &change.ID, &change.URL, &changedAt, &encodedComposition,
		&seedKey, &fetchedAt, &description, &text)
	if err != nil {
		return err
	}
	change.ChangedAt = time.Unix(changedAt, 0).UTC()
	if err := decode(encodedComposition, &row.Composition, visitCompositionFields); err != nil {
		return err
	}
	if !seedKey.Valid { // a document whose primary source is deleted reads as removed, even before it is resolved
		return nil
	}
	change.Document = &metadata.Document{
		URL:       change.URL,
		Seed:      seedKey.String,
		FetchedAt: time.Unix(fetchedAt.Int64, 0).UTC(),
	}
	if err := decodeDescription(description, change.Document); err != nil {
		return err
	}
	if text != nil {
		change.Document.Text, err = decompress(text)
		if err != nil {
			return err
		}
	}
	if len(row.Composition.Sources) == 0 { // it must list the primary source that was just read
		return errDamagedValue
	}
	return nil
}

// GetTitles returns the title of each of urls that is a document or an alias of one.
func (s *Store) GetTitles(ctx context.Context, urls []string) (map[string]string, error) {
	titles := map[string]string{}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var url string
		var encodedDescription sql.RawBytes
		if err := rows.Scan(&url, &encodedDescription); err != nil {
			return err
		}
		var description metadata.Document
		err := decodeDescription(encodedDescription, &description)
		titles[url] = description.Title
		return err
	}, `SELECT a.url, s.description FROM documents a
		JOIN documents d ON d.url = CASE WHEN a.same_as = '' THEN a.url ELSE a.same_as END
		JOIN sources s ON s.id = d.source WHERE a.url = ANY($1) AND d.indexed`, urls)
	return titles, err
}
