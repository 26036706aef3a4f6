package bleveindex

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	bleveapi "github.com/blevesearch/bleve_index_api"

	"harvest/index"
	"harvest/metadata"
)

// A DocumentSource provides the data that a search needs and the index does not hold.
type DocumentSource interface {
	// GetDocuments returns the documents that exist among ids, for relevance feedback.
	GetDocuments(ctx context.Context, ids []int64) (map[int64]*metadata.Document, error)
	// FindCollections returns the IDs of the collections whose ID, URL or title is name.
	FindCollections(ctx context.Context, name string) ([]string, error)
}

// A Reader implements [index.Searcher] on the snapshot that was the latest at its last refresh.
type Reader struct {
	directory  string
	source     DocumentSource
	facetTable *facetTable

	// refreshMutex serializes Refresh and Warm, and guards isWarm and verifiedAt.
	refreshMutex sync.Mutex
	isWarm       bool
	// verifiedAt is when the checksums of all open segments were last correct.
	verifiedAt time.Time
	// hasReadFailure is true if a search has failed since then.
	hasReadFailure atomic.Bool

	// current is written under both mutexes, so either suffices to read it.
	currentMutex sync.Mutex
	current      *snapshot
}

var _ index.Searcher = (*Reader)(nil)

// OpenReader opens the latest snapshot in directory. The error wraps [index.ErrNoSnapshot] if that is unusable.
func OpenReader(directory string, source DocumentSource) (*Reader, error) {
	reader := &Reader{directory: directory, source: source, facetTable: newFacetTable(), verifiedAt: time.Now()}
	if err := reader.Refresh(); err != nil {
		return nil, err
	}
	return reader, nil
}

// Warm implements [index.Searcher]. It loads all doc values.
func (r *Reader) Warm() error {
	r.refreshMutex.Lock()
	defer r.refreshMutex.Unlock()
	r.isWarm = true
	return r.current.loadAllDocValues()
}

// Refresh implements [index.Searcher].
func (r *Reader) Refresh() error {
	r.refreshMutex.Lock()
	defer r.refreshMutex.Unlock()
	latest, err := r.openNewerSnapshot()
	if err != nil {
		return err
	}
	if latest == nil {
		return r.verifyCurrentSnapshot()
	}
	if r.isWarm {
		if err := latest.loadAllDocValues(); err != nil {
			return errors.Join(err, latest.close())
		}
	}
	r.currentMutex.Lock()
	previous := r.current
	r.current = latest
	r.currentMutex.Unlock()
	if previous == nil {
		return nil
	}
	return previous.close()
}

// openNewerSnapshot returns nil if the current snapshot is the latest.
func (r *Reader) openNewerSnapshot() (*snapshot, error) {
	var failedName string
	var openErr error
	for {
		latest, err := readManifest(r.directory)
		if err != nil || r.current != nil && latest.SnapshotName == r.current.name {
			return nil, err
		}
		if openErr != nil && latest.SnapshotName == failedName {
			return nil, newNoSnapshotError(openErr)
		}
		opened, err := r.openVerifiedSnapshot(latest)
		if err == nil {
			return opened, nil
		}
		// The writer may just have replaced the snapshot, so the manifest is read again.
		failedName = latest.SnapshotName
		openErr = err
	}
}

// Close implements [index.Searcher].
func (r *Reader) Close() error { return r.current.close() }

// acquireSnapshot returns the current snapshot, which stays open until the caller calls release.
func (r *Reader) acquireSnapshot() *snapshot {
	r.currentMutex.Lock()
	defer r.currentMutex.Unlock()
	r.current.references.Add(1)
	return r.current
}

// GetIndexInfo implements [index.Searcher].
func (r *Reader) GetIndexInfo() (documentCount int, version string) {
	current := r.acquireSnapshot()
	defer current.release()
	return current.liveCount, current.name
}

// GetStoredFields implements [index.Searcher].
func (r *Reader) GetStoredFields(_ context.Context, ids []int64) (map[int64]index.StoredFields, error) {
	current := r.acquireSnapshot()
	defer current.release()
	fieldsByID := make(map[int64]index.StoredFields, len(ids))
	for _, id := range ids {
		document, err := current.scorchSnapshot.Document(formatBleveID(id))
		if err != nil {
			return nil, err
		}
		if document == nil {
			continue
		}
		document.VisitFields(func(field bleveapi.Field) {
			if field.Name() == urlAndTitleField {
				documentURL, title, _ := strings.Cut(string(field.Value()), "\n")
				fieldsByID[id] = index.StoredFields{URL: documentURL, Title: title}
			}
		})
	}
	return fieldsByID, nil
}
