package resolve

import (
	"context"
	"iter"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/metadata"
)

// documentsPerQuery is the number of documents that [DocumentReader.IterateDocuments] holds in memory.
const documentsPerQuery = 100

// A DocumentReader composes documents from their stored sources. It is safe for concurrent use.
type DocumentReader struct{ store *store.Store }

// NewDocumentReader returns a reader of the documents in documentStore.
func NewDocumentReader(documentStore *store.Store) *DocumentReader {
	return &DocumentReader{store: documentStore}
}

// GetDocument returns the document at url, or the one that url redirects to or duplicates.
// It returns nil if there is none.
func (r *DocumentReader) GetDocument(ctx context.Context, url string) (*metadata.Document, error) {
	rows, err := r.store.ListDocumentRowsByURL(ctx, url)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if err := r.composeDocuments(ctx, rows); err != nil {
		return nil, err
	}
	return rows[0].Change.Document, nil
}

// GetDocuments returns the document of each of ids. Removed documents are omitted.
func (r *DocumentReader) GetDocuments(ctx context.Context, ids []int64) (map[int64]*metadata.Document, error) {
	rows, err := r.store.ListDocumentRowsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	if err := r.composeDocuments(ctx, rows); err != nil {
		return nil, err
	}
	documents := make(map[int64]*metadata.Document, len(rows))
	for i := range rows {
		if change := &rows[i].Change; change.Document != nil {
			documents[change.ID] = change.Document
		}
	}
	return documents, nil
}

// IterateDocuments yields the document of each of ids, in that order. Removed documents are omitted.
func (r *DocumentReader) IterateDocuments(ctx context.Context, ids []int64) iter.Seq2[*metadata.Document, error] {
	return func(yield func(*metadata.Document, error) bool) {
		for chunkIDs := range slices.Chunk(ids, documentsPerQuery) {
			documents, err := r.GetDocuments(ctx, chunkIDs)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, id := range chunkIDs {
				if document := documents[id]; document != nil && !yield(document, nil) {
					return
				}
			}
		}
	}
}

// IterateAllDocuments yields every document once, ordered by ID. It holds no transaction between pages.
func (r *DocumentReader) IterateAllDocuments(ctx context.Context) iter.Seq2[*metadata.Document, error] {
	return r.iterateAllPages(ctx, store.WithText)
}

// IterateAllDescriptions is [DocumentReader.IterateAllDocuments] without the text, which makes it faster.
func (r *DocumentReader) IterateAllDescriptions(ctx context.Context) iter.Seq2[*metadata.Document, error] {
	return r.iterateAllPages(ctx, store.WithoutText)
}

func (r *DocumentReader) iterateAllPages(
	ctx context.Context, projection store.Projection,
) iter.Seq2[*metadata.Document, error] {
	return func(yield func(*metadata.Document, error) bool) {
		var lastID int64
		for {
			rows, err := r.store.ListDocumentRowsAfterID(ctx, lastID, projection)
			if err == nil {
				err = r.composeDocuments(ctx, rows)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if len(rows) == 0 {
				return
			}
			for i := range rows {
				if document := rows[i].Change.Document; document != nil && !yield(document, nil) {
					return
				}
			}
			lastID = rows[len(rows)-1].Change.ID
		}
	}
}

// ListChangesAfter returns the changes with a number above afterNumber, in order, at most one per document.
// It returns fewer than limit if they are large, and none only at the end of the change log.
func (r *DocumentReader) ListChangesAfter(ctx context.Context, afterNumber int64, limit int) ([]model.Change, error) {
	rows, err := r.store.ListChangeRowsAfter(ctx, afterNumber, limit)
	if err != nil {
		return nil, err
	}
	return r.composeChanges(ctx, rows)
}

// ListChanges returns the changes that query selects, in order and without text.
func (r *DocumentReader) ListChanges(ctx context.Context, query model.ChangeQuery) ([]model.Change, error) {
	rows, err := r.store.ListChangeRows(ctx, query)
	if err != nil {
		return nil, err
	}
	return r.composeChanges(ctx, rows)
}

// GetLastChange returns the last change of url, without text, or nil if url was never a document.
func (r *DocumentReader) GetLastChange(ctx context.Context, url string) (*model.Change, error) {
	rows, err := r.store.ListChangeRowsByURL(ctx, url)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if err := r.composeDocuments(ctx, rows); err != nil {
		return nil, err
	}
	return &rows[0].Change, nil
}

func (r *DocumentReader) composeChanges(ctx context.Context, rows []store.DocumentRow) ([]model.Change, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	if err := r.composeDocuments(ctx, rows); err != nil {
		return nil, err
	}
	changes := make([]model.Change, len(rows))
	for i := range rows {
		changes[i] = rows[i].Change
	}
	return changes, nil
}
