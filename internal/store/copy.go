package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// CopyTo copies a snapshot of an embedded store into destination, an empty PostgreSQL store, in one transaction.
func (s *Store) CopyTo(ctx context.Context, destination *Store) error {
	// The leases of workers are valid only in the store that granted them.
	tables, err := queryColumn[string](ctx, s,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'workers'`)
	if err != nil {
		return err
	}
	snapshot, err := s.readPool.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return s.wrapError(err)
	}
	defer snapshot.Rollback() //nolint:errcheck // the transaction is read-only
	return destination.Update(ctx, func(tx *Tx) error {
		if err := tx.checkStoreIsEmpty(ctx); err != nil {
			return err
		}
		for _, table := range tables {
			if err := copyTable(ctx, snapshot, tx, table); err != nil {
				return fmt.Errorf("copying table %s: %w", table, err)
			}
		}
		return nil
	})
}

func (t *Tx) checkStoreIsEmpty(ctx context.Context) error {
	hasRows, err := queryValue[bool](ctx, t, `SELECT EXISTS (SELECT 1 FROM urls) OR EXISTS (SELECT 1 FROM documents)`)
	if err != nil || !hasRows {
		return err
	}
	return errors.New("the database already holds a harvest; name an empty database")
}

func copyTable(ctx context.Context, snapshot *sql.Tx, destination *Tx, table string) error {
	rows, err := snapshot.QueryContext(ctx, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	if err := insertRows(ctx, destination, table, columns, rows); err != nil {
		return err
	}
	if columns[0].Name() != "id" || columns[0].DatabaseTypeName() != "INTEGER" {
		return nil
	}
	// Inserting explicit IDs does not advance the identity sequence.
	return destination.exec(ctx, fmt.Sprintf(
		`SELECT setval(pg_get_serial_sequence('%s', 'id'), coalesce(max(id), 0) + 1, FALSE) FROM %[1]s`, table))
}

func insertRows(ctx context.Context, destination *Tx, table string, columns []*sql.ColumnType, rows *sql.Rows) error {
	columnNames := make([]string, len(columns))
	rowValues := make([]any, len(columns))
	scanTargets := make([]any, len(columns))
	for i, column := range columns {
		columnNames[i] = column.Name()
		scanTargets[i] = &rowValues[i]
	}
	insert := fmt.Sprintf("INSERT INTO %s (%s) VALUES %%s", table, strings.Join(columnNames, ", "))
	var batch []any
	for rows.Next() {
		if err := rows.Scan(scanTargets...); err != nil {
			return err
		}
		for i, value := range rowValues {
			batch = append(batch, convertSQLiteValue(value, columns[i]))
		}
		if len(batch) == rowsPerStatement*len(columns) {
			if err := destination.execRows(ctx, insert, len(columns), batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return destination.execRows(ctx, insert, len(columns), batch)
}

// convertSQLiteValue converts value for PostgreSQL. SQLite returns a boolean as an integer, and an empty blob as nil.
func convertSQLiteValue(value any, column *sql.ColumnType) any {
	if integer, ok := value.(int64); ok && column.DatabaseTypeName() == "BOOLEAN" {
		return integer != 0
	}
	if blob, ok := value.([]byte); ok && blob == nil {
		return []byte{}
	}
	return value
}
