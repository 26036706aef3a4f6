// Package filelimit has the limits on the text and the metadata that one file or record may produce.
package filelimit

import (
	"fmt"
	"strconv"

	"harvest/extract"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/metadata"
)

const (
	// MaxStatements is above the longest real author lists, which have over 5,000 names.
	MaxStatements = 20_000
	// maxValueBytes limits the total length of the values of a document's statements.
	maxValueBytes = 4 << 20

	// A file may have baseTextBytes of text plus maxTextRatio times its size, up to maxTextBytes.
	// Natural language compresses by a factor below 10.
	baseTextBytes = 8 << 20
	maxTextRatio  = 20
	maxTextBytes  = 32 << 20
)

// GetMaxTextBytes returns the text limit for a compressed file of fileBytes bytes.
func GetMaxTextBytes(fileBytes int) int {
	return min(maxTextBytes, baseTextBytes+maxTextRatio*min(fileBytes, maxTextBytes))
}

// NewError returns an error that wraps [extract.ErrTooLarge] and has the reason code with limit as its argument.
func NewError(code model.ReasonCode, limit int) error {
	return WrapReason(model.NewReason(code, strconv.Itoa(limit)))
}

// WrapReason returns an error that wraps [extract.ErrTooLarge] and has reason.
func WrapReason(reason model.Reason) error {
	return fmt.Errorf("%w: %w", extract.ErrTooLarge, i18n.NewError(reason))
}

// CheckStatements returns an error if statements are too many or their values too long.
func CheckStatements(statements []metadata.Statement) error {
	if len(statements) > MaxStatements {
		return NewError(model.ReasonTooManyStatements, MaxStatements)
	}
	valueBytes := 0
	for i := range statements {
		valueBytes += len(statements[i].Value)
	}
	if valueBytes > maxValueBytes {
		return NewError(model.ReasonMetadataTooLarge, maxValueBytes>>20)
	}
	return nil
}
