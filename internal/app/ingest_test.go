package app

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"harvest/harvest/seeds"
	"harvest/internal/store"
	. "harvest/internal/testutil"
)

func createApp(t *testing.T) *App {
	application, err := Create(t.Context(), Options{DataDirectory: t.TempDir()})
	RequireNoError(t, err)
	t.Cleanup(func() { RequireNoError(t, application.Close()) })
	return application
}

func TestRetryTransientErrors_BacksOffExponentially(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var delays []time.Duration
		lastAttemptTime := time.Now()
		RequireNoError(t, retryTransientErrors(t.Context(), func() error {
			delays = append(delays, time.Since(lastAttemptTime)/time.Millisecond)
			lastAttemptTime = time.Now()
			if len(delays) == 10 {
				return nil
			}
			return &store.Error{Err: errors.New("connection refused"), Transient: true}
		}))
		AssertEqual(
			t,
			"delays in milliseconds",
			delays,
			[]time.Duration{0, 50, 100, 200, 400, 800, 1600, 3200, 5000, 5000},
		)
	})
}

func TestRunIngest_HoldsHarvestLock(t *testing.T) {
	application := createApp(t)
	assertRunning := func(expected bool) {
		isRunning, err := application.isHarvestRunning()
		RequireNoError(t, err)
		AssertEqual(t, "a harvest is running", isRunning, expected)
	}
	assertRunning(false)
	_, err := application.runIngest(t.Context(), func(ctx context.Context) error {
		assertRunning(true)
		_, err := application.runIngest(ctx, nil)
		AssertEqual(t, "a second ingest is refused", errors.Is(err, ErrHarvestRunning), true)
		return nil
	})
	RequireNoError(t, err)
	assertRunning(false)
}

func TestRunHarvest_ClearsRecordedFailure(t *testing.T) {
	application := createApp(t)
	_, seedsErr := SeedSource{
		Lines:    []string{"https://example.org/ depth=one"},
		Defaults: seeds.GetDefaults(),
	}.LoadSeeds()
	_, isInputError := errors.AsType[*InputError](seedsErr)
	AssertEqual(t, "the error is an InputError", isInputError, true)
	application.RecordHarvestFailure(t.Context(), seedsErr)
	status, err := application.GetStatus(t.Context())
	RequireNoError(t, err)
	AssertContains(t, status.LastRun.Error, "depth")

	_, err = application.HarvestDemo(t.Context(), NewSite(t, BuildLinkedPages(2)).URL)
	RequireNoError(t, err)
	status, err = application.GetStatus(t.Context())
	RequireNoError(t, err)
	AssertEqual(t, "error", status.LastRun.Error, "")
	AssertEqual(t, "added", status.LastRun.Added, 3)
}
