// Package app is the service layer: it opens a data directory, holds its locks, chooses the implementations,
// and offers each use case as one call, for the commands and the site alike.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"harvest/internal/resolve"
	"harvest/internal/store"
)

// The entries of a data directory.
const (
	storeFileName       = "harvest.db"
	takedownFileName    = "takedowns.txt"
	indexDirectoryName  = "index"
	indexLockFileName   = "index.lock"
	harvestLockFileName = "harvest.lock"
)

// Options say where a harvest is kept.
type Options struct {
	// DataDirectory holds the index and, unless PostgresURL is set, the store.
	DataDirectory string
	PostgresURL   string
	Logger        *slog.Logger
}

// An App is an open data directory. Several processes may have the same one open.
type App struct {
	store         *store.Store
	dataDirectory string
	// isStoreShared is true for PostgreSQL.
	isStoreShared bool
	logger        *slog.Logger
	// temporaryIndexDirectory has the index if the data directory is read-only and has no usable one.
	temporaryIndexDirectory string
}

// Open opens an existing harvest.
func Open(ctx context.Context, options Options) (*App, error) {
	_, err := os.Stat(filepath.Join(options.DataDirectory, storeFileName))
	if options.PostgresURL == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no harvest; create one with 'harvest -seeds FILE', "+
			"or name its directory with -data", options.DataDirectory)
	}
	return Create(ctx, options)
}

// Create opens a harvest, and creates an empty one where there is none.
func Create(ctx context.Context, options Options) (*App, error) {
	if err := checkPostgresURL(options.PostgresURL); err != nil {
		return nil, err
	}
	a := &App{
		dataDirectory: options.DataDirectory,
		isStoreShared: options.PostgresURL != "",
		logger:        cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
	}
	err := os.MkdirAll(options.DataDirectory, 0o755)
	switch {
	case err != nil:
		return nil, newUnwritableError(err)
	case a.isStoreShared:
		a.store, err = store.OpenPostgres(ctx, options.PostgresURL)
	default:
		a.store, err = store.OpenSQLite(ctx, a.getPath(storeFileName))
	}
	if err != nil {
		return nil, err
	}
	if err := a.applyTakedownFile(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// checkPostgresURL does not quote url, which may hold a password.
func checkPostgresURL(url string) error {
	if url == "" || strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://") {
		return nil
	}
	return NewInputError("-store takes a URL such as postgres://harvest@db.example.org/harvest; " +
		"a directory is named with -data")
}

// Close closes the store, and removes any temporary index.
func (a *App) Close() error {
	return errors.Join(a.store.Close(), os.RemoveAll(a.temporaryIndexDirectory))
}

// GetCatalog returns the read-only view of the store that the site publishes.
func (a *App) GetCatalog() *Catalog {
	catalog := NewCatalog(a.store)
	catalog.isHarvestRunning = a.isHarvestRunning
	return catalog
}

// resolveDocuments brings the documents up to date with the stored sources, if the store can be written.
func (a *App) resolveDocuments(ctx context.Context) error {
	if a.store.IsReadOnly() {
		return nil
	}
	return resolve.ResolveDirtyURLs(ctx, a.store)
}

func (a *App) getPath(name string) string { return filepath.Join(a.dataDirectory, name) }

// tryLockFile locks the file at path, or returns nil where another process holds it.
// The operating system releases the lock with its process, however that ends.
func tryLockFile(path string) (*flock.Flock, error) {
	lock := flock.New(path, flock.SetPermissions(0o644))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, newUnwritableError(err)
	}
	if !isLocked {
		return nil, nil
	}
	return lock, nil
}

func newUnwritableError(err error) error {
	return fmt.Errorf("cannot write in the data directory: %w; "+
		"make it writable for this user, or name another with -data", err)
}
