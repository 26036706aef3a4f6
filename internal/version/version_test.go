package version

import (
	"os"
	"regexp"
	"testing"

	. "harvest/internal/testutil"
)

// The version is part of the User-Agent header, so it must contain no space or slash.
func TestGetVersion_IsSemanticVersion(t *testing.T) {
	if actual := GetVersion(); !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(actual) {
		t.Errorf("GetVersion() = %q, expected a semantic version", actual)
	}
}

// The linker silently ignores -X for a variable that does not exist, so a rename would go unnoticed.
func TestGetVersion_ReturnsVariableThatReleaseBuildSets(t *testing.T) {
	releaseConfig, err := os.ReadFile("../../.goreleaser.yaml")
	RequireNoError(t, err)
	AssertContains(t, string(releaseConfig), "-X harvest/internal/version.number=")
	AssertEqual(t, "GetVersion", GetVersion(), number)
}
