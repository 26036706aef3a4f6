package extract

import (
	"context"
	"errors"
)

// Error categories that the error of an [Extractor] may wrap. Test for them with [errors.Is].
// Any other error means that the file is malformed or encrypted, or that the extraction timed out.
var (
	// ErrUnsupported means that the file is valid, but the extractor cannot read text from it.
	ErrUnsupported = errors.New("unsupported content")
	// ErrTooLarge means that the content of the file exceeds a size limit of the extractor.
	ErrTooLarge = errors.New("content too large")
)

// An Extractor reads one file format. An implementation is safe for concurrent use.
type Extractor interface {
	ExtractPage(ctx context.Context, input Input) (*Page, error)
}

// ExtractorFunc adapts a function to [Extractor].
type ExtractorFunc func(ctx context.Context, input Input) (*Page, error)

// ExtractPage calls f.
func (f ExtractorFunc) ExtractPage(ctx context.Context, input Input) (*Page, error) {
	return f(ctx, input)
}
