package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

const walSuffix = "-wal"

// prepareSQLiteFile creates the store at path if there is none. It rejects the results of a failed restore,
// which SQLite would open as an empty store, or would corrupt.
func prepareSQLiteFile(ctx context.Context, path string) error {
	// The log is examined first, because another process may be creating the store.
	wal, err := os.Stat(path + walSuffix)
	hasWAL := err == nil && wal.Size() > 0
	file, err := os.Stat(path)
	isMissing := errors.Is(err, fs.ErrNotExist)
	switch {
	case isMissing && !hasWAL:
		return createSQLiteFile(ctx, path)
	case isMissing:
		return fmt.Errorf("%s is missing, but its write-ahead log is there; restore a backup and delete %s",
			path, path+walSuffix)
	case err != nil:
		return fmt.Errorf("the store cannot be opened (%w); name another directory with -data", err)
	case file.Size() == 0:
		return fmt.Errorf(
			"%s is empty, as after a failed copy; restore a backup, or delete it to start a new harvest",
			path,
		)
	case hasWAL && !isInWALMode(path):
		return fmt.Errorf("%s belongs to the store that %s has replaced; stop every harvest process, "+
			"and delete it and %s-shm", path+walSuffix, path, path)
	}
	return nil
}

// isInWALMode reads the write version in the header of the file. A backup has 1, and a store in use has 2.
func isInWALMode(path string) bool {
	const versionOffset, rollbackVersion = 18, 1
	file, err := os.Open(path)
	if err != nil {
		return true // SQLite reports the cause
	}
	defer file.Close()
	var version [1]byte
	_, err = file.ReadAt(version[:], versionOffset)
	return err != nil || version[0] != rollbackVersion
}

// createSQLiteFile creates the database under another name first, so that a kill leaves no empty file at path.
func createSQLiteFile(ctx context.Context, path string) error {
	temporaryPath := path + "." + rand.Text() + ".new"
	defer os.Remove(temporaryPath)
	store, err := connectSQLite(ctx, temporaryPath)
	if err != nil {
		return err
	}
	if err := store.Close(); err != nil {
		return err
	}
	// Unlike a rename, a link does not replace the store that another process has just created.
	if err := os.Link(temporaryPath, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(temporaryPath, path) // the file system has no hard links
}
