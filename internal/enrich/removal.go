package enrich

import (
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/metadata"
)

// minTemplateWords is the number of words from which a repeated block, or a run of shorter ones, is template text.
const minTemplateWords = 5

// HasTemplate reports whether s has any template text.
func (s Site) HasTemplate() bool {
	return slices.ContainsFunc(s.directories, func(directory *model.DirectoryProfile) bool {
		return len(directory.BlockHashes) > 0
	})
}

// FindTemplateLines returns the lines of document.Text that are template text of s, in order.
func (s Site) FindTemplateLines(document *metadata.Document) []model.LineRange {
	if !s.HasTemplate() {
		return nil
	}
	blocks := hashBlocks(document)
	isRepeated := s.findRepeatedBlocks(blocks)
	if !slices.Contains(isRepeated, true) {
		return nil
	}
	for i := range blocks {
		if isRepeated[i] {
			blocks[i].wordCount = countWords(blocks[i].text)
		}
	}
	markContent(blocks, document, func(i int) bool { return isRepeated[i] })
	var ranges []model.LineRange
	for i, isTemplate := range s.selectTemplateBlocks(blocks, isRepeated) {
		switch {
		case !isTemplate:
		case len(ranges) > 0 && ranges[len(ranges)-1].End == i:
			ranges[len(ranges)-1].End++
		default:
			ranges = append(ranges, model.LineRange{Start: i, End: i + 1})
		}
	}
	return ranges
}

// findRepeatedBlocks reports for each of blocks whether s has its hash or its pattern.
func (s Site) findRepeatedBlocks(blocks []block) []bool {
	isRepeated := make([]bool, len(blocks))
	for _, directory := range s.directories {
		for i := range blocks {
			_, hasHash := slices.BinarySearch(directory.BlockHashes, blocks[i].hash)
			if !hasHash && blocks[i].patternHash != 0 {
				_, hasHash = slices.BinarySearch(directory.BlockHashes, blocks[i].patternHash)
			}
			isRepeated[i] = isRepeated[i] || hasHash
		}
	}
	return isRepeated
}

// selectTemplateBlocks reports for each of blocks whether it is template text.
func (s Site) selectTemplateBlocks(blocks []block, isRepeated []bool) []bool {
	hasSharedBody := slices.ContainsFunc(s.directories, func(directory *model.DirectoryProfile) bool {
		return directory.HasSharedBody
	})
	isCandidate := func(i int) bool {
		return isRepeated[i] && !blocks[i].isContent && (blocks[i].precedesHeading || !hasSharedBody)
	}
	isTemplate := make([]bool, len(blocks))
	for runStart := 0; runStart < len(blocks); runStart++ {
		runEnd := runStart
		for runEnd < len(blocks) && isCandidate(runEnd) {
			runEnd++
		}
		start, end := trimRun(blocks, runStart, runEnd)
		for i := start; i < end; i++ {
			isTemplate[i] = true
		}
		runStart = runEnd
	}
	return isTemplate
}

// trimRun returns the part of blocks[start:end], a run of repeated blocks, that is template text. It excludes short
// blocks next to the content that have fewer than minTemplateWords together: they may be a subheading or a value.
func trimRun(blocks []block, start, end int) (int, int) {
	if sumWords(blocks[start:end]) < minTemplateWords {
		return start, start
	}
	isLong := func(candidate block) bool { return candidate.wordCount >= minTemplateWords }
	firstLongOffset := slices.IndexFunc(blocks[start:end], isLong)
	if firstLongOffset < 0 {
		return start, end
	}
	if start > 0 && sumWords(blocks[start:start+firstLongOffset]) < minTemplateWords {
		start += firstLongOffset
	}
	longEnd := end
	for !isLong(blocks[longEnd-1]) {
		longEnd--
	}
	if end < len(blocks) && sumWords(blocks[longEnd:end]) < minTemplateWords {
		end = longEnd
	}
	return start, end
}

func sumWords(blocks []block) int {
	wordCount := 0
	for i := range blocks {
		wordCount += blocks[i].wordCount
	}
	return wordCount
}

// ApplyEnrichment removes the template lines from document, and sets its language.
func ApplyEnrichment(document *metadata.Document, enrichment *model.Enrichment) {
	if enrichment.Language != "" {
		document.Language = enrichment.Language
	}
	// A source that was replaced since it was resolved may have other lines.
	if len(enrichment.TemplateLines) > 0 && CountLines(document.Text) == enrichment.LineCount {
		document.Text = removeLines(document.Text, enrichment.TemplateLines)
	}
}

// CountLines returns the number of blocks in text.
func CountLines(text string) int { return strings.Count(text, "\n") + 1 }

func removeLines(text string, ranges []model.LineRange) string {
	var builder strings.Builder
	builder.Grow(len(text))
	lineIndex := 0
	for line := range strings.Lines(text) {
		if len(ranges) > 0 && lineIndex >= ranges[0].End {
			ranges = ranges[1:]
		}
		if len(ranges) == 0 || lineIndex < ranges[0].Start {
			builder.WriteString(line)
		}
		lineIndex++
	}
	return strings.TrimSuffix(builder.String(), "\n")
}
