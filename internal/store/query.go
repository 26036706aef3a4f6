package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
)

// sqlNow is the database's clock, in Unix seconds. Workers use it because their own clocks may differ.
const sqlNow = "floor(extract(epoch FROM clock_timestamp()))::bigint"

// rowsPerStatement is the number of rows that [Tx.execRows] puts in one statement.
const rowsPerStatement = 16

// A querier is a [Store] or a [Tx].
type querier interface {
	queryRows(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	wrapError(err error) error
}

// queryRows runs query on a read connection. The prepared statement is cached, so query must not contain data.
func (s *Store) queryRows(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	cachedStatement, ok := s.preparedStatements.Load(query)
	if !ok {
		statement, err := s.readPool.PrepareContext(ctx, s.dialect.translateQuery(query))
		if err != nil {
			return nil, err
		}
		cachedStatement, _ = s.preparedStatements.LoadOrStore(query, statement)
	}
	return cachedStatement.(*sql.Stmt).QueryContext(ctx, s.dialect.convertArguments(args)...)
}

// prepareStatement returns the cached statement for query, or nil if the driver has its own statement cache.
func (t *Tx) prepareStatement(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := t.preparedStatements[query]; ok {
		return statement, nil
	}
	statement, err := t.store.dialect.prepareStatement(ctx, t.tx, t.store.dialect.translateQuery(query))
	if err != nil {
		return nil, err
	}
	t.preparedStatements[query] = statement
	return statement, nil
}

func (t *Tx) queryRows(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := t.prepareStatement(ctx, query)
	if err != nil {
		return nil, err
	}
	if statement == nil {
		return t.tx.QueryContext(ctx, t.store.dialect.translateQuery(query), args...)
	}
	return statement.QueryContext(ctx, t.store.dialect.convertArguments(args)...)
}

// exec runs a statement that returns no rows.
func (t *Tx) exec(ctx context.Context, query string, args ...any) error {
	statement, err := t.prepareStatement(ctx, query)
	if err != nil {
		return err
	}
	if statement == nil {
		_, err = t.tx.ExecContext(ctx, t.store.dialect.translateQuery(query), args...)
		return err
	}
	// Cancelling ctx already ends the transaction, and the driver would start a goroutine per statement to watch it.
	_, err = statement.ExecContext(context.WithoutCancel(ctx), t.store.dialect.convertArguments(args)...)
	return err
}

// execRows runs query for many rows, several per statement. query contains "VALUES %s",
// and values holds the rows consecutively, columnCount values each.
func (t *Tx) execRows(ctx context.Context, query string, columnCount int, values []any) error {
	for _, rowCount := range []int{rowsPerStatement, 1} {
		valueCount := rowCount * columnCount
		if len(values) < valueCount {
			continue
		}
		expandedQuery := strings.Replace(query, "%s", buildPlaceholders(rowCount, columnCount), 1)
		for len(values) >= valueCount {
			if err := t.exec(ctx, expandedQuery, values[:valueCount]...); err != nil {
				return err
			}
			values = values[valueCount:]
		}
	}
	return nil
}

// buildPlaceholders returns "($1,$2),($3,$4)" for two rows of two columns.
func buildPlaceholders(rowCount, columnCount int) string {
	var builder strings.Builder
	for i := range rowCount * columnCount {
		switch {
		case i == 0:
			builder.WriteString("($")
		case i%columnCount == 0:
			builder.WriteString("),($")
		default:
			builder.WriteString(",$")
		}
		builder.WriteString(strconv.Itoa(i + 1))
	}
	return builder.String() + ")"
}

// scanRows calls scan for every row of query.
func scanRows(ctx context.Context, database querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := database.queryRows(ctx, query, args...)
	if err != nil {
		return database.wrapError(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return database.wrapError(err)
		}
	}
	return database.wrapError(rows.Err())
}

// queryColumn returns the values of a query that selects one column.
func queryColumn[T any](ctx context.Context, database querier, query string, args ...any) ([]T, error) {
	var values []T
	err := scanRows(ctx, database, func(rows *sql.Rows) error {
		var value T
		err := rows.Scan(&value)
		values = append(values, value)
		return err
	}, query, args...)
	return values, err
}

// queryValue returns the single value that query selects, or the zero value if there is no row.
func queryValue[T any](ctx context.Context, database querier, query string, args ...any) (T, error) {
	var value T
	err := scanRows(ctx, database, func(rows *sql.Rows) error { return rows.Scan(&value) }, query, args...)
	return value, err
}

// querySet returns the values of a query that selects one text column, as a set.
func querySet(ctx context.Context, database querier, query string) (map[string]bool, error) {
	values, err := queryColumn[string](ctx, database, query)
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set, err
}

// queryPairs returns a map from the first text column of query to the second.
func queryPairs(ctx context.Context, database querier, query string, args ...any) (map[string]string, error) {
	pairs := map[string]string{}
	err := scanRows(ctx, database, func(rows *sql.Rows) error {
		var key, value string
		err := rows.Scan(&key, &value)
		pairs[key] = value
		return err
	}, query, args...)
	return pairs, err
}

// sanitizeText removes NUL bytes and invalid UTF-8 from userInput, because PostgreSQL rejects them.
func sanitizeText(userInput string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(userInput, "\x00", ""), "")
}
