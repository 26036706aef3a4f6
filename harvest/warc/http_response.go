package warc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"regexp"
	"strconv"
	"strings"

	"harvest/internal/contentencoding"
)

var (
	statusLinePattern = regexp.MustCompile(`^HTTP/[\d.]+ +(\d{3})\b`)
	chunkSizePattern  = regexp.MustCompile(`^[[:xdigit:]]+ *(;.*)?\r\n`)
)

// An archivedResponse is the block of a response record. It need not be valid HTTP (section 6.3.2), so net/http
// cannot parse it. In particular, many crawlers store a decoded body under the original Transfer-Encoding,
// Content-Encoding and Content-Length.
type archivedResponse struct {
	statusCode int
	header     http.Header
	storedBody *bufio.Reader
}

// readResponseHeader reads the status line and the header of the final response in block, and skips 1xx responses.
func readResponseHeader(block io.Reader) (archivedResponse, error) {
	limiter := &io.LimitedReader{R: block, N: maxHeaderBytes}
	reader := bufio.NewReader(limiter)
	response := archivedResponse{storedBody: reader}
	var err error
	for response.statusCode < http.StatusOK {
		line, _ := reader.ReadSlice('\n')
		match := statusLinePattern.FindSubmatch(line)
		if match == nil {
			return archivedResponse{}, errors.New("the record has no HTTP status line")
		}
		response.statusCode, _ = strconv.Atoi(string(match[1])) // the pattern matches only digits
		response.header, err = readFields(reader)
	}
	limiter.N = unlimitedBytes
	return response, err
}

// readBody returns at most maxBytes of the body, without its transfer coding and content coding.
func (r archivedResponse) readBody(maxBytes int64) ([]byte, error) {
	var reader io.Reader = r.storedBody
	isChunked := strings.EqualFold(r.header.Get("Transfer-Encoding"), "chunked")
	prefix, _ := r.storedBody.Peek(64) // the next read repeats any error
	if isChunked && chunkSizePattern.Match(prefix) {
		reader = httputil.NewChunkedReader(r.storedBody)
	}
	body, err := io.ReadAll(io.LimitReader(reader, maxBytes))
	if err != nil || int64(len(body)) == maxBytes {
		return body, err
	}
	if r.header["Content-Encoding"] != nil {
		decodedBody, err := decodeContent(body, r.header, maxBytes)
		if err == nil && !bytes.Equal(decodedBody, body) {
			return decodedBody, nil
		}
		if err != nil && isProbablyCompressed(body) {
			return decodedBody, err
		}
	}
	// A smaller Content-Length does not truncate the body, because it may be the compressed length.
	contentLength, _ := strconv.Atoi(r.header.Get("Content-Length"))
	if !isChunked && len(body) < contentLength {
		return body, io.ErrUnexpectedEOF
	}
	return body, nil
}

func decodeContent(body []byte, header http.Header, maxBytes int64) ([]byte, error) {
	decoder, err := contentencoding.DecodeBody(header, bytes.NewReader(body), maxBytes)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(decoder, maxBytes))
}

// isProbablyCompressed distinguishes a damaged compressed body from one that was stored decompressed.
// Deflate and Brotli have no magic bytes, so any unrecognized binary content counts as compressed.
func isProbablyCompressed(body []byte) bool {
	mediaType := http.DetectContentType(body)
	return mediaType == "application/octet-stream" || mediaType == "application/x-gzip"
}
