package web

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	. "harvest/internal/testutil"
)

func TestRefreshingCache_ServesStaleValueDuringRefresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const loadDuration = time.Second
		loadCount := 0
		cache := newRefreshingCache(t.Context(), func(context.Context) (int, error) {
			time.Sleep(loadDuration)
			loadCount++
			return loadCount, nil
		})
		for _, step := range []struct {
			name     string
			delay    time.Duration
			version  string
			expected int
		}{
			{"the first request waits", 0, "a", 1},
			{"a new version is rate-limited", 0, "b", 1},
			{"a slow refresh starts", refreshIntervalFactor * loadDuration, "b", 1},
			{"the refresh has ended", loadDuration, "b", 2},
			{"the same version starts no refresh", time.Hour, "b", 2},
			{"no refresh has run", time.Hour, "b", 2},
		} {
			time.Sleep(step.delay)
			actual, err := cache.getValue(t.Context(), step.version)
			RequireNoError(t, err)
			AssertEqual(t, step.name, actual, step.expected)
		}
	})
}

func TestRefreshingCache_ReturnsErrorOnlyWithoutValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errUnavailable := errors.New("database unavailable")
		var loadErr error
		cache := newRefreshingCache(t.Context(), func(context.Context) (string, error) { return "value", loadErr })
		for _, step := range []struct {
			version              string
			loadErr, expectedErr error
			expected             string
		}{
			{"a", errUnavailable, errUnavailable, ""},
			{"a", nil, nil, "value"},
			{"b", errUnavailable, nil, "value"},
		} {
			time.Sleep(time.Second)
			loadErr = step.loadErr
			actual, err := cache.getValue(t.Context(), step.version)
			AssertEqual(t, "value", actual, step.expected)
			if !errors.Is(err, step.expectedErr) {
				t.Errorf("getValue(%q) returned the error %v, expected %v", step.version, err, step.expectedErr)
			}
		}
	})
}
