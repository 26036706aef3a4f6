package bleveindex

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/blevesearch/bleve/v2"

	"harvest/index"
)

// publishUpdate publishes the changes of update that have been written so far.
func (w *Writer) publishUpdate(ctx context.Context, update index.Update) error {
	epochToken, err := update.ChangeLog.GetEpochToken(ctx, w.lastChangeNumber)
	if err != nil {
		return &changeLogError{err}
	}
	return w.publishSnapshot(index.Checkpoint{
		ChangeNumber:   w.lastChangeNumber,
		EpochToken:     epochToken,
		TakedownDigest: update.TakedownDigest,
	})
}

// publishSnapshot copies the work index and makes the copy the latest snapshot.
// Readers need a copy, because Bleve's writer locks its index exclusively.
func (w *Writer) publishSnapshot(checkpoint index.Checkpoint) error {
	snapshotName := "snapshot-" + strconv.FormatInt(time.Now().UnixNano(), 36)
	snapshotDirectory := filepath.Join(w.directory, snapshotName)
	copyable, ok := w.bleveIndex.(bleve.IndexCopyable)
	if !ok {
		return fmt.Errorf("a Bleve index of type %T cannot be copied", w.bleveIndex)
	}
	if err := copyable.CopyTo(linkingCopier{source: w.getWorkDirectory(), destination: snapshotDirectory}); err != nil {
		return err
	}
	files, err := readFileFingerprints(snapshotDirectory)
	if err != nil {
		return err
	}
	latest := &manifest{
		FormatVersion:  formatVersion,
		SnapshotName:   snapshotName,
		ChangeNumber:   checkpoint.ChangeNumber,
		EpochToken:     checkpoint.EpochToken,
		TakedownDigest: checkpoint.TakedownDigest,
		Files:          files,
	}
	if err := writeManifest(w.directory, latest); err != nil {
		return err
	}
	w.publishedManifest = latest
	w.publishedAt = time.Now()
	w.removeOldSnapshots()
	return nil
}

// removeOldSnapshots does not affect a reader that has one open. It ignores errors:
// if the operating system refuses to remove open files, a later call succeeds.
func (w *Writer) removeOldSnapshots() {
	entries, _ := os.ReadDir(w.directory)
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name != w.publishedManifest.SnapshotName &&
			name != workDirectoryName {
			_ = os.RemoveAll(filepath.Join(w.directory, name))
		}
	}
}

// A linkingCopier copies a Bleve index between two directories, with hard links for the immutable segments.
// It implements Bleve's Directory interface.
type linkingCopier struct{ source, destination string }

// GetWriter hard-links a segment and returns a nil writer, which makes Bleve skip the file. For any other file,
// and if the file system has no hard links, it creates the destination file.
func (c linkingCopier) GetWriter(name string) (io.WriteCloser, error) {
	path := filepath.Join(c.destination, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	if isSegmentFile(name) {
		if err := os.Link(filepath.Join(c.source, name), path); err == nil {
			return nil, nil
		}
	}
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o644)
}

// copyFile links or copies the file with the relative path name.
func (c linkingCopier) copyFile(name string) error {
	destinationFile, err := c.GetWriter(name)
	if err != nil || destinationFile == nil {
		return err
	}
	sourceFile, err := os.Open(filepath.Join(c.source, name))
	if err != nil {
		return errors.Join(err, destinationFile.Close())
	}
	_, err = io.Copy(destinationFile, sourceFile)
	return errors.Join(err, sourceFile.Close(), destinationFile.Close())
}
