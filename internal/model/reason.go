package model

import (
	"errors"
	"slices"

	"harvest/internal/textutil"
)

// A ReasonCode identifies a cause. Codes are stored, so a released code never changes its name or its arguments.
type ReasonCode string

// ReasonText carries a message that has no code of its own, such as a library's error. Arguments: the message.
const ReasonText ReasonCode = "text"

// A Reason says why a URL has its outcome, or why a site needs attention. It is data, and package i18n renders it.
// The zero Reason gives no cause.
type Reason struct {
	Code ReasonCode `json:"code"`
	Args []string   `json:"args,omitempty"`
	// Cause is the underlying reason, for a code whose message includes one.
	Cause *Reason `json:"cause,omitempty"`
}

// NewReason returns a reason whose arguments are valid UTF-8 without control characters, as every store requires.
func NewReason(code ReasonCode, args ...string) Reason {
	reason := Reason{Code: code}
	for _, arg := range args {
		reason.Args = append(reason.Args, textutil.NormalizeWhitespace(arg))
	}
	return reason
}

// WithCause returns r with cause as its underlying reason.
func (r Reason) WithCause(cause Reason) Reason {
	r.Cause = &cause
	return r
}

// IsZero reports whether r gives no cause.
func (r Reason) IsZero() bool { return r.Code == "" }

// Equal reports whether r and other have the same code, arguments and cause.
func (r Reason) Equal(other Reason) bool {
	if r.Code != other.Code || !slices.Equal(r.Args, other.Args) {
		return false
	}
	if r.Cause == nil || other.Cause == nil {
		return r.Cause == other.Cause
	}
	return r.Cause.Equal(*other.Cause)
}

// A ReasonError is an error that can state its cause as a [Reason].
type ReasonError interface {
	error
	GetReason() Reason
}

// GetErrorReason returns the reason of the first [ReasonError] in err's chain, or else err's message as [ReasonText].
func GetErrorReason(err error) Reason {
	if reasonError, ok := errors.AsType[ReasonError](err); ok {
		return reasonError.GetReason()
	}
	return NewReason(ReasonText, err.Error())
}
