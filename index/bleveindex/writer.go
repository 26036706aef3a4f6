package bleveindex

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"golang.org/x/sync/errgroup"

	"harvest/index"
)

const (
	workDirectoryName = "work"
	// publishInterval is the time between the intermediate snapshots of a long update.
	publishInterval = 3 * time.Second
	// readAheadThreshold is the number of pending changes above which reading ahead justifies its memory.
	readAheadThreshold = 60_000
)

// disableInMemoryMerges stops Bleve from merging two batches that finish together, which costs as much as
// building both again. Bleve has no per-index setting for this, only a package variable.
var disableInMemoryMerges = sync.OnceFunc(func() { scorch.DefaultMinSegmentsForInMemoryMerge = math.MaxInt })

// A Writer implements [index.Indexer]. The caller ensures that a directory has at most one at a time.
type Writer struct {
	directory string
	// bleveIndex is the index in the work directory. It is nil from a reset until the next update.
	bleveIndex bleve.Index
	// lastChangeNumber is the last change in bleveIndex.
	lastChangeNumber int64
	// publishedManifest is nil if there is no usable snapshot, or none since a reset.
	publishedManifest *manifest
	publishedAt       time.Time
}

var _ index.Indexer = (*Writer)(nil)

// OpenWriter continues from the latest snapshot in directory, or from an empty index if there is no usable one.
func OpenWriter(directory string) (*Writer, error) {
	disableInMemoryMerges()
	writer := &Writer{directory: directory, publishedAt: time.Now()}
	if err := writer.restoreLatestSnapshot(); err != nil {
		return nil, writer.wrapError(err)
	}
	return writer, nil
}

// restoreLatestSnapshot replaces the work directory with a copy of the latest snapshot, if that is usable.
func (w *Writer) restoreLatestSnapshot() error {
	if err := os.MkdirAll(w.directory, 0o755); err != nil {
		return err
	}
	if err := os.RemoveAll(w.getWorkDirectory()); err != nil {
		return err
	}
	latest, err := readValidManifest(w.directory)
	isUsable := err == nil && verifySegments(latest.listSegmentPaths(w.directory)) == nil
	if !isUsable {
		return nil
	}
	copier := linkingCopier{source: filepath.Join(w.directory, latest.SnapshotName), destination: w.getWorkDirectory()}
	for name := range latest.Files {
		if err := copier.copyFile(filepath.FromSlash(name)); err != nil {
			return err
		}
	}
	w.publishedManifest = latest
	w.lastChangeNumber = latest.ChangeNumber
	w.bleveIndex, err = bleve.Open(w.getWorkDirectory())
	return err
}

func (w *Writer) getWorkDirectory() string { return filepath.Join(w.directory, workDirectoryName) }

// GetCheckpoint implements [index.Indexer].
func (w *Writer) GetCheckpoint(context.Context) (index.Checkpoint, error) {
	if w.publishedManifest == nil {
		return index.Checkpoint{}, index.ErrNoSnapshot
	}
	return w.publishedManifest.getCheckpoint(), nil
}

// Reset implements [index.Indexer].
func (w *Writer) Reset(context.Context) error {
	w.publishedManifest = nil
	w.lastChangeNumber = 0
	return w.wrapError(w.Close())
}

// Close implements [index.Indexer].
func (w *Writer) Close() (err error) {
	if w.bleveIndex != nil {
		err = w.bleveIndex.Close()
		w.bleveIndex = nil
	}
	return errors.Join(err, os.RemoveAll(w.getWorkDirectory()))
}

// ApplyChanges implements [index.Indexer].
func (w *Writer) ApplyChanges(ctx context.Context, update index.Update) (err error) {
	if w.publishedManifest != nil && w.publishedManifest.ChangeNumber == update.LastChangeNumber {
		return nil
	}
	defer func() { err = w.wrapError(err) }()
	if w.bleveIndex == nil {
		w.bleveIndex, err = createBleveIndex(w.getWorkDirectory())
		if err != nil {
			return err
		}
	}
	if err := w.indexChanges(ctx, update); err != nil {
		return err
	}
	if err := mergeSegmentsIfNeeded(ctx, w.bleveIndex); err != nil {
		return err
	}
	return w.publishUpdate(ctx, update)
}

// indexChanges writes batches until the work index has reached update.LastChangeNumber.
func (w *Writer) indexChanges(ctx context.Context, update index.Update) (err error) {
	var batch *indexBatch
	for w.lastChangeNumber < update.LastChangeNumber {
		if batch == nil {
			batch, err = readBatch(ctx, update, w.lastChangeNumber)
			if err != nil {
				return err
			}
		}
		batch, err = w.writeBatchAndReadAhead(ctx, update, batch)
		if err != nil {
			return err
		}
		isComplete := w.lastChangeNumber >= update.LastChangeNumber
		if update.PublishProgress && !isComplete && time.Since(w.publishedAt) > publishInterval {
			if err := w.publishUpdate(ctx, update); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeBatchAndReadAhead writes batch. If more than readAheadThreshold changes follow it,
// it reads the next batch concurrently and returns that.
func (w *Writer) writeBatchAndReadAhead(
	ctx context.Context, update index.Update, batch *indexBatch,
) (nextBatch *indexBatch, err error) {
	batchEnd := batch.lastChangeNumber
	var group errgroup.Group
	if update.LastChangeNumber-batchEnd > readAheadThreshold {
		group.Go(func() (err error) {
			nextBatch, err = readBatch(ctx, update, batchEnd)
			return err
		})
	}
	err = batch.writeSegments(w.bleveIndex, update.IsCPUContended != nil && update.IsCPUContended())
	if err == nil {
		w.lastChangeNumber = batchEnd
	}
	err = errors.Join(err, group.Wait())
	return nextBatch, err
}

// PurgeDeletedDocuments implements [index.Indexer]. Bleve only marks a deleted document, and a page may have
// been deleted long before its takedown, so every segment with a deletion is rewritten.
func (w *Writer) PurgeDeletedDocuments(ctx context.Context, takedownDigest uint64) (isPurged bool, err error) {
	if w.publishedManifest == nil || w.publishedManifest.ChangeNumber != w.lastChangeNumber {
		return false, nil
	}
	defer func() { err = w.wrapError(err) }()
	if err := rewriteSegmentsWithDeletions(ctx, w.bleveIndex); err != nil {
		return false, err
	}
	stats, err := readSegmentStats(w.bleveIndex)
	if err != nil || stats.deletedCount > 0 { // Bleve never rewrites the only segment of an index
		return false, err
	}
	checkpoint := w.publishedManifest.getCheckpoint()
	checkpoint.TakedownDigest = takedownDigest
	return true, w.publishSnapshot(checkpoint)
}

// A changeLogError is an error of the [index.ChangeLog], which is not reported as an error of the index.
type changeLogError struct{ cause error }

func (e *changeLogError) Error() string { return e.cause.Error() }
func (e *changeLogError) Unwrap() error { return e.cause }

func (w *Writer) wrapError(err error) error {
	if _, isChangeLogError := errors.AsType[*changeLogError](err); err == nil || isChangeLogError {
		return err
	}
	return fmt.Errorf("writing the index in %s: %w; the store is intact, and the next command indexes it again",
		w.directory, err)
}
