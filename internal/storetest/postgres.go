package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"harvest/internal/testutil"
)

// CreatePostgresDatabase returns the DSN of an empty database, which is dropped when the test ends.
func CreatePostgresDatabase(tb testing.TB) string {
	tb.Helper()
	serverDSN := os.Getenv("HARVEST_TEST_POSTGRES")
	if serverDSN == "" {
		testutil.SkipMissingDependency(tb,
			"PostgreSQL: set HARVEST_TEST_POSTGRES to a server where the test may create databases")
	}
	databaseName := "test_" + strings.ToLower(rand.Text())
	executeStatement(tb, serverDSN, "CREATE DATABASE "+databaseName)
	tb.Cleanup(func() { executeStatement(tb, serverDSN, "DROP DATABASE "+databaseName+" WITH (FORCE)") })
	databaseURL, err := url.Parse(serverDSN)
	testutil.RequireNoError(tb, err)
	databaseURL.Path = "/" + databaseName
	return databaseURL.String()
}

func executeStatement(tb testing.TB, dsn, statement string) {
	tb.Helper()
	ctx := context.WithoutCancel(tb.Context()) // the test's context is cancelled before its cleanup runs
	connection, err := pgx.Connect(ctx, dsn)
	testutil.RequireNoError(tb, err)
	_, err = connection.Exec(ctx, statement)
	testutil.RequireNoError(tb, err)
	testutil.RequireNoError(tb, connection.Close(ctx))
}

// CountWorkers returns the number of workers that hold a lease in the PostgreSQL store at dsn.
func CountWorkers(tb testing.TB, dsn string) int {
	tb.Helper()
	connection, err := pgx.Connect(tb.Context(), dsn)
	testutil.RequireNoError(tb, err)
	defer connection.Close(tb.Context())
	var workerCount int
	testutil.RequireNoError(tb, connection.QueryRow(tb.Context(), "SELECT count(*) FROM workers").Scan(&workerCount))
	return workerCount
}
