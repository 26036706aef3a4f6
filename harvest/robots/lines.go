package robots

import (
	"iter"
	"strings"
	"unicode/utf8"
)

const (
	blanks  = " \t"
	utf8BOM = "\xEF\xBB\xBF"
)

// limitBody truncates body to MaxSize+1 bytes. The extra byte shows whether a line ends exactly at the limit.
func limitBody(body []byte) []byte { return body[:min(len(body), MaxSize+1)] }

// dropTruncatedLine removes the incomplete last line of text if fileSize exceeds MaxSize.
func dropTruncatedLine(text string, fileSize int) string {
	if fileSize <= MaxSize {
		return text
	}
	return text[:strings.LastIndexAny(text, "\r\n")+1]
}

// estimateDirectiveCount returns a slice capacity. The second bound is for files that consist of empty lines.
func estimateDirectiveCount(text string) int {
	const minDirectiveBytes = 12
	return min(strings.Count(text, "\n"), len(text)/minDirectiveBytes) + 1
}

// iterateLines yields each line of text with its 1-based number. A line ends at CR, LF or CRLF.
func iterateLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lineNumber := 0
		for chunk := range strings.SplitSeq(text, "\n") {
			for line := range strings.SplitSeq(strings.TrimSuffix(chunk, "\r"), "\r") {
				lineNumber++
				if !yield(lineNumber, line) {
					return
				}
			}
		}
	}
}

func stripComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	return trimBlanks(line)
}

func trimBlanks(text string) string { return strings.Trim(text, blanks) }

func isBlank(char byte) bool { return char == ' ' || char == '\t' }

// formatExcerpt returns text as valid UTF-8 of limited length, for quoting in a verdict or warning.
func formatExcerpt(text string) string {
	const maxBytes = 200
	if len(text) > maxBytes {
		end := maxBytes
		for end > maxBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end] + "…"
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
