package robots

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// An Encoding is the character encoding of a file.
type Encoding string

// The encodings that can be detected. Windows1252 is assumed for any bytes that are not valid UTF-8.
const (
	ASCII       Encoding = "ascii"
	UTF8        Encoding = "utf-8"
	UTF8BOM     Encoding = "utf-8 with bom"
	UTF16       Encoding = "utf-16"
	Windows1252 Encoding = "windows-1252"
)

// DirectiveCounts summarizes all groups of a file, for statistics on how sites use robots.txt.
// Its lists of names are lower-case, sorted and free of duplicates.
type DirectiveCounts struct {
	Encoding Encoding
	// Empty is true if the file contains only whitespace.
	Empty bool
	// HTML is true if the file is an HTML page.
	HTML bool
	// Directives are the known directive names in use, after repair: "disallow", "crawl-delay".
	Directives []string
	// Misspellings are the names that had to be repaired, as written: "disalow", "user agent".
	Misspellings []string
	// Unknown are the names that have the syntax of a directive but are not supported: "content-signal".
	Unknown []string
	// ACAP is true if the file uses directive names of the Automated Content Access Protocol.
	ACAP bool
	// Delays are the distinct Crawl-delay values, in ascending order.
	Delays []time.Duration
}

// CountDirectives summarizes the robots.txt in body.
func CountDirectives(body []byte) DirectiveCounts {
	counts := DirectiveCounts{Encoding: detectEncoding(body), HTML: isHTML(body)}
	counts.Empty = len(bytes.TrimSpace(bytes.TrimPrefix(body, []byte(utf8BOM)))) == 0
	knownNames := map[string]bool{}
	misspelledNames := map[string]bool{}
	unknownNames := map[string]bool{}
	for _, current := range parseWithRepairs(body).directives {
		rawName := strings.ToLower(current.rawName)
		if current.name == "" {
			if !counts.HTML && current.hasDirectiveSyntax() {
				unknownNames[rawName] = true
			}
			continue
		}
		knownNames[strings.ToLower(string(current.name))] = true
		if current.repairs.contains(repairMisspelling) {
			misspelledNames[formatExcerpt(rawName)] = true
		}
		counts.ACAP = counts.ACAP || current.repairs.contains(repairACAPName)
		if delay, ok := current.parseDelay(); ok && current.name == crawlDelay {
			counts.Delays = append(counts.Delays, delay)
		}
	}
	counts.Directives = slices.Sorted(maps.Keys(knownNames))
	counts.Misspellings = slices.Sorted(maps.Keys(misspelledNames))
	counts.Unknown = slices.Sorted(maps.Keys(unknownNames))
	slices.Sort(counts.Delays)
	counts.Delays = slices.Compact(counts.Delays)
	return counts
}

// hasDirectiveSyntax distinguishes a line such as "Content-signal: search=yes" from free text and from a bare URL.
func (d directive) hasDirectiveSyntax() bool {
	const maxNameLength = 40
	return d.rawName != "" && len(d.rawName) <= maxNameLength &&
		getProductToken(d.rawName) == d.rawName && !isAbsoluteURL(d.text)
}

func detectEncoding(body []byte) Encoding {
	switch {
	case hasUTF16BOM(body):
		return UTF16
	case bytes.HasPrefix(body, []byte(utf8BOM)):
		return UTF8BOM
	}
	text := dropTruncatedLine(string(limitBody(body)), len(body))
	switch {
	case !utf8.ValidString(text):
		return Windows1252
	case utf8.RuneCountInString(text) < len(text):
		return UTF8
	}
	return ASCII
}

var htmlStartPattern = regexp.MustCompile(
	`(?is)^\x{FEFF}?\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype|html|head|body|title|meta|script|h1)[\s>]`)

func isHTML(body []byte) bool {
	const sniffLength = 2048
	return htmlStartPattern.Match(body[:min(len(body), sniffLength)])
}
