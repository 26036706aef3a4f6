package store

import (
	"context"
	"errors"
	"fmt"
)

// An Error is a failure of the store, as opposed to a failure of a page or of the caller.
type Error struct {
	// Store is the result of [Store.Name].
	Store string
	Err   error
	// Transient is true if the database is unavailable or has requested a retry.
	Transient bool
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Store, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// IsTransient reports whether err is an [Error] after which a retry may succeed.
func IsTransient(err error) bool {
	storeError, ok := errors.AsType[*Error](err)
	return ok && storeError.Transient
}

// wrapError returns err as an [Error], unless it is nil, a cancellation, or already wrapped.
func (s *Store) wrapError(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if _, isWrapped := errors.AsType[*Error](err); isWrapped {
		return err
	}
	return &Error{Store: s.name, Err: s.dialect.explainError(err), Transient: s.dialect.isTransient(err)}
}

func (t *Tx) wrapError(err error) error { return t.store.wrapError(err) }
