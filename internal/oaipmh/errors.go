package oaipmh

import (
	"errors"
	"strings"
)

// ErrNotOAI is the error for a response body that is not an OAI-PMH document, such as an HTML page.
var ErrNotOAI = errors.New("the response is not OAI-PMH 2.0")

// An ErrorCode is an error condition of the protocol (section 3.6). Test for it with [errors.Is].
type ErrorCode string

// The error codes. NoRecordsMatch and NoSetHierarchy mean only that a list is empty.
const (
	BadArgument             ErrorCode = "badArgument"
	BadResumptionToken      ErrorCode = "badResumptionToken"
	BadVerb                 ErrorCode = "badVerb"
	CannotDisseminateFormat ErrorCode = "cannotDisseminateFormat"
	IDDoesNotExist          ErrorCode = "idDoesNotExist"
	NoRecordsMatch          ErrorCode = "noRecordsMatch"
	NoMetadataFormats       ErrorCode = "noMetadataFormats"
	NoSetHierarchy          ErrorCode = "noSetHierarchy"
)

func (c ErrorCode) Error() string { return string(c) }

// An Error is an error response of a repository, which may have several error codes.
type Error struct {
	Codes []ErrorCode
	// Message is the first non-empty text of an error element, or "".
	Message string
}

func (e *Error) Error() string {
	codes := make([]string, len(e.Codes))
	for i, code := range e.Codes {
		codes[i] = string(code)
	}
	message := "the repository returned " + strings.Join(codes, " and ")
	if e.Message != "" {
		message += " (" + e.Message + ")"
	}
	return message
}

// Is reports whether target is the only code of e: noRecordsMatch together with badArgument is not an empty list.
func (e *Error) Is(target error) bool {
	code, ok := target.(ErrorCode)
	return ok && len(e.Codes) == 1 && e.Codes[0] == code
}
