package store_test

import (
	"compress/gzip"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
)

// The files testdata/format1_* were written by the last release of format 1: an embedded store, a pg_dump of its
// backup in PostgreSQL, and its export. The harvest has nested and free-text collections, a frameset, duplicates,
// a redirect, a full-text file, OAI-PMH records with a set, seed options, a takedown of /secret and a removed page.
// Its last pass was killed with a replacement of /replaced and a removal of /going staged.

// A testDatabase is a database that a test accesses both as a store and with plain SQL.
type testDatabase struct {
	// location is a file path or a PostgreSQL DSN.
	location string
}

func (d testDatabase) isPostgres() bool { return strings.HasPrefix(d.location, "postgres") }

func createEmptyDatabase(t *testing.T, isPostgres bool) testDatabase {
	t.Helper()
	if isPostgres {
		return testDatabase{location: storetest.CreatePostgresDatabase(t)}
	}
	return testDatabase{location: filepath.Join(t.TempDir(), "harvest.db")}
}

func createFormat1Database(t *testing.T, isPostgres bool) testDatabase {
	t.Helper()
	database := createEmptyDatabase(t, isPostgres)
	if isPostgres {
		database.execute(t, string(readFixture(t, "format1_postgres.sql.gz")))
	} else {
		testutil.RequireNoError(t, os.WriteFile(database.location, readFixture(t, "format1_sqlite.db.gz"), 0o600))
	}
	return database
}

func runOnFormat1Databases(t *testing.T, test func(*testing.T, testDatabase)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, createFormat1Database(t, false)) })
	t.Run("postgres", func(t *testing.T) { test(t, createFormat1Database(t, true)) })
}

func readFixture(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", name))
	testutil.RequireNoError(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	testutil.RequireNoError(t, err)
	content, err := io.ReadAll(reader)
	testutil.RequireNoError(t, err)
	return content
}

func (d testDatabase) tryOpenStore(t *testing.T) (*store.Store, error) {
	if d.isPostgres() {
		return store.OpenPostgres(t.Context(), d.location)
	}
	return store.OpenSQLite(t.Context(), d.location)
}

func (d testDatabase) openStore(t *testing.T) *store.Store {
	t.Helper()
	testStore, err := d.tryOpenStore(t)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { testutil.RequireNoError(t, testStore.Close()) })
	return testStore
}

func (d testDatabase) connect(t *testing.T) *sql.DB {
	t.Helper()
	driverName := "sqlite"
	if d.isPostgres() {
		driverName = "pgx"
	}
	pool, err := sql.Open(driverName, d.location)
	testutil.RequireNoError(t, err)
	return pool
}

func (d testDatabase) execute(t *testing.T, statement string, args ...any) {
	t.Helper()
	pool := d.connect(t)
	defer pool.Close()
	_, err := pool.ExecContext(t.Context(), statement, args...)
	testutil.RequireNoError(t, err)
}

// dumpRows returns the rows of all queries, one string each, sorted.
func (d testDatabase) dumpRows(t *testing.T, queries ...string) []string {
	t.Helper()
	pool := d.connect(t)
	defer pool.Close()
	var lines []string
	for _, query := range queries {
		lines = append(lines, formatRows(t, pool, query)...)
	}
	slices.Sort(lines)
	return lines
}

func formatRows(t *testing.T, pool *sql.DB, query string) []string {
	t.Helper()
	rows, err := pool.QueryContext(t.Context(), query)
	testutil.RequireNoError(t, err)
	defer rows.Close()
	columnNames, err := rows.Columns()
	testutil.RequireNoError(t, err)
	values := make([]sql.NullString, len(columnNames))
	scanTargets := make([]any, len(columnNames))
	for i := range values {
		scanTargets[i] = &values[i]
	}
	var lines []string
	for rows.Next() {
		testutil.RequireNoError(t, rows.Scan(scanTargets...))
		var fields []string
		for _, value := range values {
			fields = append(fields, value.String)
		}
		lines = append(lines, strings.Join(fields, "|"))
	}
	testutil.RequireNoError(t, rows.Err())
	return lines
}

func (d testDatabase) assertFormatVersion(t *testing.T, expected int) {
	t.Helper()
	query := "PRAGMA user_version"
	if d.isPostgres() {
		query = "SELECT max(version) FROM schema_version"
	}
	testutil.AssertEqual(t, "format version", d.dumpRows(t, query), []string{fmt.Sprint(expected)})
}

// dumpSchema returns the columns and indexes of all tables.
func (d testDatabase) dumpSchema(t *testing.T) []string {
	t.Helper()
	if d.isPostgres() {
		return d.dumpRows(t,
			`SELECT table_name, column_name, data_type, collation_name, is_nullable, column_default, is_identity
			FROM information_schema.columns WHERE table_schema = 'public'`,
			`SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'`)
	}
	return d.dumpRows(t,
		`SELECT s.name, c.* FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table'`,
		`SELECT name, sql FROM sqlite_schema WHERE type = 'index'`)
}

// getFixtureURL returns the URL of the fixture's page at urlPath.
func (d testDatabase) getFixtureURL(t *testing.T, urlPath string) string {
	t.Helper()
	return "http://" + d.dumpRows(t, `SELECT site FROM documents WHERE url LIKE '%/top'`)[0] + urlPath
}
