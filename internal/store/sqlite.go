package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// sqliteBusyTimeout equals busy_timeout in sqliteOptions.
const sqliteBusyTimeout = time.Minute

// secure_delete overwrites deleted content, so that the text of a page that is taken down leaves the file.
const sqliteOptions = "?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(NORMAL)" +
	"&_pragma=secure_delete(1)&_pragma=journal_size_limit(67108864)"

// The writer caches the indexes in memory. It checkpoints rarely, because each checkpoint costs two fsync calls.
const sqliteWriterOptions = "&_pragma=cache_size(-32768)&_pragma=wal_autocheckpoint(6000)&_pragma=temp_store(MEMORY)"

// OpenSQLite opens the embedded store in the file at path, and creates or migrates it.
// Without write access it opens the store read-only.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	if err := prepareSQLiteFile(ctx, path); err != nil {
		return nil, err
	}
	store, err := connectSQLite(ctx, path)
	if isAccessDenied(err) {
		store, err = connectSQLiteReadOnly(path)
	}
	if err != nil {
		return nil, err
	}
	return migrateOrClose(ctx, store)
}

func isAccessDenied(err error) bool {
	code := getPrimaryResultCode(err)
	return code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_PERM
}

func connectSQLite(ctx context.Context, path string) (*Store, error) {
	store, err := newSQLiteStore(path, sqliteOptions)
	if err != nil {
		return nil, err
	}
	if err := enableWAL(ctx, store.writePool); err != nil {
		return nil, errors.Join(store.wrapError(err), store.Close())
	}
	return store, nil
}

// connectSQLiteReadOnly opens a store that no process has open as immutable, because SQLite would otherwise
// have to create the index of the write-ahead log.
func connectSQLiteReadOnly(path string) (*Store, error) {
	options := sqliteOptions + "&mode=ro"
	if _, err := os.Stat(path + walSuffix); err != nil {
		options += "&immutable=1"
	}
	store, err := newSQLiteStore(path, options)
	if err == nil {
		store.isReadOnly = true
	}
	return store, err
}

func newSQLiteStore(path, options string) (*Store, error) {
	dsn := "file:" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(path) + options
	readPool, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, err
	}
	writePool, err := sql.Open("sqlite", dsn+sqliteWriterOptions)
	if err != nil {
		return nil, errors.Join(err, readPool.Close())
	}
	setPoolSize(readPool, 2*runtime.GOMAXPROCS(0)+2)
	setPoolSize(writePool, 1)
	return &Store{
		name:       path,
		dialect:    sqliteDialect{},
		readPool:   readPool,
		writePool:  writePool,
		epochToken: rand.Text(),
	}, nil
}

// enableWAL sets the page size, which has an effect only before the first write, and the journal mode.
// Both persist in the file. If two connections change the journal mode at once, SQLite avoids a deadlock by returning
// SQLITE_BUSY to one of them without waiting for busy_timeout, so that one retries.
func enableWAL(ctx context.Context, pool *sql.DB) error {
	const retryDelay = 10 * time.Millisecond
	deadline := time.Now().Add(sqliteBusyTimeout)
	for {
		_, err := pool.ExecContext(ctx, "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
		if getPrimaryResultCode(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
		time.Sleep(retryDelay)
	}
}

// getPrimaryResultCode returns the low byte of the result code in err, or SQLITE_OK if err is not from SQLite.
func getPrimaryResultCode(err error) int {
	if sqliteError, ok := errors.AsType[*sqlite.Error](err); ok {
		return sqliteError.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// Backup writes a consistent copy of an embedded store to a new file at path. It does not block writers.
func (s *Store) Backup(ctx context.Context, path string) error {
	_, err := s.readPool.ExecContext(ctx, "VACUUM INTO $1", path)
	return s.wrapError(err)
}

// TruncateWAL empties the write-ahead log of an embedded store, which still contains deleted content.
// It does nothing for PostgreSQL.
func (s *Store) TruncateWAL(ctx context.Context) error {
	if _, isSQLite := s.dialect.(sqliteDialect); !isSQLite {
		return nil
	}
	_, err := s.writePool.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return s.wrapError(err)
}

type sqliteDialect struct{}

var anyOperatorPattern = regexp.MustCompile(`= ANY\((\$\d+)\)`)

// SQLite runs one write transaction at a time, so it needs no row locks.
var sqliteSyntaxReplacer = strings.NewReplacer(
	sqlNow, "unixepoch()",
	" FOR UPDATE SKIP LOCKED", "",
	" FOR UPDATE", "",
	" FOR KEY SHARE", "",
	"least(", "min(",
	"BYTEA", "BLOB",
)

func (sqliteDialect) getName() string        { return "sqlite" }
func (sqliteDialect) isTransient(error) bool { return false }

func (sqliteDialect) translateQuery(query string) string {
	query = anyOperatorPattern.ReplaceAllString(query, "IN (SELECT value FROM json_each($1))")
	return sqliteSyntaxReplacer.Replace(query)
}

func (sqliteDialect) convertArguments(args []any) []any {
	for i, arg := range args {
		switch arg.(type) {
		case []string, []int64:
			jsonArray, _ := json.Marshal(arg) // slices of strings and integers always encode
			args = slices.Clone(args)
			args[i] = string(jsonArray)
		}
	}
	return args
}

func (sqliteDialect) prepareStatement(ctx context.Context, tx *sql.Tx, query string) (*sql.Stmt, error) {
	return tx.PrepareContext(ctx, query)
}

// lock does nothing, because SQLite runs one write transaction at a time.
func (sqliteDialect) lock(context.Context, *Tx, lock) error { return nil }

func (sqliteDialect) getFormatVersion(ctx context.Context, database querier) (int, error) {
	return queryValue[int](ctx, database, "SELECT user_version FROM pragma_user_version")
}

func (sqliteDialect) setFormatVersion(ctx context.Context, tx *Tx, version int) error {
	return tx.exec(ctx, fmt.Sprintf("PRAGMA user_version = %d", version))
}

func (sqliteDialect) explainError(err error) error {
	switch getPrimaryResultCode(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("the store is damaged (%w); %s", err, damagedStoreAdvice)
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk is full or failing (%w); "+
			"the stored data is intact: free some space and run the command again", err)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return fmt.Errorf("the data directory is read-only or cannot be opened (%w); "+
			"give this user write permission, or name another directory with -data", err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another process has kept the store locked for a minute (%w); "+
			"wait for it to finish, or stop it, and try again", err)
	}
	return err
}
