// Package store persists a harvest in SQLite or PostgreSQL: the crawl state, the sources as they were extracted, and
// the nodes, collections and change log that package resolve derives from them. It does SQL and encoding only.
//
// One text of each query serves both databases: placeholders are $1, $2…, and a list is matched with "= ANY($1)".
// The schema is in migrations/, and codec.go describes the format of the encoded columns.
package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

const maxURLLength = 8000

// A Store is safe for concurrent use, also by several processes.
type Store struct {
	name       string // for messages; never contains a password
	dialect    dialect
	readPool   *sql.DB
	writePool  *sql.DB
	isReadOnly bool

	preparedStatements sync.Map // query text to *sql.Stmt of readPool
	epochToken         string   // identifies the change numbers that this Store assigns
}

// A dialect implements what differs between the two databases.
type dialect interface {
	// getName returns the dialect's directory under migrations/.
	getName() string
	// translateQuery translates query from PostgreSQL's syntax.
	translateQuery(query string) string
	// convertArguments converts the slices in args to a type that the driver accepts.
	convertArguments(args []any) []any
	// prepareStatement prepares query in tx. It returns nil if the driver has its own statement cache.
	prepareStatement(ctx context.Context, tx *sql.Tx, query string) (*sql.Stmt, error)
	// lock acquires requestedLock until tx ends.
	lock(ctx context.Context, tx *Tx, requestedLock lock) error
	// getFormatVersion returns the format version of the store, which is 0 for an empty database.
	getFormatVersion(ctx context.Context, database querier) (int, error)
	setFormatVersion(ctx context.Context, tx *Tx, version int) error
	// explainError adds the cause and the next step to a driver error.
	explainError(err error) error
	// isTransient reports whether the operation that returned err may succeed when it is retried.
	isTransient(err error) bool
}

// Close closes the store's connections.
func (s *Store) Close() error { return errors.Join(s.readPool.Close(), s.writePool.Close()) }

// Name returns the location of the store, without any password.
func (s *Store) Name() string { return s.name }

// GetMaxURLLength returns the length, in bytes, of the longest URL that the store can hold.
func (s *Store) GetMaxURLLength() int { return maxURLLength }

// IsReadOnly reports whether the store was opened without write access.
func (s *Store) IsReadOnly() bool { return s.isReadOnly }

// Ping returns an error if the database is unavailable.
func (s *Store) Ping(ctx context.Context) error { return s.wrapError(s.readPool.PingContext(ctx)) }

// A Tx is a read-write transaction. It is not safe for concurrent use.
type Tx struct {
	store              *Store
	tx                 *sql.Tx
	preparedStatements map[string]*sql.Stmt
}

// Update calls write in one transaction, which it commits unless write returns an error.
func (s *Store) Update(ctx context.Context, write func(*Tx) error) error {
	tx, err := s.writePool.BeginTx(ctx, nil)
	if err != nil {
		return s.wrapError(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit, and the first error is the one to report
	if err := write(&Tx{store: s, tx: tx, preparedStatements: map[string]*sql.Stmt{}}); err != nil {
		return s.wrapError(err)
	}
	return s.wrapError(tx.Commit())
}

func setPoolSize(pool *sql.DB, connectionCount int) {
	pool.SetMaxOpenConns(connectionCount)
	pool.SetMaxIdleConns(connectionCount)
}
