package warc_test

import (
	"compress/flate"
	"compress/zlib"
	"io"
	"net/http"
	"testing"

	"github.com/klauspost/compress/zstd"
)

const (
	statusLine = "HTTP/1.1 200 OK\r\n"
	pageHTML   = "<html><title>Voles</title>voles, voles and voles</html>"
)

func buildResponseRecord(block string) string {
	return buildRecord("response", "http://example.org/", block)
}

func buildEncodedBlock(contentEncoding, body string) string {
	return statusLine + "Content-Encoding: " + contentEncoding + "\r\n\r\n" + body
}

func buildChunkedBlock(body string) string {
	return statusLine + "Transfer-Encoding: chunked\r\n\r\n" + body
}

func TestIterateCaptures_DecodesArchivedResponses(t *testing.T) {
	zlibBody := compressText(pageHTML, func(output io.Writer) io.WriteCloser { return zlib.NewWriter(output) })
	rawDeflateBody := compressText(pageHTML, func(output io.Writer) io.WriteCloser {
		writer, _ := flate.NewWriter(output, flate.BestCompression)
		return writer
	})
	zstdBody := compressText(pageHTML, func(output io.Writer) io.WriteCloser {
		writer, _ := zstd.NewWriter(output)
		return writer
	})
	chunks := "06;a=b\r\n" + pageHTML[:6] + "\r\n31\r\n" + pageHTML[6:] + "\r\n000\r\nA: b\r\n\r\n"
	const earlyHints = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
	for name, block := range map[string]string{
		"chunk extension and trailer": buildChunkedBlock(chunks),
		"stored without chunks":       buildChunkedBlock(pageHTML),
		"stored without gzip":         statusLine + "Content-Encoding: gzip\r\nContent-Length: 20\r\n\r\n" + pageHTML,
		"stored without Brotli":       buildEncodedBlock("br", pageHTML),
		"stored without deflate":      buildEncodedBlock("deflate", pageHTML),
		"gzip in two members":         buildEncodedBlock("gzip", compressGzip(pageHTML[:9])+compressGzip(pageHTML[9:])),
		"gzip with trailing CRLF":     buildEncodedBlock("gzip", compressGzip(pageHTML)+"\r\n"),
		"deflate":                     buildEncodedBlock("deflate", zlibBody),
		"raw deflate":                 buildEncodedBlock("deflate", rawDeflateBody),
		"zstd":                        buildEncodedBlock("zstd", zstdBody),
		"interim response":            earlyHints + statusLine + "\r\n" + pageHTML,
		"HTTP/3":                      "HTTP/3 200\r\n\r\n" + pageHTML,
		"header line without a colon": statusLine + "Expires 0\r\nServer: a\x01\r\n\r\n" + pageHTML,
		"identity transfer coding":    statusLine + "Transfer-Encoding: identity\r\n\r\n" + pageHTML,
		"bare LF and a folded field":  "HTTP/1.0 200 OK\nServer: a\n b\n\n" + pageHTML,
	} {
		actual := readSingleCapture(t, buildResponseRecord(block))
		if actual.StatusCode != http.StatusOK || string(actual.Body) != pageHTML || actual.Err != nil {
			t.Errorf("%s: status %d, body %q, error %v", name, actual.StatusCode, actual.Body, actual.Err)
		}
	}
}

func TestIterateCaptures_MarksIncompleteResponses(t *testing.T) {
	completeRecord := buildResponseRecord(statusLine + "\r\n" + pageHTML)
	for name, file := range map[string]string{
		"shorter than Content-Length": buildResponseRecord(statusLine + "Content-Length: 99\r\n\r\n" + pageHTML),
		"truncated chunk":             buildResponseRecord(buildChunkedBlock("63\r\n" + pageHTML)),
		"truncated gzip":              buildResponseRecord(buildEncodedBlock("gzip", compressGzip(pageHTML)[:30])),
		"truncated Brotli":            buildResponseRecord(buildEncodedBlock("br", "\x1b\x03\x00\xf8")),
		"no status line":              buildResponseRecord(pageHTML),
		"WARC-Truncated":              addHeaderField(completeRecord, "WARC-Truncated: time"),
		"first segment":               addHeaderField(completeRecord, "WARC-Segment-Number: 1"),
	} {
		actual := readSingleCapture(t, file)
		if actual.Err == nil {
			t.Errorf("%s: body %q and no error, expected an error", name, actual.Body)
		}
	}
}
