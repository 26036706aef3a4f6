package fetch

import (
	"context"
	"net/http/httptrace"
	"sync"
	"time"
)

// A HostRateLimiter enforces a minimum delay between the starts of requests to one host.
// The zero value has no delay. It is safe for concurrent use.
type HostRateLimiter struct {
	mutex           sync.Mutex
	delay           time.Duration
	lastRequestTime time.Time
	pausedUntil     time.Time
}

// RaiseDelay sets the delay to minDelay, unless it is already longer.
func (l *HostRateLimiter) RaiseDelay(minDelay time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.delay = max(l.delay, minDelay)
}

// Pause prevents requests from starting for duration. It never shortens an earlier pause.
func (l *HostRateLimiter) Pause(duration time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	endTime := time.Now().Add(duration)
	if endTime.After(l.pausedUntil) {
		l.pausedUntil = endTime
	}
}

// ForgetLastRequest lets the next request start without waiting for the delay. A pause still applies.
func (l *HostRateLimiter) ForgetLastRequest() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.lastRequestTime = time.Time{}
}

// GetDelay returns the minimum time between the starts of two requests.
func (l *HostRateLimiter) GetDelay() time.Duration {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.delay
}

// GetRemainingDelay returns the time until the next request may start.
func (l *HostRateLimiter) GetRemainingDelay() time.Duration {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.getRemainingDelayLocked()
}

func (l *HostRateLimiter) getRemainingDelayLocked() time.Duration {
	now := time.Now()
	return max(0, l.lastRequestTime.Add(l.delay).Sub(now), l.pausedUntil.Sub(now))
}

// waitUntilReady sleeps for the remaining delay. A nil limiter does not wait.
func (l *HostRateLimiter) waitUntilReady(ctx context.Context) error {
	if l == nil {
		return nil
	}
	return Sleep(ctx, l.GetRemainingDelay())
}

// tryStartRequest reports whether a request may start now, and if so records its start. A nil limiter allows all.
func (l *HostRateLimiter) tryStartRequest() bool {
	if l == nil {
		return true
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.getRemainingDelayLocked() > 0 {
		return false
	}
	l.lastRequestTime = time.Now()
	return true
}

// addWriteTrace returns a context that restarts the delay when the request has been written,
// because the server does not observe the time spent connecting.
func (l *HostRateLimiter) addWriteTrace(ctx context.Context) context.Context {
	if l == nil || l.GetDelay() == 0 {
		return ctx
	}
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.lastRequestTime = time.Now()
	}})
}

// Sleep waits for duration or until ctx is cancelled, and returns the cause of any cancellation.
func Sleep(ctx context.Context, duration time.Duration) error {
	if duration > 0 {
		select {
		case <-time.After(duration):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
