package app

import (
	"fmt"
	"io"
	"os"
)

// An InputError is a mistake in what the user gave: an argument, an option or the seeds file. Nothing was changed.
type InputError struct{ Err error }

// NewInputError formats an [InputError] as [fmt.Errorf] does.
func NewInputError(format string, args ...any) error { return &InputError{fmt.Errorf(format, args...)} }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// readInputFile reads up to one byte past maxBytes, so that the caller can tell that there is more.
// The path "-" is standard input.
func readInputFile(path string, maxBytes int64) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return nil, &InputError{err}
		}
		defer file.Close()
	}
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, &InputError{err}
	}
	return content, nil
}
