// Package contentencoding decodes the content codings of an HTTP body (RFC 9110, section 8.4).
package contentencoding

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	maxCodings = 4
	// maxZstdWindowSize is the largest window that HTTP allows (RFC 9659).
	maxZstdWindowSize = 8 << 20
	gzipSignature     = "\x1f\x8b"
)

// ErrTooLarge is the error for a body of several codings in which one of the inner codings exceeds the limit.
var ErrTooLarge = errors.New("the body exceeds its size limit between two content codings")

// DecodeBody returns a reader that decodes body by the Content-Encoding in header. The caller must limit how many
// bytes it reads. Like browsers, DecodeBody ignores a name that is not a known coding, such as "UTF-8" or "none".
// maxBytes limits the input of each inner coding, which could otherwise be endless without producing any output.
func DecodeBody(header http.Header, body io.Reader, maxBytes int64) (io.Reader, error) {
	codingList := strings.ToLower(strings.Join(header["Content-Encoding"], ","))
	codings := strings.FieldsFunc(codingList, func(char rune) bool { return char == ',' || char <= ' ' })
	if len(codings) > maxCodings {
		return nil, fmt.Errorf("the Content-Encoding header has more than %d codings", maxCodings)
	}
	for i, coding := range slices.Backward(codings) {
		decoder, err := newDecoder(coding, body)
		if err != nil {
			return nil, err
		}
		body = decoder
		if i > 0 {
			body = &limitedReader{source: decoder, remainingBytes: maxBytes}
		}
	}
	return body, nil
}

// A limitedReader returns ErrTooLarge after it has exceeded its limit.
type limitedReader struct {
	source         io.Reader
	remainingBytes int64
}

func (l *limitedReader) Read(buffer []byte) (int, error) {
	if l.remainingBytes < 0 {
		return 0, ErrTooLarge
	}
	byteCount, err := l.source.Read(buffer)
	l.remainingBytes -= int64(byteCount)
	return byteCount, err
}

func newDecoder(coding string, body io.Reader) (io.Reader, error) {
	switch coding {
	case "gzip", "x-gzip":
		return newGzipReader(body)
	case "deflate":
		return newDeflateReader(bufio.NewReader(body))
	case "br":
		return brotli.NewReader(body), nil
	case "zstd":
		// With a concurrency of 1, the decoder starts no goroutine and does not need to be closed.
		return zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindowSize))
	}
	return body, nil
}

// A gzipReader reads consecutive gzip members. Unlike gzip.Reader, it ignores the trailing bytes
// that some servers and crawlers write after the last member.
type gzipReader struct {
	source *bufio.Reader
	member gzip.Reader
}

func newGzipReader(body io.Reader) (io.Reader, error) {
	reader := &gzipReader{source: bufio.NewReader(body)}
	return reader, reader.member.Reset(reader.source)
}

func (g *gzipReader) Read(buffer []byte) (int, error) {
	g.member.Multistream(false)
	byteCount, err := g.member.Read(buffer)
	if errors.Is(err, io.EOF) {
		if signature, _ := g.source.Peek(len(gzipSignature)); string(signature) == gzipSignature {
			return byteCount, g.member.Reset(g.source)
		}
	}
	return byteCount, err
}

// newDeflateReader also accepts a stream without the zlib wrapper, which some servers send (RFC 9110, section 8.4.1.2).
func newDeflateReader(body *bufio.Reader) (io.Reader, error) {
	const zlibMethodMask, zlibMethodDeflate = 0x0f, 8
	if firstByte, _ := body.Peek(1); len(firstByte) == 1 && firstByte[0]&zlibMethodMask != zlibMethodDeflate {
		return flate.NewReader(body), nil
	}
	return zlib.NewReader(body)
}
