package web

import (
	"bytes"
	"context"
	"net/http"
	"runtime"
	"sync"
	"time"
)

const (
	maxAdmittedRequests  = 256              // queued, in a handler, or sending the response
	handlerSlotsPerCPU   = 4                // concurrent handlers per GOMAXPROCS
	queueTimeout         = 3 * time.Second  // for a free handler slot
	handlerTimeout       = 10 * time.Second // for one handler
	maxPooledBufferBytes = 1 << 20
)

// A limiter limits the number of admitted requests, and the smaller number of concurrently running handlers.
type limiter struct {
	// admissionSlots and handlerSlots are counting semaphores.
	admissionSlots chan struct{}
	handlerSlots   chan struct{}
	bufferPool     sync.Pool
}

func newLimiter() *limiter {
	return &limiter{
		admissionSlots: make(chan struct{}, maxAdmittedRequests),
		handlerSlots:   make(chan struct{}, handlerSlotsPerCPU*runtime.GOMAXPROCS(0)),
		bufferPool:     sync.Pool{New: func() any { return new(bytes.Buffer) }},
	}
}

// newMiddleware returns a middleware that applies the limits, and rejects excess requests through writeError.
func (l *limiter) newMiddleware(writeError errorWriter) middleware {
	return func(_ string, next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := l.serveWithinLimits(next, w, r); err != nil {
				writeError(w, r, err)
			}
		})
	}
}

// serveWithinLimits runs handler in a handler slot, or returns the server-busy error.
// It sends the response after releasing the slot, so that a slow client delays no other request.
func (l *limiter) serveWithinLimits(handler http.Handler, w http.ResponseWriter, r *http.Request) error {
	select {
	case l.admissionSlots <- struct{}{}:
		defer func() { <-l.admissionSlots }()
	default:
		return newServerBusyError()
	}
	if err := l.acquireHandlerSlot(r.Context()); err != nil {
		return err
	}
	response := &bufferedResponse{header: w.Header(), status: http.StatusOK, body: l.bufferPool.Get().(*bytes.Buffer)}
	l.runAndReleaseSlot(handler, response, r)
	w.WriteHeader(response.status)
	_, _ = w.Write(response.body.Bytes()) // fails only if the client has disconnected
	if response.body.Cap() <= maxPooledBufferBytes {
		response.discardBody()
		l.bufferPool.Put(response.body)
	}
	return nil
}

// acquireHandlerSlot waits up to queueTimeout for a slot.
func (l *limiter) acquireHandlerSlot(ctx context.Context) error {
	select {
	case l.handlerSlots <- struct{}{}: // fast path, without a timer
		return nil
	default:
	}
	select {
	case l.handlerSlots <- struct{}{}:
		return nil
	case <-time.After(queueTimeout):
	case <-ctx.Done():
	}
	return newServerBusyError()
}

func (l *limiter) runAndReleaseSlot(handler http.Handler, w http.ResponseWriter, r *http.Request) {
	defer func() { <-l.handlerSlots }()
	ctx, cancel := context.WithTimeout(r.Context(), handlerTimeout)
	defer cancel()
	handler.ServeHTTP(w, r.WithContext(ctx))
}

// A bufferedResponse is an [http.ResponseWriter] that keeps the status and the body in memory.
type bufferedResponse struct {
	header http.Header
	status int
	body   *bytes.Buffer
}

func (b *bufferedResponse) Header() http.Header            { return b.header }
func (b *bufferedResponse) WriteHeader(status int)         { b.status = status }
func (b *bufferedResponse) Write(data []byte) (int, error) { return b.body.Write(data) }
func (b *bufferedResponse) discardBody()                   { b.body.Reset() }
