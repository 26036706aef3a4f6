package warc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

const (
	// maxHeaderBytes limits the header of a WARC record, and that of an HTTP response.
	maxHeaderBytes  = 1 << 20
	maxHeaderFields = 10_000
	gzipMagic       = "\x1f\x8b"
)

var errNoMoreRecords = errors.New("no more records")

// A record is a version line such as "WARC/1.1", fields in the syntax of an email header,
// and a block of Content-Length bytes.
type record struct {
	fields http.Header
	block  *io.LimitedReader
}

// A recordReader reads the records of one file in sequence.
// A gzip file usually has one member for each record, but may have one member in all.
type recordReader struct {
	source *offsetReader
	// gzipReader is nil if the file is not compressed.
	gzipReader *gzipMemberReader
	// limiter bounds how much of the decompressed stream the current record may consume.
	limiter *io.LimitedReader
	stream  *bufio.Reader
	// recordOffset is the byte offset in the file of the current record, or of its gzip member.
	recordOffset int64
}

func newRecordReader(file io.Reader) *recordReader {
	source := newOffsetReader(file)
	reader := &recordReader{source: source, limiter: &io.LimitedReader{R: source.buffer}}
	prefix, _ := source.buffer.Peek(len(gzipMagic)) // the next read repeats any error
	if string(prefix) == gzipMagic {
		reader.gzipReader = &gzipMemberReader{source: source}
		reader.limiter.R = reader.gzipReader
	}
	reader.stream = bufio.NewReaderSize(reader.limiter, 32<<10)
	return reader
}

// readRecord reads the header of the next record. It returns errNoMoreRecords at the end of a non-empty file.
func (r *recordReader) readRecord() (record, error) {
	r.limiter.N = maxHeaderBytes
	err := r.skipBlankLines()
	r.recordOffset = r.getOffset()
	if errors.Is(err, io.EOF) && r.source.getOffset() > 0 {
		return record{}, errNoMoreRecords
	}
	if err != nil {
		return record{}, err
	}
	versionLine, _ := r.stream.ReadSlice('\n')
	if !bytes.HasPrefix(versionLine, []byte("WARC/")) {
		return record{}, errors.New("no WARC record starts at that offset")
	}
	fields, err := readFields(r.stream)
	if err != nil {
		return record{}, errors.New("the record header cannot be read")
	}
	blockLength, err := strconv.ParseUint(fields.Get("Content-Length"), 10, 62)
	if err != nil {
		return record{}, errors.New("the record has no valid Content-Length")
	}
	r.limiter.N = int64(blockLength) + maxHeaderBytes
	return record{fields: fields, block: &io.LimitedReader{R: r.stream, N: int64(blockLength)}}, nil
}

// finishRecord discards the rest of the block of current. It fails if the block is truncated or has a wrong checksum.
func (r *recordReader) finishRecord(current record) error {
	if _, err := io.Copy(io.Discard, current.block); err != nil {
		return err
	}
	if current.block.N > 0 {
		return io.ErrUnexpectedEOF
	}
	if err := r.skipBlankLines(); errors.Is(err, gzip.ErrChecksum) { // any other error belongs to the next record
		return err
	}
	return nil
}

// getOffset returns the file offset of the next unread byte, or of the current gzip member.
func (r *recordReader) getOffset() int64 {
	if r.gzipReader != nil {
		return r.gzipReader.memberOffset
	}
	return r.source.getOffset() - int64(r.stream.Buffered())
}

// skipBlankLines discards CR and LF bytes. It returns the read error, such as io.EOF, if no other byte follows.
func (r *recordReader) skipBlankLines() error {
	for {
		next, err := r.stream.Peek(1)
		if err != nil || next[0] != '\r' && next[0] != '\n' {
			return err
		}
		_, _ = r.stream.Discard(1) // the byte is buffered, so this cannot fail
	}
}

// readFields reads header fields up to a blank line.
// Unlike textproto's ReadMIMEHeader, it accepts any byte in a value and skips a line without a colon.
func readFields(stream *bufio.Reader) (http.Header, error) {
	fields := http.Header{}
	lineReader := textproto.NewReader(stream)
	for range maxHeaderFields {
		line, err := lineReader.ReadContinuedLine()
		if err != nil || line == "" {
			return fields, err
		}
		if name, value, ok := strings.Cut(line, ":"); ok {
			fields.Add(strings.TrimSpace(name), strings.Clone(strings.TrimSpace(value))) // without the padding of line
		}
	}
	return nil, fmt.Errorf("the header has over %d fields", maxHeaderFields)
}
