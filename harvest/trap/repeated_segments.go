package trap

import (
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

const (
	// maxRepetitions is how many consecutive times a sequence of path segments may occur.
	maxRepetitions = 3
	// maxSequenceLength is the number of segments in the longest sequence that is searched for.
	maxSequenceLength = 16
	// maxRepeatedNumericSegments is a higher limit for a sequence of one numeric segment, because repositories split
	// identifiers into directories, as in /00/00/00/00/12.
	maxRepeatedNumericSegments = 13
)

// findRepeatedSegments returns the sequence of segments that occurs more than maxRepetitions consecutive times
// in the path of url, or "" if there is none.
func findRepeatedSegments(url string) string {
	path, _, _ := strings.Cut(urlutil.GetRequestURI(url), "?")
	if strings.Count(path, "/") <= maxRepetitions {
		return ""
	}
	segments := strings.Split(path, "/")[1:]
	for length := 1; length*(maxRepetitions+1) <= len(segments) && length <= maxSequenceLength; length++ {
		matchCount := 0
		for i := length; i < len(segments); i++ {
			if segments[i] != segments[i-length] {
				matchCount = 0
				continue
			}
			matchCount++
			if matchCount < maxRepetitions*length {
				continue
			}
			sequence := segments[i-length+1 : i+1]
			if !repeatsOneNumber(sequence) || matchCount+length > maxRepeatedNumericSegments {
				return "/" + strings.Join(sequence, "/")
			}
		}
	}
	return ""
}

// repeatsOneNumber reports whether all segments are the same number.
func repeatsOneNumber(segments []string) bool {
	isDifferent := func(segment string) bool { return segment != segments[0] }
	return strings.Trim(segments[0], digits) == "" && !slices.ContainsFunc(segments, isDifferent)
}
