package sitemap_test

import (
	"errors"
	"strings"
	"testing"

	"harvest/harvest/sitemap"
	"harvest/internal/testutil"
)

func TestIterateEntries_LimitsRelativeURLs(t *testing.T) {
	document := "<urlset>" + strings.Repeat("<url><loc>a</loc></url>", 60_000) + "</urlset>"
	entryCount := 0
	var lastErr error
	for _, err := range sitemap.IterateEntries(strings.NewReader(document)) {
		lastErr = err
		if err == nil {
			entryCount++
		}
	}
	testutil.AssertEqual(t, "entry count", entryCount, 50_000)
	if !errors.Is(lastErr, sitemap.ErrTooManyEntries) {
		t.Errorf("error = %v, expected %v", lastErr, sitemap.ErrTooManyEntries)
	}
}

func TestIterateEntriesOfURL_AllowsFewerEntriesForLongURL(t *testing.T) {
	document := strings.Repeat("https://example.org/a\n", 2000)
	for urlLength, expected := range map[int]int{100: 2000, 250 + 4096: 1024} {
		entryCount := 0
		for _, err := range sitemap.IterateEntriesOfURL(strings.Repeat("a", urlLength), strings.NewReader(document)) {
			if err == nil {
				entryCount++
			}
		}
		testutil.AssertEqual(t, "entry count", entryCount, expected)
	}
}
