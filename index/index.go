// Package index declares the contract between the application and a search back end: [Indexer], [Searcher],
// and their request and result types. It does no I/O. Package indextest is the conformance suite of the contract.
//
// The store is the source of truth. An index is derived from its change log and can always be rebuilt.
package index

import (
	"context"
	"errors"

	"harvest/internal/model"
)

// ErrNoSnapshot is wrapped by the error for an index that must be rebuilt:
// it is missing, is corrupt, has another format version or was built from another store.
var ErrNoSnapshot = errors.New("no usable index")

// A Searcher searches the published state of an index. It is safe for concurrent use.
// It returns document IDs; loading the documents is the caller's job.
type Searcher interface {
	// SearchDocuments returns one page of hits. The error for an invalid request wraps [ErrBadRequest].
	SearchDocuments(ctx context.Context, request Request) (*Ranking, error)
	// ListMatchingIDs returns the IDs of all documents that request matches, in no particular order.
	ListMatchingIDs(ctx context.Context, request Request) ([]int64, error)
	// GetStoredFields returns the fields that the index itself stores, for those of ids that it contains.
	GetStoredFields(ctx context.Context, ids []int64) (map[int64]StoredFields, error)

	// ListFacetValues returns one page of a facet's values, without labels, and the total number of values.
	ListFacetValues(ctx context.Context, facetQuery FacetQuery) (values []FacetValue, total int, err error)
	// CountFacetValue returns the number of documents that have value in facet.
	CountFacetValue(ctx context.Context, facet Facet, value string) (int, error)
	// CountYearRanges returns the number of documents whose date overlaps each of rangeCount
	// consecutive ranges of yearsPerRange years. The first range starts at firstYear.
	CountYearRanges(ctx context.Context, firstYear, yearsPerRange, rangeCount int) ([]int, error)

	// GetIndexInfo returns the number of documents, and a version that changes whenever a document does.
	GetIndexInfo() (documentCount int, version string)
	// Warm preloads, now and at each Refresh, the data that searches would otherwise load on demand.
	Warm() error
	// Refresh switches to the latest published state. Searches in progress finish on the previous one.
	Refresh() error
	// Close waits for the searches in progress and releases the index.
	Close() error
}

// An Indexer writes an index. It is not safe for concurrent use, and an index has at most one at a time.
type Indexer interface {
	// GetCheckpoint returns the last published checkpoint.
	// The error wraps [ErrNoSnapshot] if there is none, or none since Reset.
	GetCheckpoint(ctx context.Context) (Checkpoint, error)
	// Reset makes the next ApplyChanges start from an empty index.
	// Searchers keep the published state until that call publishes.
	Reset(ctx context.Context) error
	// ApplyChanges indexes the changes after the checkpoint, at least up to update.LastChangeNumber,
	// and publishes them. It does nothing if the checkpoint is already at that number.
	ApplyChanges(ctx context.Context, update Update) error
	// PurgeDeletedDocuments erases the data of deleted documents from storage, and publishes a checkpoint with
	// takedownDigest. It returns false, and publishes nothing, if only a rebuild can erase the data.
	PurgeDeletedDocuments(ctx context.Context, takedownDigest uint64) (isPurged bool, err error)
	// Close discards unpublished changes.
	Close() error
}

// A Checkpoint identifies the state of the store that a published index reflects.
type Checkpoint struct {
	// ChangeNumber is the number of the last change in the index.
	ChangeNumber int64
	// EpochToken is the change log's token for ChangeNumber. It differs in another store, or in a restored one.
	EpochToken string
	// TakedownDigest identifies the set of takedowns whose data has been erased from the index.
	TakedownDigest uint64
}

// A ChangeLog is the ordered log of document changes. An [Indexer] pulls from it,
// so that the back end chooses its own batch size and read-ahead.
type ChangeLog interface {
	// ListChangesAfter returns, in order, at most limit changes whose number is above changeNumber.
	ListChangesAfter(ctx context.Context, changeNumber int64, limit int) ([]model.Change, error)
	// GetEpochToken returns the [Checkpoint.EpochToken] for changeNumber.
	GetEpochToken(ctx context.Context, changeNumber int64) (string, error)
}

// An Update holds the arguments of [Indexer.ApplyChanges].
type Update struct {
	ChangeLog        ChangeLog
	LastChangeNumber int64
	// TakedownDigest is copied to the published checkpoint.
	TakedownDigest uint64
	// PublishProgress lets a long update publish intermediate checkpoints.
	PublishProgress bool
	// IsCPUContended, if not nil, reports whether other work in this process is using the cores.
	IsCPUContended func() bool
}
