package fetch

import (
	"context"
	"crypto/x509"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/sync/semaphore"
)

// maxConcurrentRequests limits the responses that are in flight or not yet released.
const maxConcurrentRequests = 256

// Options configure a [CollyFetcher].
type Options struct {
	UserAgent string
	// From is the operator's email address, which a crawler should send (RFC 9110, section 10.1.2).
	From string
	// Timeout limits a whole request, including its body but excluding any wait for memory.
	Timeout time.Duration
	// AllowedPrivateHosts lists the URLs whose hosts may have private IP addresses.
	AllowedPrivateHosts []string
	// RootCAs are the trusted certificate authorities. Nil selects the system's.
	RootCAs *x509.CertPool
	// Proxy returns the proxy for a request. Nil selects [http.ProxyFromEnvironment].
	Proxy func(*http.Request) (*url.URL, error)
}

// A CollyFetcher is the [Fetcher] that uses the network, through Colly. It is safe for concurrent use.
type CollyFetcher struct {
	options    Options
	transport  *guardedTransport
	collectors collectorPool
	// requestSlots has one element for each response that is in flight or not yet released.
	requestSlots chan struct{}
	// bodyMemory counts the bytes that large bodies have reserved.
	bodyMemory *semaphore.Weighted
}

// NewCollyFetcher returns a fetcher, which the caller closes.
func NewCollyFetcher(options Options) *CollyFetcher {
	return &CollyFetcher{
		options:      options,
		transport:    newGuardedTransport(options),
		requestSlots: make(chan struct{}, maxConcurrentRequests),
		bodyMemory:   semaphore.NewWeighted(bodyMemoryBudget),
	}
}

// Close closes the idle connections.
func (f *CollyFetcher) Close() { f.transport.base.CloseIdleConnections() }

// FetchURL sends request. To avoid deadlock, the caller releases the response before it sends another request.
// The error is a [*Failure], the error of request.CheckAllowed, or the cause of ctx's cancellation.
func (f *CollyFetcher) FetchURL(ctx context.Context, request Request) (*Response, error) {
	if err := f.acquireSlot(ctx, request.RateLimiter); err != nil {
		return nil, err
	}
	exchange := &httpExchange{request: request, fetcher: f}
	exchange.response.releaseResources = func() {
		f.bodyMemory.Release(exchange.reservedBytes)
		<-f.requestSlots
	}
	if err := exchange.sendRequest(ctx); err != nil {
		exchange.response.Release()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, err
	}
	return &exchange.response, nil
}

// acquireSlot waits for rateLimiter and for a concurrency slot.
// It holds no slot while it waits for rateLimiter, so a slow host does not block other hosts.
func (f *CollyFetcher) acquireSlot(ctx context.Context, rateLimiter *HostRateLimiter) error {
	for {
		if err := rateLimiter.waitUntilReady(ctx); err != nil {
			return err
		}
		select {
		case f.requestSlots <- struct{}{}:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if rateLimiter.tryStartRequest() {
			return nil
		}
		<-f.requestSlots
	}
}
