package app

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"harvest/internal/testutil"
)

func TestRetryWhileIndexLocked_BacksOffUntilCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		start := time.Now()
		var attemptMilliseconds []int64
		err := retryWhileIndexLocked(ctx, func() (bool, error) {
			attemptMilliseconds = append(attemptMilliseconds, time.Since(start).Milliseconds())
			return false, nil
		})
		testutil.AssertEqual(t, "error is the timeout", errors.Is(err, context.DeadlineExceeded), true)
		expected := []int64{0, 10, 30, 70, 150, 310, 630, 1130, 1630}
		testutil.AssertEqual(t, "attempt times", attemptMilliseconds, expected)
	})
}
