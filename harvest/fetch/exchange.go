package fetch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/gocolly/colly/v2"

	"harvest/internal/contentencoding"
	"harvest/internal/model"
)

const (
	// maxUnreservedBodyBytes is how much of a body is read without a reservation from bodyMemoryBudget.
	maxUnreservedBodyBytes = 1 << 20
	bodyMemoryBudget       = 512 << 20
	// maxErrorBodyBytes is enough of a non-2xx body to detect a bot challenge.
	maxErrorBodyBytes = 64 << 10
	// minPrefixBytes is the shortest body prefix that is passed to Request.ShouldReadBody.
	minPrefixBytes = 8

	acceptHeader = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
)

var errTimeout = errors.New("timeout")

// An httpExchange is the state of one request and its response. Colly reads the body through it.
type httpExchange struct {
	request      Request
	response     Response
	fetcher      *CollyFetcher
	ctx          context.Context
	timeoutTimer *time.Timer

	rawBody     io.ReadCloser
	decodedBody io.Reader
	bodyLimit   int64
	// contentLength is the length of the decoded body. It is positive only if the header gives it.
	contentLength int64
	bytesRead     int64
	reservedBytes int64
}

// sendRequest sends e.request and fills e.response.
func (e *httpExchange) sendRequest(ctx context.Context) error {
	if e.request.CheckAllowed != nil {
		if err := e.request.CheckAllowed(); err != nil {
			return err
		}
	}
	timeout := e.fetcher.options.Timeout
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	e.ctx = ctx
	e.timeoutTimer = time.AfterFunc(timeout, func() { cancel(errTimeout) })
	defer e.timeoutTimer.Stop()

	collector := e.fetcher.collectors.acquireCollector()
	err := collector.runExchange(e.request.RateLimiter.addWriteTrace(ctx), e)
	e.fetcher.collectors.releaseCollector(collector)
	switch {
	case err == nil || errors.Is(err, colly.ErrAbortedAfterHeaders):
		return nil
	case errors.Is(context.Cause(ctx), errTimeout):
		return newTransientFailure(model.NewReason(model.ReasonTimeout, timeout.String()), nil)
	}
	return classifyError(err)
}

func (e *httpExchange) buildRequestHeader() http.Header {
	header := http.Header{"User-Agent": {e.fetcher.options.UserAgent}, "Accept": {acceptHeader}}
	setIfPresent := func(name, value string) {
		if value != "" {
			header[name] = []string{value}
		}
	}
	setIfPresent("From", e.fetcher.options.From)
	setIfPresent("If-None-Match", e.request.ETag)
	setIfPresent("If-Modified-Since", e.request.LastModified)
	setIfPresent("Cookie", e.request.Cookie)
	return header
}

// attachResponse takes over the header and the body of httpResponse, and sets the body limit.
func (e *httpExchange) attachResponse(httpResponse *http.Response) {
	e.response.StatusCode = normalizeStatus(httpResponse.StatusCode)
	e.response.Header = httpResponse.Header
	e.rawBody = httpResponse.Body
	if httpResponse.Header["Content-Encoding"] == nil || httpResponse.ContentLength == 0 {
		e.decodedBody = e.rawBody
		e.contentLength = httpResponse.ContentLength
	}
	e.bodyLimit = maxErrorBodyBytes
	if isSuccessStatus(e.response.StatusCode) {
		e.bodyLimit = e.request.GetBodyLimit(e.response.Header)
	}
}

// Read reads the decoded body, up to one byte past its limit.
func (e *httpExchange) Read(buffer []byte) (int, error) {
	byteCount, err := e.readBody(buffer)
	if errors.Is(err, contentencoding.ErrTooLarge) {
		e.response.Truncated = true
		return byteCount, io.EOF
	}
	if err != nil && !isSuccessStatus(e.response.StatusCode) && e.response.Header["Content-Encoding"] != nil {
		// An error page often has the Content-Encoding of the requested file. Its status is sufficient.
		return byteCount, io.EOF
	}
	return byteCount, err
}

// Close closes the body.
func (e *httpExchange) Close() error { return e.rawBody.Close() }

func (e *httpExchange) readBody(buffer []byte) (int, error) {
	if e.bytesRead > e.bodyLimit {
		return 0, io.EOF
	}
	if e.decodedBody == nil {
		// net/http decodes only the gzip that it requests, but a file server sends the encoding that it has stored.
		decodedBody, err := contentencoding.DecodeBody(e.response.Header, e.rawBody, e.bodyLimit)
		if err != nil {
			return 0, err
		}
		e.decodedBody = decodedBody
	}
	if e.bytesRead >= maxUnreservedBodyBytes && e.reservedBytes == 0 {
		if err := e.reserveMemory(); err != nil {
			return 0, err
		}
	}
	byteCount, err := e.decodedBody.Read(buffer[:min(int64(len(buffer)), e.bodyLimit+1-e.bytesRead)])
	if e.bytesRead == 0 && e.isBodyRejected(buffer[:byteCount]) {
		return byteCount, io.EOF
	}
	e.bytesRead += int64(byteCount)
	e.response.Truncated = e.bytesRead > e.bodyLimit
	return byteCount, err
}

// isBodyRejected reports whether Request.ShouldReadBody rejects the body that starts with prefix.
func (e *httpExchange) isBodyRejected(prefix []byte) bool {
	if len(prefix) < minPrefixBytes || e.request.ShouldReadBody == nil || !isSuccessStatus(e.response.StatusCode) {
		return false
	}
	return !e.request.ShouldReadBody(e.response.Header, prefix)
}

// reserveMemory reserves the body's maximum size in one step, so that two bodies cannot deadlock.
// It returns io.EOF if Content-Length already shows that the body exceeds its limit.
func (e *httpExchange) reserveMemory() error {
	if e.contentLength > e.bodyLimit {
		e.bytesRead = e.bodyLimit + 1
		e.response.Truncated = true
		return io.EOF
	}
	requiredBytes := min(e.bodyLimit, bodyMemoryBudget)
	if e.contentLength > 0 {
		requiredBytes = min(requiredBytes, e.contentLength)
	}
	if !e.fetcher.bodyMemory.TryAcquire(requiredBytes) {
		e.timeoutTimer.Stop() // the server did not cause this wait
		if err := e.fetcher.bodyMemory.Acquire(e.ctx, requiredBytes); err != nil {
			return err
		}
		e.timeoutTimer.Reset(e.fetcher.options.Timeout)
	}
	e.reservedBytes = requiredBytes
	return nil
}
