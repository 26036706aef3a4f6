package bleveindex

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"harvest/index"
)

// verificationInterval is the time after which a reader checks its open segments again.
const verificationInterval = 10 * time.Minute

// openVerifiedSnapshot opens the snapshot of latest, after it has checked the segments that are not yet open.
func (r *Reader) openVerifiedSnapshot(latest *manifest) (*snapshot, error) {
	isOpen := func(path string) bool {
		file, err := os.Stat(path)
		return err == nil && r.current.findDocValuesCache(file) != nil
	}
	if err := verifySegments(slices.DeleteFunc(latest.listSegmentPaths(r.directory), isOpen)); err != nil {
		return nil, err
	}
	return openSnapshot(r.directory, latest.SnapshotName, r.facetTable, r.current)
}

// verifyCurrentSnapshot checks the open segments if a search has failed or verificationInterval has passed.
// The error wraps [index.ErrNoSnapshot] if one is corrupt.
func (r *Reader) verifyCurrentSnapshot() error {
	if !r.hasReadFailure.Load() && time.Since(r.verifiedAt) < verificationInterval {
		return nil
	}
	latest, err := readManifest(r.directory)
	if err != nil {
		return err
	}
	err = verifySegments(latest.listSegmentPaths(r.directory))
	if errors.Is(err, os.ErrNotExist) { // the writer has replaced the snapshot, or the next manifest check fails
		return nil
	}
	if err != nil {
		return newNoSnapshotError(err)
	}
	r.hasReadFailure.Store(false)
	r.verifiedAt = time.Now()
	return nil
}

// detectReadFailure is deferred by a search. It turns a panic into *err, because Bleve panics on some corrupt
// data, and makes the next Refresh verify the segments after any failure of the index.
func (r *Reader) detectReadFailure(ctx context.Context, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("reading the index in %s: %v", r.directory, cause)
	}
	if *err != nil && ctx.Err() == nil && !errors.Is(*err, index.ErrBadRequest) {
		r.hasReadFailure.Store(true)
	}
}
