package fetch_test

import (
	"testing"

	"harvest/harvest/fetch"
	. "harvest/internal/testutil"
	"harvest/internal/version"
)

func TestFormatUserAgent_AddsVersionAndContact(t *testing.T) {
	for _, testCase := range []struct{ agent, contact, expected string }{
		{"harvestbot", "", "harvestbot/" + version.GetVersion()},
		{"examplebot/2", "admin@example.org", "examplebot/2 (+admin@example.org)"},
		{"examplebot/2", "https://example.org/(bot)", `examplebot/2 (+https://example.org/\(bot\))`},
	} {
		AssertEqual(t, "User-Agent", fetch.FormatUserAgent(testCase.agent, testCase.contact), testCase.expected)
	}
}
