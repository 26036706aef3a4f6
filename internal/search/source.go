package search

import (
	"context"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/metadata"
)

// A StoreSource gives a back end, which does not import the store, read access to resolved documents.
// It implements [index.ChangeLog].
type StoreSource struct {
	store     *store.Store
	documents *resolve.DocumentReader
}

// NewStoreSource returns a source that reads from documentStore.
func NewStoreSource(documentStore *store.Store) *StoreSource {
	return &StoreSource{store: documentStore, documents: resolve.NewDocumentReader(documentStore)}
}

// ListChangesAfter returns, in order, at most limit changes whose number is above changeNumber.
func (s *StoreSource) ListChangesAfter(ctx context.Context, changeNumber int64, limit int) ([]model.Change, error) {
	return s.documents.ListChangesAfter(ctx, changeNumber, limit)
}

// GetEpochToken returns the token that identifies the store's history at changeNumber.
func (s *StoreSource) GetEpochToken(ctx context.Context, changeNumber int64) (string, error) {
	return s.store.GetEpochToken(ctx, changeNumber)
}

// GetDocuments returns the documents that exist among ids.
func (s *StoreSource) GetDocuments(ctx context.Context, ids []int64) (map[int64]*metadata.Document, error) {
	return s.documents.GetDocuments(ctx, ids)
}

// FindCollections returns the IDs of the collections whose ID, URL or title is name.
func (s *StoreSource) FindCollections(ctx context.Context, name string) ([]string, error) {
	return s.store.FindCollections(ctx, name)
}
