package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	defaultConnectTimeout = 10 * time.Second
	postgresReadPoolSize  = 6
	postgresWritePoolSize = 4
	// advisoryLockNamespace is "hrvs" in ASCII. It separates the store's advisory locks from those of other programs.
	advisoryLockNamespace = 0x68727673
)

// OpenPostgres opens the store in the database that dsn names, and creates or migrates it.
// Parameters that dsn omits come from the standard PG* environment variables.
func OpenPostgres(ctx context.Context, dsn string) (*Store, error) {
	store, err := connectPostgres(dsn)
	if err != nil {
		return nil, err
	}
	return migrateOrClose(ctx, store)
}

func connectPostgres(dsn string) (*Store, error) {
	config, err := pgx.ParseConfig(dsn)
	if err != nil {
		// err is dropped because it may quote a password that the parser failed to recognize.
		return nil, errors.New("-store is not a valid PostgreSQL URL; write postgres://USER@HOST/DATABASE, " +
			"check its options and the PG* variables, and put a password in PGPASSWORD or ~/.pgpass")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = defaultConnectTimeout
	}
	// A process that is suspended within a transaction must not hold its locks after its lease has expired.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = "15s"
	store := &Store{
		name:       fmt.Sprintf("PostgreSQL database %s at %s:%d", config.Database, config.Host, config.Port),
		dialect:    postgresDialect{},
		readPool:   stdlib.OpenDB(*config),
		writePool:  stdlib.OpenDB(*config),
		epochToken: rand.Text(),
	}
	setPoolSize(store.readPool, postgresReadPoolSize)
	setPoolSize(store.writePool, postgresWritePoolSize)
	return store, nil
}

type postgresDialect struct{}

func (postgresDialect) getName() string                   { return "postgres" }
func (postgresDialect) convertArguments(args []any) []any { return args }
func (postgresDialect) explainError(err error) error      { return err }

// postgresIndexReplacer names the expressions that migrations/postgres/003_long_urls.sql indexes.
var postgresIndexReplacer = strings.NewReplacer(
	"ON CONFLICT (url)", "ON CONFLICT (md5(url))",
	"ON CONFLICT (url, record)", "ON CONFLICT (md5(url), record)",
	"ON CONFLICT (key)", "ON CONFLICT (md5(key))",
	"ON CONFLICT (target)", "ON CONFLICT (md5(target))",
	"AND member ORDER BY url", "AND member ORDER BY left(url, 1000), url",
)

func (postgresDialect) translateQuery(query string) string {
	return postgresIndexReplacer.Replace(query)
}

func (postgresDialect) prepareStatement(context.Context, *sql.Tx, string) (*sql.Stmt, error) {
	return nil, nil
}

func (postgresDialect) lock(ctx context.Context, tx *Tx, requestedLock lock) error {
	query := "SELECT pg_advisory_xact_lock($1::int, $2::int)"
	if requestedLock.shared {
		query = "SELECT pg_advisory_xact_lock_shared($1::int, $2::int)"
	}
	return tx.exec(ctx, query, advisoryLockNamespace, requestedLock.number)
}

func (postgresDialect) getFormatVersion(ctx context.Context, database querier) (int, error) {
	hasVersionTable, err := queryValue[bool](ctx, database,
		`SELECT count(*) > 0 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'schema_version'`)
	if err != nil || !hasVersionTable {
		return 0, err
	}
	return queryValue[int](ctx, database, "SELECT max(version) FROM schema_version")
}

func (postgresDialect) setFormatVersion(ctx context.Context, tx *Tx, version int) error {
	if err := tx.exec(ctx, "CREATE TABLE IF NOT EXISTS schema_version (version INTEGER PRIMARY KEY)"); err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO schema_version VALUES ($1)", version)
}

func (postgresDialect) isTransient(err error) bool {
	if serverError, ok := errors.AsType[*pgconn.PgError](err); ok {
		return isTransientSQLState(serverError.Code)
	}
	_, isNetworkError := errors.AsType[net.Error](err)
	return isNetworkError || pgconn.SafeToRetry(err) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// isTransientSQLState classifies code by appendix A of the PostgreSQL manual.
func isTransientSQLState(code string) bool {
	return strings.HasPrefix(code, "08") || // connection exception
		strings.HasPrefix(code, "40") || // transaction rollback, such as a deadlock
		strings.HasPrefix(code, "57") || // operator intervention, such as a shutdown
		code == "53300" || // too_many_connections
		code == "25P03" // idle_in_transaction_session_timeout
}
