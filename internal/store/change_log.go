package store

import (
	"context"
	"time"

	"harvest/internal/model"
)

// The change log is the table documents in the order of its column change. It has only the last change of a document.

// ListChangeRowsAfter returns the changes with a number above afterNumber, in order and with text.
// It returns fewer than limit if they are large, and none only at the end of the log.
func (s *Store) ListChangeRowsAfter(ctx context.Context, afterNumber int64, limit int) ([]DocumentRow, error) {
	const query = selectWithText + `d.change > $1 ORDER BY d.change LIMIT $2`
	return s.queryDocumentRows(ctx, maxPageBytes, query, afterNumber, limit)
}

// selectSubtree, with a column, selects the collection with the ID $4 and those below it.
const selectSubtree = `
	WITH RECURSIVE subtree (id, key) AS (
		SELECT id, key FROM collections WHERE id = $4
		UNION SELECT c.id, c.key FROM collections c JOIN subtree ON c.parent = subtree.id)
	SELECT `

// The conditions that the document d is a descendant of that collection, and that it was one when it was removed.
const (
	isInCollection = `d.indexed AND (d.member AND d.parent <> '' AND d.parent IN (` + selectSubtree + `key FROM subtree)
		OR d.id IN (SELECT node FROM memberships WHERE former = FALSE AND collection IN (` + selectSubtree + `id FROM subtree)))`
	wasInCollection = `d.id IN (SELECT node FROM memberships WHERE former = TRUE AND collection IN ($4, ''))`
)

// ListChangeRows returns the changes that query selects, in order and without text.
func (s *Store) ListChangeRows(ctx context.Context, query model.ChangeQuery) ([]DocumentRow, error) {
	lastNumber, err := s.GetLastChangeNumberBefore(ctx, query.Until.Add(time.Second))
	if err != nil {
		return nil, err
	}
	if query.Collection == "" {
		return s.queryDocumentRows(ctx, noByteLimit,
			selectWithoutText+`d.change > $1 AND d.change <= $2 ORDER BY d.change LIMIT $3`,
			query.After, lastNumber, query.Limit)
	}
	condition := isInCollection
	if query.WithRemoved {
		condition = `(` + wasInCollection + ` OR ` + isInCollection + `)`
	}
	return s.queryDocumentRows(ctx, noByteLimit, selectWithoutText+`d.id IN (
			SELECT d.id FROM documents d WHERE d.change > $1 AND d.change <= $2 AND `+condition+`
			ORDER BY d.change LIMIT $3)
		ORDER BY d.change`, query.After, lastNumber, query.Limit, sanitizeText(query.Collection))
}

// ListChangeRowsByURL returns the last change of url without text, or no row if url was never a document.
func (s *Store) ListChangeRowsByURL(ctx context.Context, url string) ([]DocumentRow, error) {
	return s.queryDocumentRows(ctx, noByteLimit, selectWithoutText+`d.url = $1 AND d.change > 0`, sanitizeText(url))
}

const selectLastChangeNumber = `SELECT coalesce(max(change), 0) FROM documents`

// GetLastChangeNumber returns the highest change number, or 0 if there has never been a document.
func (s *Store) GetLastChangeNumber(ctx context.Context) (int64, error) {
	return queryValue[int64](ctx, s, selectLastChangeNumber)
}

// GetLastChangeNumber is [Store.GetLastChangeNumber] within the transaction.
func (t *Tx) GetLastChangeNumber(ctx context.Context) (int64, error) {
	return queryValue[int64](ctx, t, selectLastChangeNumber)
}

// GetLastChangeNumberBefore returns a number such that exactly the changes up to it are earlier than cutoff.
// Change times never decrease as change numbers increase, so it does a binary search.
func (s *Store) GetLastChangeNumberBefore(ctx context.Context, cutoff time.Time) (int64, error) {
	high, err := s.GetLastChangeNumber(ctx)
	if err != nil || cutoff.After(time.Now().AddDate(1, 0, 0)) {
		return high, err
	}
	var low int64
	for low < high {
		middle := (low + high + 1) / 2
		changedAt, err := queryValue[int64](ctx, s,
			`SELECT changed_at FROM documents WHERE change >= $1 ORDER BY change LIMIT 1`, middle)
		if err != nil {
			return 0, err
		}
		if changedAt < cutoff.Unix() {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low, nil
}

const selectLastChangeTime = `SELECT changed_at FROM documents ORDER BY change DESC LIMIT 1`

// GetNextChangeTime returns the time for new changes, in Unix seconds. It is never earlier than the last change,
// because a clock that is set back would otherwise hide changes from incremental OAI-PMH harvests.
func (t *Tx) GetNextChangeTime(ctx context.Context) (int64, error) {
	now, err := queryValue[int64](ctx, t, `SELECT `+sqlNow)
	if err != nil {
		return 0, err
	}
	lastChangedAt, err := queryValue[int64](ctx, t, selectLastChangeTime)
	return max(now, lastChangedAt), err
}

// GetWatermark returns a lower bound on the time of every change that is not yet visible.
func (s *Store) GetWatermark(ctx context.Context) (time.Time, error) {
	watermark, err := queryValue[int64](ctx, s, `SELECT `+sqlNow)
	if err != nil {
		return time.Time{}, err
	}
	hasDirtyURLs, err := s.HasDirtyURLs(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if hasDirtyURLs {
		// A transaction that is resolving them may have read the clock already, and commit later.
		watermark, err = queryValue[int64](ctx, s, selectLastChangeTime)
	}
	return time.Unix(watermark, 0).UTC(), err
}

// GetEpochToken returns a token that identifies the history up to changeNumber. The token changes only if the store
// is replaced, or restored to a state before that change. It is empty for 0 and for a number not yet assigned.
func (s *Store) GetEpochToken(ctx context.Context, changeNumber int64) (string, error) {
	return queryValue[string](ctx, s, `
		SELECT token FROM epochs WHERE first_change <= $1 AND $1 <= (SELECT max(change) FROM documents)
		ORDER BY first_change DESC LIMIT 1`, changeNumber)
}

// RecordEpoch records that this Store assigns the change numbers from firstChangeNumber on.
func (t *Tx) RecordEpoch(ctx context.Context, firstChangeNumber int64) error {
	lastToken, err := queryValue[string](ctx, t, `SELECT token FROM epochs ORDER BY first_change DESC LIMIT 1`)
	if err != nil || lastToken == t.store.epochToken {
		return err
	}
	const insert = `INSERT INTO epochs (first_change, token) VALUES ($1, $2)`
	return t.exec(ctx, insert, firstChangeNumber, t.store.epochToken)
}
