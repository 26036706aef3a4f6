package extract

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// A textSpan is a range of offsets in the text of a page.
type textSpan struct{ start, end int }

func (s textSpan) getLength() int { return s.end - s.start }

func (s textSpan) containsOffset(offset int) bool { return s.start <= offset && offset < s.end }

func getShare(part, whole []textSpan) float64 {
	sumLengths := func(spans []textSpan) (sum float64) {
		for _, span := range spans {
			sum += float64(span.getLength())
		}
		return sum
	}
	return sumLengths(part) / sumLengths(whole)
}

// subtractSpans returns the parts of spans, which are ordered and disjoint, outside removed. It sorts removed.
func subtractSpans(spans, removed []textSpan) []textSpan {
	if len(removed) == 0 || len(spans) == 0 {
		return spans
	}
	slices.SortFunc(removed, func(left, right textSpan) int { return cmp.Compare(left.start, right.start) })
	gaps := make([]textSpan, 0, len(removed)+1)
	offset := 0
	for _, span := range removed {
		if span.start > offset {
			gaps = append(gaps, textSpan{offset, span.start})
		}
		offset = max(offset, span.end)
	}
	return intersectSpans(spans, append(gaps, textSpan{offset, spans[len(spans)-1].end}))
}

// intersectSpans returns the ranges that are in both left and right, each of which is ordered and disjoint.
func intersectSpans(left, right []textSpan) (intersection []textSpan) {
	for len(left) > 0 && len(right) > 0 {
		if overlap := (textSpan{max(left[0].start, right[0].start), min(left[0].end, right[0].end)}); overlap.getLength() > 0 {
			intersection = append(intersection, overlap)
		}
		if left[0].end < right[0].end {
			left = left[1:]
		} else {
			right = right[1:]
		}
	}
	return intersection
}

// joinSpans returns the parts of text in spans, and the positions in that result of those linkSpans that it contains.
// A span starts with the separator that precedes its first word, if there is one.
func joinSpans(text []byte, spans []textSpan, linkSpans [][2]int) (string, [][2]int) {
	var joined strings.Builder
	if len(spans) > 0 {
		joined.Grow(spans[len(spans)-1].end - spans[0].start)
	}
	keptLinkSpans := linkSpans[:0]
	previousEnd := 0
	for _, span := range spans {
		start := span.end - len(bytes.TrimLeft(text[span.start:span.end], " \n"))
		gap := text[previousEnd:start]
		switch {
		case joined.Len() == 0:
		case bytes.IndexByte(gap, '\n') >= 0:
			joined.WriteByte('\n')
		case bytes.IndexByte(gap, ' ') >= 0:
			joined.WriteByte(' ')
		}
		shift := joined.Len() - start
		joined.Write(text[start:span.end])
		for ; len(linkSpans) > 0 && linkSpans[0][1] <= span.end; linkSpans = linkSpans[1:] {
			if link := linkSpans[0]; link[1] > start {
				keptLinkSpans = append(keptLinkSpans, [2]int{max(link[0], start) + shift, link[1] + shift})
			}
		}
		previousEnd = span.end
	}
	return joined.String(), keptLinkSpans
}
