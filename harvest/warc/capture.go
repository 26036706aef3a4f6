// Package warc reads captured HTTP responses from WARC files, plain or compressed with gzip.
// Section numbers refer to WARC 1.1.
package warc

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"time"
)

// A Capture is one HTTP response that a crawler has archived.
type Capture struct {
	URL  string
	Date time.Time
	// StatusCode is 0 for a revisit without an HTTP header.
	StatusCode int
	Header     http.Header
	// Body has no transfer coding or content coding, and is at most one byte longer than its limit.
	Body []byte
	// Err is set if the response is incomplete, although its WARC record is valid.
	Err error
	// PayloadDigest identifies the body. It is empty if the crawler recorded none.
	PayloadDigest string
	// IsRevisit is true if the body was omitted because another capture has the same PayloadDigest.
	IsRevisit bool
}

// WithBodyFrom returns the revisit c with the body of original. If c has no HTTP header, it takes that of an
// original with the same URL. From another URL it takes only Content-Type, because that URL's status and robots
// tags do not apply to c.
func (c Capture) WithBodyFrom(original Capture) Capture {
	switch {
	case c.StatusCode == 0 && original.URL == c.URL:
		c.StatusCode = original.StatusCode
		c.Header = original.Header
	case c.StatusCode == 0:
		c.StatusCode = http.StatusOK
		c.Header = http.Header{"Content-Type": original.Header["Content-Type"]}
	}
	c.Body = original.Body
	c.IsRevisit = false
	return c
}

// A BodyLimitFunc returns the maximum number of bytes to read of the body of a response.
type BodyLimitFunc func(url string, header http.Header) int64

// IterateCaptures yields the response, resource and revisit records in source.
// An error is the last element, and gives the byte offset of the damaged record.
func IterateCaptures(source io.Reader, getBodyLimit BodyLimitFunc) iter.Seq2[Capture, error] {
	return func(yield func(Capture, error) bool) {
		reader := newRecordReader(source)
		for {
			record, err := reader.readRecord()
			if errors.Is(err, errNoMoreRecords) {
				return
			}
			var capture Capture
			if err == nil {
				capture = parseCapture(record, getBodyLimit)
				err = reader.finishRecord(record)
			}
			if err != nil {
				const format = "truncated or damaged at byte %d, after the records that were read: %w"
				yield(Capture{}, fmt.Errorf(format, reader.recordOffset, err))
				return
			}
			if capture.URL != "" && !yield(capture, nil) {
				return
			}
		}
	}
}

// parseCapture returns the zero Capture for a record that is no HTTP capture.
func parseCapture(record record, getBodyLimit BodyLimitFunc) Capture {
	// wget encloses the URL in angle brackets, as the grammar of WARC 1.0 required.
	url := strings.Trim(record.fields.Get("WARC-Target-URI"), "<>")
	if !strings.HasPrefix(strings.ToLower(url), "http") {
		return Capture{}
	}
	var capture Capture
	switch strings.ToLower(record.fields.Get("WARC-Type")) {
	case "response":
		capture = parseResponse(record, url, getBodyLimit)
	case "resource":
		capture = parseResource(record, url, getBodyLimit)
	case "revisit":
		if !isIdenticalPayloadRevisit(record) {
			return Capture{}
		}
		capture = parseRevisit(record)
	default:
		return Capture{}
	}
	// The block of a revisit is at most an HTTP header, and is marked as truncated for that reason (section 6.7.2).
	if err := checkBlockComplete(record); err != nil && !capture.IsRevisit {
		capture.Err = err
	}
	capture.URL = url
	capture.Date = parseDate(record.fields.Get("WARC-Date"))
	capture.PayloadDigest = record.fields.Get("WARC-Payload-Digest")
	return capture
}

func parseResponse(record record, url string, getBodyLimit BodyLimitFunc) Capture {
	response, err := readResponseHeader(record.block)
	capture := Capture{StatusCode: response.statusCode, Header: response.header, Err: err}
	if err == nil {
		capture.Body, capture.Err = response.readBody(getBodyLimit(url, response.header) + 1)
	}
	return capture
}

func parseResource(record record, url string, getBodyLimit BodyLimitFunc) Capture {
	header := http.Header{"Content-Type": {record.fields.Get("Content-Type")}}
	body, err := io.ReadAll(io.LimitReader(record.block, getBodyLimit(url, header)+1))
	return Capture{StatusCode: http.StatusOK, Header: header, Body: body, Err: err}
}

func parseRevisit(record record) Capture {
	response, _ := readResponseHeader(record.block) // the header is optional
	return Capture{StatusCode: response.statusCode, Header: response.header, IsRevisit: true}
}

func isIdenticalPayloadRevisit(record record) bool {
	return record.fields.Get("WARC-Payload-Digest") != "" &&
		strings.Contains(record.fields.Get("WARC-Profile"), "identical-payload-digest")
}

// checkBlockComplete returns an error if the fields of record say that its block is only part of the response.
func checkBlockComplete(record record) error {
	if cause := record.fields.Get("WARC-Truncated"); cause != "" {
		return fmt.Errorf("the crawler truncated the response (%.100s)", cause)
	}
	// Section 7 allows segments only for a record that exceeds the size of a file, so they are not reassembled.
	if record.fields.Get("WARC-Segment-Number") != "" {
		return errors.New("the crawler split the response over several records")
	}
	return nil
}

// parseDate parses every precision that section 5.4 allows.
// It returns the zero time for an invalid value, so that the capture counts as the oldest.
func parseDate(value string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly, "2006-01", "2006"} {
		if date, err := time.Parse(layout, value); err == nil {
			return date
		}
	}
	return time.Time{}
}
