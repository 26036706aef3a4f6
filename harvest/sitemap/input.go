package sitemap

import (
	"bufio"
	"compress/gzip"
	"io"
	"strings"
)

// decompressGzip removes up to two layers of gzip, because some servers compress a .gz file again.
func decompressGzip(input io.Reader) (io.Reader, error) {
	const gzipSignature = "\x1f\x8b"
	for range 2 {
		buffered := bufio.NewReader(input)
		if signature, _ := buffered.Peek(len(gzipSignature)); string(signature) != gzipSignature {
			return buffered, nil
		}
		decompressed, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		// Each layer is limited, because an inner one can be endless without producing any output.
		input = &limitedReader{source: decompressed, remainingBytes: MaxSize}
	}
	return input, nil
}

// A limitedReader returns ErrTooLarge at its limit, where io.LimitReader would return io.EOF.
// It records its error, because the readers that wrap it may replace the error.
type limitedReader struct {
	source         io.Reader
	remainingBytes int
	err            error
}

func (l *limitedReader) Read(buffer []byte) (int, error) {
	if l.err != nil {
		return 0, l.err
	}
	byteCount, err := l.source.Read(buffer)
	if byteCount > l.remainingBytes {
		byteCount = l.remainingBytes
		err = ErrTooLarge
	}
	l.remainingBytes -= byteCount
	l.err = err
	return byteCount, err
}

// startsWithTag consumes leading whitespace and byte order marks, and reports whether the next character is "<".
func startsWithTag(text *bufio.Reader) bool {
	for {
		char, _, err := text.ReadRune()
		if err != nil {
			return false
		}
		if !strings.ContainsRune(" \t\r\n\uFEFF", char) {
			_ = text.UnreadRune() // cannot fail directly after ReadRune
			return char == '<'
		}
	}
}
