// Package fetch sends HTTP GET requests for a crawler. It has two implementations of [Fetcher].
//
// [CollyFetcher] sends single requests within limits of time, size and memory. It follows no redirect and stores no
// cookie, so that its caller can check every hop. [PolitenessClient] wraps another Fetcher with per-site rate limits,
// Retry-After handling and a robots.txt cache.
//
// Every error that describes a URL or a site implements [harvest/internal/model.ReasonError].
package fetch

import (
	"context"
	"net/http"
)

// A Fetcher sends one GET request and follows no redirect. The caller releases the response.
type Fetcher interface {
	FetchURL(ctx context.Context, request Request) (*Response, error)
}

var (
	_ Fetcher = (*CollyFetcher)(nil)
	_ Fetcher = (*PolitenessClient)(nil)
)

// A Request is one GET request.
type Request struct {
	URL string
	// ETag and LastModified, if set, make the request conditional.
	ETag, LastModified string
	// Cookie, if set, is the value of the Cookie header.
	Cookie string
	// GetBodyLimit returns the maximum number of bytes to read of a 2xx response. At 0 the body is not read.
	GetBodyLimit func(header http.Header) int64
	// ShouldReadBody, if set, receives the first bytes of a 2xx response and reports whether to read the rest.
	ShouldReadBody func(header http.Header, prefix []byte) bool
	// RateLimiter, if set, delays the start of the request.
	RateLimiter *HostRateLimiter
	// CheckAllowed, if set, is called immediately before the request is sent. An error cancels the request.
	CheckAllowed func() error
}

// A Response is an HTTP response of any status.
type Response struct {
	StatusCode int
	Header     http.Header
	// Body is decompressed, and at most one byte longer than the limit.
	Body []byte
	// Truncated is true if the body exceeds its limit.
	Truncated bool

	releaseResources func()
}

// Release discards Body, and frees the response's concurrency slot and memory reservation. It is idempotent.
func (r *Response) Release() {
	if r.releaseResources != nil {
		r.releaseResources()
	}
	r.Body = nil
	r.releaseResources = nil
}
