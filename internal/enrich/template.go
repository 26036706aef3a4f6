package enrich

import (
	"slices"

	"harvest/internal/model"
)

const (
	// minTemplatePages is the smallest sample in which repetition is evidence of a template.
	minTemplatePages = 10
	// A block is part of the template if more than this share of the pages have it. The share is higher in a
	// subdirectory, which has fewer sampled pages.
	siteTemplateShare         = 0.5
	subdirectoryTemplateShare = 0.75
	// A page is nearly identical to the others if its body has fewer words of its own than either of these limits.
	minOwnWords     = 5
	minOwnWordShare = 0.2
)

// addTemplate sets the template of directory, whose sampled pages are pages. outer is the enclosing site.
func addTemplate(directory *model.DirectoryProfile, outer Site, pages []*SamplePage) {
	if len(pages) < minTemplatePages {
		return
	}
	isSubdirectory := directory.Path != ""
	share := siteTemplateShare
	if isSubdirectory {
		if !mayBeSeparateSite(directory, outer, pages) {
			return
		}
		share = subdirectoryTemplateShare
	}
	minPageCount := int(share*float64(len(pages))) + 1
	candidate := model.DirectoryProfile{BlockHashes: findFrequentHashes(pages, minPageCount, selectNonContentBlocks)}
	if len(candidate.BlockHashes) == 0 {
		return
	}
	site := Site{directories: []*model.DirectoryProfile{&candidate}}
	candidate.HasSharedBody = 2*countPages(pages, site.isNearlyIdentical) > len(pages)
	// A short block that is frequent but seldom in a run, such as a section heading, is left out.
	candidate.BlockHashes = findFrequentHashes(pages, minPageCount, site.selectSampleBlocks)
	isConfirmed := !isSubdirectory || directory.HasTitleAffix() || outer.HasTemplate() ||
		2*countPages(pages, site.hasTemplateBeforeHeading) > len(pages)
	if isConfirmed && len(candidate.BlockHashes) > 0 {
		directory.BlockHashes = candidate.BlockHashes
		directory.HasSharedBody = candidate.HasSharedBody
	}
}

// mayBeSeparateSite reports whether the pages of directory have a site name of their own, or lack both the name and
// the template of outer. Otherwise they are a section of outer, and what they share describes that section.
func mayBeSeparateSite(directory *model.DirectoryProfile, outer Site, pages []*SamplePage) bool {
	hasOuterTemplate := func(page *SamplePage) bool { return slices.Contains(outer.selectSampleBlocks(page), true) }
	return directory.HasTitleAffix() ||
		!outer.matchesTitles(pages) && 2*countPages(pages, hasOuterTemplate) < len(pages)
}

// findFrequentHashes returns the sorted hashes and pattern hashes of the blocks that at least minPageCount of pages
// have. It counts the blocks that selectBlocks selects.
func findFrequentHashes(pages []*SamplePage, minPageCount int, selectBlocks func(*SamplePage) []bool) []int64 {
	var hashes []int64
	for _, page := range pages {
		start := len(hashes)
		isSelected := selectBlocks(page)
		for i, block := range page.blocks {
			if !isSelected[i] {
				continue
			}
			hashes = append(hashes, block.hash)
			if block.patternHash != 0 && block.wordCount >= minTemplateWords {
				hashes = append(hashes, block.patternHash)
			}
		}
		slices.Sort(hashes[start:])
		hashes = hashes[:start+len(slices.Compact(hashes[start:]))]
	}
	slices.Sort(hashes)
	var frequentHashes []int64
	for i := 0; i+minPageCount <= len(hashes); i++ {
		if hashes[i] == hashes[i+minPageCount-1] && (i == 0 || hashes[i] != hashes[i-1]) {
			frequentHashes = append(frequentHashes, hashes[i])
		}
	}
	return frequentHashes
}

func selectNonContentBlocks(page *SamplePage) []bool {
	isSelected := make([]bool, len(page.blocks))
	for i := range page.blocks {
		isSelected[i] = !page.blocks[i].isContent
	}
	return isSelected
}

func (s Site) selectSampleBlocks(page *SamplePage) []bool {
	return s.selectTemplateBlocks(page.blocks, s.findRepeatedBlocks(page.blocks))
}

// isNearlyIdentical reports whether the body of page consists mostly of repeated sentences, as in the editions of one
// text or the plates of one album.
func (s Site) isNearlyIdentical(page *SamplePage) bool {
	var ownWordCount, repeatedWordCount int
	for i, isRepeated := range s.findRepeatedBlocks(page.blocks) {
		switch block := &page.blocks[i]; {
		case block.precedesHeading:
		case !isRepeated || block.isContent:
			ownWordCount += block.wordCount
		case block.wordCount >= minTemplateWords:
			repeatedWordCount += block.wordCount
		}
	}
	return ownWordCount < minOwnWords || float64(ownWordCount) < minOwnWordShare*float64(ownWordCount+repeatedWordCount)
}

func (s Site) hasTemplateBeforeHeading(page *SamplePage) bool {
	firstIndex := slices.Index(s.selectSampleBlocks(page), true)
	return firstIndex >= 0 && page.blocks[firstIndex].precedesHeading
}
