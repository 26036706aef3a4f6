package testutil

import (
	"os"
	"os/exec"
	"testing"
)

// SkipMissingDependency skips a test that lacks dependency. If HARVEST_TEST_ALL is set, it fails the test instead.
func SkipMissingDependency(tb testing.TB, dependency string) {
	tb.Helper()
	if os.Getenv("HARVEST_TEST_ALL") != "" {
		tb.Fatal("requires " + dependency)
	}
	tb.Skip("requires " + dependency)
}

// RequireProgram returns the path of the executable with the given name, or calls [SkipMissingDependency].
func RequireProgram(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		SkipMissingDependency(tb, name+" on the PATH")
	}
	return path
}
