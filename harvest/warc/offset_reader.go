package warc

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// unlimitedBytes is an io.LimitedReader limit that no file reaches.
const unlimitedBytes = 1 << 62

// An offsetReader buffers a file, and tracks the number of bytes consumed from the buffer.
type offsetReader struct {
	buffer *bufio.Reader
	// counter counts down from unlimitedBytes as the buffer is filled.
	counter *io.LimitedReader
}

func newOffsetReader(file io.Reader) *offsetReader {
	counter := &io.LimitedReader{R: file, N: unlimitedBytes}
	return &offsetReader{buffer: bufio.NewReaderSize(counter, 64<<10), counter: counter}
}

func (r *offsetReader) getOffset() int64 {
	return unlimitedBytes - r.counter.N - int64(r.buffer.Buffered())
}

// A gzipMemberReader decompresses consecutive gzip members, and tracks the file offset of the current one.
type gzipMemberReader struct {
	source       *offsetReader
	decompressor gzip.Reader
	isInMember   bool
	memberOffset int64
	// err is returned by every later Read.
	err error
}

func (r *gzipMemberReader) Read(buffer []byte) (int, error) {
	byteCount := 0
	for byteCount == 0 && r.err == nil {
		if !r.isInMember {
			r.startMember()
			continue
		}
		byteCount, r.err = r.decompressor.Read(buffer)
		if errors.Is(r.err, io.EOF) {
			r.isInMember = false
			r.err = nil
		}
	}
	return byteCount, r.err
}

func (r *gzipMemberReader) startMember() {
	r.memberOffset = r.source.getOffset()
	r.isInMember = true
	r.err = r.decompressor.Reset(r.source.buffer)
	r.decompressor.Multistream(false)
}
