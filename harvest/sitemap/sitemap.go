// Package sitemap parses sitemaps in every format that sitemaps.org allows: URL sets, sitemap indexes,
// plain text, and RSS and Atom feeds, each optionally compressed with gzip. It streams its input, and fetches nothing.
package sitemap

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"

	"harvest/internal/xmlutil"
)

// MaxSize is the maximum number of decompressed bytes that are read from a sitemap. The protocol allows 50 MB.
const MaxSize = 64 << 20

var (
	// ErrTooLarge is the error for a sitemap that exceeds [MaxSize].
	ErrTooLarge = errors.New("the sitemap exceeds 64 MB, and the rest was not read; " +
		"the site should split it and list the files in a sitemap index")
	// ErrNotSitemap is the error for content in any other format, usually an HTML error page.
	ErrNotSitemap = errors.New("not a sitemap: expected a URL set, a sitemap index, a feed, or one URL on each line")
)

// An Entry is one URL in a sitemap.
type Entry struct {
	// URL is as written, so it may be relative or invalid.
	URL string
	// IsSitemap is true for an entry of a sitemap index, which refers to another sitemap and not to a page.
	IsSitemap bool
}

// HasSitemapName reports whether url has the file name of a sitemap, like /sitemap.xml and /maps/sitemap-2.xml.gz.
func HasSitemapName(url string) bool {
	url, _, _ = strings.Cut(strings.ToLower(url), "?")
	fileName := path.Base(url)
	extension := path.Ext(strings.TrimSuffix(fileName, ".gz"))
	return strings.Contains(fileName, "sitemap") && (extension == ".xml" || extension == ".txt")
}

// IterateEntries yields the entries of the sitemap in input, and detects the format from the content.
// An error is yielded last, with a zero Entry. The entries before it are complete and can be used.
func IterateEntries(input io.Reader) iter.Seq2[Entry, error] { return IterateEntriesOfURL("", input) }

// IterateEntriesOfURL is [IterateEntries] for a caller that stores sitemapURL with each entry, as its base or its
// referrer. The longer sitemapURL is, the fewer entries it allows.
func IterateEntriesOfURL(sitemapURL string, input io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		shouldContinue := true
		counter := entryCounter{maxCount: getMaxEntries(sitemapURL)}
		err := parseSitemap(input, func(entry Entry) bool {
			if entry.URL == "" || len(entry.URL) > maxURLBytes {
				return true
			}
			counter.addEntry(entry)
			shouldContinue = shouldContinue && !counter.exceedsLimit() && yield(entry, nil)
			return shouldContinue
		})
		if counter.exceedsLimit() {
			yield(Entry{}, counter.buildError())
		} else if err != nil && shouldContinue {
			yield(Entry{}, wrapParseError(err))
		}
	}
}

// An entryHandler receives each entry, and returns false to stop the parser.
type entryHandler func(Entry) bool

func parseSitemap(input io.Reader, handleEntry entryHandler) error {
	decompressed, err := decompressGzip(input)
	if err != nil {
		return err
	}
	limited := &limitedReader{source: decompressed, remainingBytes: MaxSize}
	text := xmlutil.DecodeCharset(limited)
	if startsWithTag(text) {
		err = parseXML(xmlutil.NewReader(text), handleEntry)
	} else {
		err = parsePlainText(text, handleEntry)
	}
	if limited.err != nil && !errors.Is(limited.err, io.EOF) {
		return limited.err
	}
	return err
}

func wrapParseError(err error) error {
	if errors.Is(err, ErrTooLarge) || errors.Is(err, xmlutil.ErrLimitExceeded) || errors.Is(err, ErrNotSitemap) {
		return err
	}
	return fmt.Errorf("the sitemap is truncated or malformed, and was read only up to the error: %w", err)
}
