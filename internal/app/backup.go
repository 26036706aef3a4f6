package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"harvest/internal/store"
)

var errBackupOfSharedStore = errors.New("backup copies the embedded store only; back PostgreSQL up with pg_dump")

// BackUpStore copies the embedded store into outputDirectory, which then opens as a data directory.
func (a *App) BackUpStore(ctx context.Context, outputDirectory string) error {
	if a.isStoreShared {
		return errBackupOfSharedStore
	}
	path := filepath.Join(outputDirectory, storeFileName)
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s already holds a harvest; name a new directory", outputDirectory)
	}
	// An interrupted copy must never look like a complete one.
	partialPath := path + ".partial"
	if err := errors.Join(os.MkdirAll(outputDirectory, 0o755), os.RemoveAll(partialPath)); err != nil {
		return err
	}
	if err := a.store.Backup(ctx, partialPath); err != nil {
		return errors.Join(err, os.RemoveAll(partialPath))
	}
	if err := syncFile(partialPath); err != nil { // SQLite leaves this to its caller
		return err
	}
	if err := os.Rename(partialPath, path); err != nil || a.store.IsReadOnly() {
		return err
	}
	absoluteDirectory, err := filepath.Abs(outputDirectory)
	if err != nil {
		return err
	}
	return a.store.Update(ctx, func(tx *store.Tx) error { return tx.AddBackup(ctx, absoluteDirectory) })
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// CopyStoreToPostgres copies the whole embedded store into the empty database at postgresURL.
func (a *App) CopyStoreToPostgres(ctx context.Context, postgresURL string) error {
	if a.isStoreShared {
		return errBackupOfSharedStore
	}
	if err := checkPostgresURL(postgresURL); err != nil {
		return err
	}
	target, err := store.OpenPostgres(ctx, postgresURL)
	if err != nil {
		return err
	}
	return errors.Join(a.store.CopyTo(ctx, target), target.Close())
}
