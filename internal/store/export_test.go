package store

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// CurrentFormatVersion is the version of a store that has been opened.
func CurrentFormatVersion() int { return len(listMigrations()) }

// MigrateWithInterruption migrates the store at location, a path or a PostgreSQL DSN,
// and calls interrupt before the step with stepIndex of the migration to format 2.
func MigrateWithInterruption(ctx context.Context, location string, stepIndex int, interrupt func() error) error {
	var store *Store
	var err error
	if strings.HasPrefix(location, "postgres") {
		store, err = connectPostgres(location)
	} else {
		store, err = connectSQLite(ctx, location)
		if err == nil {
			// With a minimal cache, uncommitted pages reach the write-ahead log, as they do in a large store.
			_, err = store.writePool.ExecContext(ctx, "PRAGMA cache_size = 1")
		}
	}
	if err != nil {
		return err
	}
	migrations := listMigrations()
	interruptStep := func(context.Context, *Tx) error { return interrupt() }
	migrations[1].steps = slices.Insert(migrations[1].steps, stepIndex, interruptStep)
	err = store.migrate(ctx, migrations)
	return errors.Join(err, store.Close())
}

// CountFormat2Steps returns the number of Go steps in the migration to format 2.
func CountFormat2Steps() int { return len(listMigrations()[1].steps) }
