package contentencoding_test

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"harvest/internal/contentencoding"
	. "harvest/internal/testutil"
)

const content = "<p>A chart of the estuary</p>"

func compressText(t *testing.T, format, text string) string {
	t.Helper()
	var compressed strings.Builder
	var writer io.WriteCloser
	var err error
	switch format {
	case "gzip":
		writer = gzip.NewWriter(&compressed)
	case "zlib":
		writer = zlib.NewWriter(&compressed)
	case "flate":
		writer, err = flate.NewWriter(&compressed, flate.DefaultCompression)
	case "brotli":
		writer = brotli.NewWriter(&compressed)
	case "zstd":
		writer, err = zstd.NewWriter(&compressed)
	}
	RequireNoError(t, err)
	_, err = io.WriteString(writer, text)
	RequireNoError(t, err)
	RequireNoError(t, writer.Close())
	return compressed.String()
}

func decodeText(headerValues []string, body string) (string, error) {
	header := http.Header{"Content-Encoding": headerValues}
	reader, err := contentencoding.DecodeBody(header, strings.NewReader(body), 1<<20)
	if err != nil {
		return "", err
	}
	decoded, err := io.ReadAll(reader)
	return string(decoded), err
}

func TestDecodeBody_DecodesEachCoding(t *testing.T) {
	gzipBody := compressText(t, "gzip", content)
	for _, testCase := range []struct {
		name         string
		headerValues []string
		body         string
	}{
		{"no header", nil, content},
		{"unknown names", []string{"UTF-8, none"}, content},
		{"gzip", []string{"gzip"}, gzipBody},
		{"x-gzip in upper case", []string{"X-GZIP"}, gzipBody},
		{"gzip with trailing bytes", []string{"gzip"}, gzipBody + "\r\n<!-- cached -->"},
		{"gzip members", []string{"gzip"}, compressText(t, "gzip", content[:9]) + compressText(t, "gzip", content[9:])},
		{"deflate", []string{"deflate"}, compressText(t, "zlib", content)},
		{"deflate without zlib wrapper", []string{"deflate"}, compressText(t, "flate", content)},
		{"Brotli", []string{"br"}, compressText(t, "brotli", content)},
		{"Zstandard", []string{"zstd"}, compressText(t, "zstd", content)},
		{"two codings in one line", []string{"gzip, br"}, compressText(t, "brotli", gzipBody)},
		{"two header lines", []string{"gzip", "zstd"}, compressText(t, "zstd", gzipBody)},
	} {
		actual, err := decodeText(testCase.headerValues, testCase.body)
		if err != nil || actual != content {
			t.Errorf("%s: decoded %q, %v; expected %q", testCase.name, actual, err, content)
		}
	}
}

func TestDecodeBody_RejectsInvalidBody(t *testing.T) {
	gzipBody := compressText(t, "gzip", content)
	// This frame has a window size of 16 MiB, and one empty block.
	const largeWindowFrame = "\x28\xb5\x2f\xfd\x00\x70\x01\x00\x00"
	for _, testCase := range []struct{ name, headerValue, body, expectedError string }{
		{"uncompressed body", "gzip", content, "invalid header"},
		{"truncated gzip", "gzip", gzipBody[:len(gzipBody)/2], "unexpected EOF"},
		{"five codings", "gzip,gzip,gzip,gzip,gzip", gzipBody, "more than 4 codings"},
		{"Zstandard window above 8 MiB", "zstd", largeWindowFrame, "window size"},
	} {
		_, err := decodeText([]string{testCase.headerValue}, testCase.body)
		if err == nil || !strings.Contains(err.Error(), testCase.expectedError) {
			t.Errorf("%s: error = %v, expected %q", testCase.name, err, testCase.expectedError)
		}
	}
}

func TestDecodeBody_LimitsInnerCodingWithoutOutput(t *testing.T) {
	emptyMembers := strings.Repeat(compressText(t, "gzip", ""), 100_000)
	_, err := decodeText([]string{"gzip, gzip"}, compressText(t, "gzip", emptyMembers))
	if !errors.Is(err, contentencoding.ErrTooLarge) {
		t.Errorf("error = %v, expected %v", err, contentencoding.ErrTooLarge)
	}
}
