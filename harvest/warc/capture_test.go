package warc_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"harvest/harvest/warc"
	. "harvest/internal/testutil"
)

const (
	bodyLimit  = 100
	recordDate = "2001-02-03T04:05:06Z"
)

var (
	firstRecords = buildRecord("warcinfo", "", "software: x") + buildRecord("response", "<http://example.org/a>",
		"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n0\r\n\r\n")
	secondRecord = buildRecord("response", "http://example.org/b",
		"HTTP/2 200\r\nContent-Encoding: gzip\r\n\r\n"+compressGzip("two"))
	lastRecords = buildRecord("request", "http://example.org/c", "GET /c HTTP/1.1\r\n\r\n") +
		buildRecord("resource", "http://example.org/c", "three")
	expectedCaptures = []string{"http://example.org/a one", "http://example.org/b two", "http://example.org/c three"}
)

func getBodyLimit(string, http.Header) int64 { return bodyLimit }

func buildRecord(recordType, url, block string) string {
	const format = "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nWARC-Date: %s\r\n" +
		"Content-Length: %d\r\n\r\n%s\r\n\r\n"
	return fmt.Sprintf(format, recordType, url, recordDate, len(block), block)
}

func addHeaderField(record, field string) string {
	return strings.Replace(record, "\r\n", "\r\n"+field+"\r\n", 1)
}

func compressText(text string, newWriter func(io.Writer) io.WriteCloser) string {
	var compressed bytes.Buffer
	writer := newWriter(&compressed)
	_, _ = io.WriteString(writer, text) // writing to memory cannot fail
	_ = writer.Close()
	return compressed.String()
}

func compressGzip(text string) string {
	return compressText(text, func(output io.Writer) io.WriteCloser { return gzip.NewWriter(output) })
}

// listCaptures returns "URL body" for each capture in file before any error.
func listCaptures(file string) ([]string, error) {
	var captures []string
	for capture, err := range warc.IterateCaptures(strings.NewReader(file), getBodyLimit) {
		if err != nil {
			return captures, err
		}
		captures = append(captures, capture.URL+" "+string(capture.Body))
	}
	return captures, nil
}

func readSingleCapture(t *testing.T, file string) warc.Capture {
	t.Helper()
	var captures []warc.Capture
	for capture, err := range warc.IterateCaptures(strings.NewReader(file), getBodyLimit) {
		RequireNoError(t, err)
		captures = append(captures, capture)
	}
	if len(captures) != 1 {
		t.Fatalf("%q has %d captures, expected 1", file, len(captures))
	}
	return captures[0]
}

func TestIterateCaptures_ReadsPlainAndGzipFiles(t *testing.T) {
	for name, file := range map[string]string{
		"plain":           firstRecords + secondRecord + lastRecords,
		"several members": compressGzip(firstRecords) + compressGzip(secondRecord) + compressGzip(lastRecords),
		"one member":      compressGzip(firstRecords + secondRecord + lastRecords),
	} {
		actual, err := listCaptures(file)
		RequireNoError(t, err)
		AssertEqual(t, name, actual, expectedCaptures)
	}
}

func TestIterateCaptures_ReportsOffsetOfCorruption(t *testing.T) {
	corruptMember := []byte(compressGzip(secondRecord))
	corruptMember[len(corruptMember)-6]++
	for _, testCase := range []struct{ name, validPart, corruptPart string }{
		{"truncated block", firstRecords, secondRecord[:len(secondRecord)-20]},
		{"truncated header", firstRecords, secondRecord[:30]},
		{"no version line", firstRecords, "<html>" + secondRecord},
		{"truncated member", compressGzip(firstRecords), compressGzip(secondRecord)[:60]},
		{"wrong checksum", compressGzip(firstRecords), string(corruptMember)},
	} {
		actual, err := listCaptures(testCase.validPart + testCase.corruptPart)
		AssertEqual(t, testCase.name, actual, expectedCaptures[:1])
		AssertContains(t, fmt.Sprint(testCase.name, err), fmt.Sprintf("at byte %d,", len(testCase.validPart)))
	}
}

func TestIterateCaptures_AcceptsControlCharacterInField(t *testing.T) {
	actual, err := listCaptures(firstRecords + addHeaderField(secondRecord, "WARC-Title: a\x0bb") + lastRecords)
	RequireNoError(t, err)
	AssertEqual(t, "captures", actual, expectedCaptures)
}

func TestIterateCaptures_ParsesEveryDatePrecision(t *testing.T) {
	for date, expected := range map[string]string{
		"2016":                        "2016-01-01 00:00:00",
		"2016-02":                     "2016-02-01 00:00:00",
		"2016-02-11":                  "2016-02-11 00:00:00",
		"2016-02-11T23:24Z":           "2016-02-11 23:24:00",
		"2016-02-11T23:24:25.412030Z": "2016-02-11 23:24:25",
		"invalid":                     "0001-01-01 00:00:00",
	} {
		capture := readSingleCapture(t, strings.Replace(secondRecord, recordDate, date, 1))
		AssertEqual(t, date, capture.Date.Format(time.DateTime), expected)
	}
}

func FuzzIterateCaptures(f *testing.F) {
	f.Add(firstRecords + secondRecord + lastRecords)
	f.Add(compressGzip(firstRecords))
	f.Fuzz(func(t *testing.T, file string) {
		for capture := range warc.IterateCaptures(strings.NewReader(file), getBodyLimit) {
			if len(capture.Body) > bodyLimit+1 {
				t.Errorf("the body has %d bytes, expected at most %d", len(capture.Body), bodyLimit+1)
			}
		}
	})
}
