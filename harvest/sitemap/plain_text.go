package sitemap

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// parsePlainText parses a sitemap that has one URL per line. It skips other lines.
func parsePlainText(text *bufio.Reader, handleEntry entryHandler) error {
	var hasURL, hasOtherText bool
	for {
		chunk, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			chunk = chunk[:strings.LastIndexByte(chunk, '\r')+1] // the last line may be a truncated URL
		}
		for line := range strings.SplitSeq(chunk, "\r") {
			firstColumn, _, _ := strings.Cut(strings.TrimSpace(line), "\t") // a spreadsheet export may have more
			if !isHTTPURL(firstColumn) {
				hasOtherText = hasOtherText || firstColumn != ""
				continue
			}
			hasURL = true
			if !handleEntry(Entry{URL: firstColumn}) {
				return nil
			}
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case hasOtherText && !hasURL:
			return ErrNotSitemap
		default:
			return nil
		}
	}
}

func isHTTPURL(text string) bool {
	scheme, _, ok := strings.Cut(text, "://")
	return ok && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
