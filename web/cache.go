package web

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const (
	// refreshWaitTimeout is how long a request waits for a refresh before it uses the stale value.
	refreshWaitTimeout = 50 * time.Millisecond
	// refreshIntervalFactor is the minimum time between the starts of two refreshes, as a multiple of the duration
	// of the first. It limits refreshing to a tenth of one CPU.
	refreshIntervalFactor = 10
)

// A refreshingCache holds one value that is too expensive to compute for each request.
// A request for a new version starts a background refresh (stale-while-revalidate).
type refreshingCache[T any] struct {
	// refreshCtx is the context of loadValue, which outlives the request that starts it.
	refreshCtx context.Context
	loadValue  func(context.Context) (T, error)

	mutex           sync.Mutex
	value           T
	hasValue        bool
	version         string
	lastError       error
	nextRefreshTime time.Time
	// refreshDone is closed when the running refresh ends. It is nil if none is running.
	refreshDone chan struct{}
}

func newRefreshingCache[T any](ctx context.Context, loadValue func(context.Context) (T, error)) *refreshingCache[T] {
	return &refreshingCache[T]{refreshCtx: ctx, loadValue: loadValue}
}

// getValue returns the value for the given version of its input data. It returns a stale value while a refresh
// is slow, rate-limited or failing, and an error only if no refresh has succeeded yet.
func (c *refreshingCache[T]) getValue(ctx context.Context, version string) (T, error) {
	refreshDone, hasValue := c.startRefreshIfStale(version)
	if refreshDone != nil {
		var timeout <-chan time.Time
		if hasValue {
			timeout = time.After(refreshWaitTimeout)
		}
		select {
		case <-refreshDone:
		case <-timeout:
		case <-ctx.Done():
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.hasValue {
		return c.value, nil
	}
	return c.value, cmp.Or(ctx.Err(), c.lastError)
}

// startRefreshIfStale returns the channel of the running refresh, or nil, and whether a value is cached.
func (c *refreshingCache[T]) startRefreshIfStale(version string) (refreshDone <-chan struct{}, hasValue bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	isRefreshDue := !c.hasValue || (version != c.version && time.Now().After(c.nextRefreshTime))
	if isRefreshDue && c.refreshDone == nil {
		c.refreshDone = make(chan struct{})
		go c.refreshValue(version)
	}
	return c.refreshDone, c.hasValue
}

func (c *refreshingCache[T]) refreshValue(version string) {
	startTime := time.Now()
	value, err := c.loadValue(c.refreshCtx)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.lastError = err
	c.nextRefreshTime = startTime.Add(refreshIntervalFactor * time.Since(startTime))
	if err == nil {
		c.value = value
		c.hasValue = true
		c.version = version
	}
	close(c.refreshDone)
	c.refreshDone = nil
}
