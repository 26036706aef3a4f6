package pdf_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"testing"
	"time"

	"harvest/extract"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

// buildExpandingInput returns a file whose content stream is textContent followed by megabyteCount MB of spaces.
func buildExpandingInput(megabyteCount int) extract.Input {
	var compressed bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&compressed, zlib.BestSpeed) // the level is valid
	_, _ = compressor.Write([]byte(textContent))                      // a bytes.Buffer never returns an error
	spaces := bytes.Repeat([]byte(" "), 1<<20)
	for range megabyteCount {
		_, _ = compressor.Write(spaces)
	}
	_ = compressor.Close()
	file := testFile{pageContent: compressed.String(), contentEntries: "/Filter/FlateDecode"}
	return extract.Input{Body: file.encode()}
}

func testMemoryRetry(t *testing.T, extractor extract.Extractor) {
	page, err := extractor.ExtractPage(t.Context(), buildExpandingInput(130))
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "text", page.Text, "Burrows by rivers")
}

func testMemoryLimit(t *testing.T, extractor extract.Extractor) {
	_, err := extractor.ExtractPage(t.Context(), buildExpandingInput(1100))
	if !errors.Is(err, extract.ErrTooLarge) {
		t.Fatalf("error = %v, expected %v", err, extract.ErrTooLarge)
	}
	testutil.AssertEqual(t, "reason", model.GetErrorReason(err), model.NewReason(model.ReasonPDFMemoryLimit, "1024"))
}

// testCancellation kills a running instance, which would crash the process if its memory were unmapped too early.
func testCancellation(t *testing.T, extractor extract.Extractor) {
	input := buildExpandingInput(200)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := extractor.ExtractPage(ctx, input); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, expected %v", err, context.DeadlineExceeded)
	}
}
