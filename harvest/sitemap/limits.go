package sitemap

import (
	"errors"
	"fmt"
)

const (
	// maxEntries is 20 times what the protocol allows.
	maxEntries = 1_000_000
	// maxRelativeEntries is lower, because each such entry grows when it is resolved. The protocol allows none.
	maxRelativeEntries = 50_000
	// maxURLBytes is the length of the longest entry that is not skipped. The protocol allows 2,048 characters.
	maxURLBytes = 16 << 10
	// What a sitemap's own URL has beyond typicalURLBytes may be repeated up to a total of maxRepeatedBytes.
	typicalURLBytes  = 250
	maxRepeatedBytes = 4 << 20
)

// ErrTooManyEntries is wrapped by the error for a sitemap that has more entries than are read.
var ErrTooManyEntries = errors.New("the sitemap has too many URLs")

func getMaxEntries(sitemapURL string) int {
	return min(maxEntries, maxRepeatedBytes/max(1, len(sitemapURL)-typicalURLBytes))
}

type entryCounter struct{ maxCount, entryCount, relativeCount int }

func (c *entryCounter) addEntry(entry Entry) {
	c.entryCount++
	if !isHTTPURL(entry.URL) {
		c.relativeCount++
	}
}

func (c *entryCounter) exceedsLimit() bool {
	return c.entryCount > c.maxCount || c.relativeCount > maxRelativeEntries
}

func (c *entryCounter) buildError() error {
	const format = "%w, and only the first %d were read; the site should split it and list the files in a sitemap index"
	return fmt.Errorf(format, ErrTooManyEntries, c.entryCount-1)
}
