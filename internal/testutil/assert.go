// Package testutil provides assertions, loopback test sites, HTML fixtures, and checks for test dependencies.
package testutil

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

const (
	// waitTimeout is long, so that a slow or busy machine does not fail a test.
	waitTimeout  = 2 * time.Minute
	pollInterval = 10 * time.Millisecond
)

// RequireNoError stops the test if err is not nil.
func RequireNoError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// AssertEqual fails the test unless actual and expected are deeply equal. label identifies the value in the message.
func AssertEqual[T any](tb testing.TB, label string, actual, expected T) {
	tb.Helper()
	if !reflect.DeepEqual(actual, expected) {
		tb.Errorf("%s: actual %+v, expected %+v", label, actual, expected)
	}
}

// AssertContains fails the test unless text contains each of substrings.
func AssertContains(tb testing.TB, text string, substrings ...string) {
	tb.Helper()
	for _, substring := range substrings {
		if !strings.Contains(text, substring) {
			tb.Errorf("%q is not in %.2000q", substring, text)
		}
	}
}

// WaitUntil polls condition until it returns true, and stops the test after a timeout of two minutes.
func WaitUntil(tb testing.TB, description string, condition func() bool) {
	tb.Helper()
	deadline := time.Now().Add(waitTimeout)
	for !condition() {
		if time.Now().After(deadline) {
			tb.Fatalf("timed out after %s waiting for %s", waitTimeout, description)
		}
		time.Sleep(pollInterval)
	}
}
