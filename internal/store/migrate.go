package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// migrationFiles holds migrations/DIALECT/NNN_subject.sql, where NNN is the format version that the file leads to.
//
//go:embed migrations
var migrationFiles embed.FS

// A migration upgrades the store by one format version. It runs the version's SQL files in name order, then its steps.
type migration struct {
	steps []migrationStep
}

// A migrationStep converts data that SQL alone cannot. Its memory use must not grow with the size of the store.
type migrationStep func(ctx context.Context, tx *Tx) error

// listMigrations returns the migrations; element i upgrades format i to format i+1.
// Append only: a released migration never changes.
func listMigrations() []migration {
	return []migration{
		{},
		{steps: []migrationStep{
			migrateSourcesToFormat2,
			migrateNodesToFormat2,
			migrateStagedSourcesToFormat2,
			migrateCrawlStateToFormat2,
		}},
		{},
	}
}

// migrateOrClose returns store in the current format, or closes it and returns the error.
func migrateOrClose(ctx context.Context, store *Store) (*Store, error) {
	if err := store.migrate(ctx, listMigrations()); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// migrate applies those of migrations that the store lacks. They commit in one transaction with the new version
// number, so a process that is killed leaves the previous format intact.
func (s *Store) migrate(ctx context.Context, migrations []migration) error {
	version, err := s.dialect.getFormatVersion(ctx, s)
	if err != nil || version == len(migrations) {
		return err
	}
	return s.Update(ctx, func(tx *Tx) error { return applyPendingMigrations(ctx, tx, migrations) })
}

func applyPendingMigrations(ctx context.Context, tx *Tx, migrations []migration) error {
	dialect := tx.store.dialect
	if err := dialect.lock(ctx, tx, lock{number: schemaLock}); err != nil {
		return err
	}
	// Another process may have migrated the store while this one waited for the lock.
	storedVersion, err := dialect.getFormatVersion(ctx, tx)
	if err != nil || storedVersion == len(migrations) {
		return err
	}
	if storedVersion > len(migrations) {
		return fmt.Errorf("the store has format %d, from a newer version of harvest, "+
			"and this version supports formats up to %d; install the newer version", storedVersion, len(migrations))
	}
	for version := storedVersion + 1; version <= len(migrations); version++ {
		if err := applyMigration(ctx, tx, version, migrations[version-1]); err != nil {
			return fmt.Errorf("migrating to format %d: %w", version, err)
		}
	}
	return dialect.setFormatVersion(ctx, tx, len(migrations))
}

func applyMigration(ctx context.Context, tx *Tx, version int, migration migration) error {
	paths, err := fs.Glob(migrationFiles, fmt.Sprintf("migrations/%s/%03d_*.sql", tx.store.dialect.getName(), version))
	if err != nil {
		return err
	}
	for _, path := range paths {
		statements, err := migrationFiles.ReadFile(path)
		if err != nil {
			return err
		}
		if _, err := tx.tx.ExecContext(ctx, string(statements)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, step := range migration.steps {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}
