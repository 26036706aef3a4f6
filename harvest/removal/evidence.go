package removal

import (
	"slices"
	"strings"
	"unicode"

	"harvest/internal/model"
)

const (
	// minTextSimilarity is the share of word pairs that an edited text keeps.
	minTextSimilarity = 0.5
	// maxUnrelatedSimilarity is the share of word pairs below which a text is another text.
	maxUnrelatedSimilarity = 0.25
)

// IsMinorEdit reports whether current has most of the title of stored, and most of its text.
func IsMinorEdit(stored, current *model.SourceSummary) bool {
	if !haveRelatedTitles(stored.Title, current.Title) {
		return false
	}
	haveNoText := stored.Fingerprint == 0 && current.Fingerprint == 0
	return haveNoText || stored.MinHash.EstimateSimilarity(current.MinHash) >= minTextSimilarity
}

// DescribeMinorEdit returns the evidence for a change that [IsMinorEdit]. Even such a change can be an outage,
// where the site's template makes up most of the text and an error message has replaced the content.
func DescribeMinorEdit(stored, current *model.SourceSummary, storedText, currentText string) model.ChangeEvidence {
	return model.ChangeEvidence{
		Signature:           ComputeSignature(current, currentText),
		PreviousSignature:   ComputeSignature(stored, storedText),
		Fingerprint:         current.Fingerprint,
		PreviousFingerprint: stored.Fingerprint,
	}
}

// DescribeMajorChange returns the evidence for any other change from stored to current.
func DescribeMajorChange(stored, current *model.SourceSummary, currentText string) model.ChangeEvidence {
	evidence := DescribeNewContent(current, currentText)
	evidence.PreviousFingerprint = stored.Fingerprint
	isTextUnrelated := stored.MinHash.EstimateSimilarity(current.MinHash) < maxUnrelatedSimilarity
	evidence.IsUnrelated = isTextUnrelated && !haveRelatedTitles(stored.Title, current.Title)
	return evidence
}

// DescribeNewContent returns the evidence for content that replaces nothing.
func DescribeNewContent(current *model.SourceSummary, currentText string) model.ChangeEvidence {
	return model.ChangeEvidence{
		Signature:   ComputeSignature(current, currentText),
		TitleHash:   int64(hashStableTokens(fnvOffset, current.Title)),
		MinHash:     current.MinHash,
		Fingerprint: current.Fingerprint,
	}
}

// DescribeRedirect returns the evidence for a temporary redirect from the page stored to the stored page target.
func DescribeRedirect(stored, target *model.SourceSummary, targetURL, targetText string) model.ChangeEvidence {
	if IsMinorEdit(stored, target) { // the page has moved there
		return model.ChangeEvidence{Signature: hashText(targetURL), PreviousFingerprint: stored.Fingerprint}
	}
	return DescribeMajorChange(stored, target, targetText)
}

// haveRelatedTitles reports whether over half of the words of the shorter title are in the other.
func haveRelatedTitles(storedTitle, currentTitle string) bool {
	if storedTitle == "" || storedTitle == currentTitle {
		return true
	}
	shorter, longer := splitWords(storedTitle), splitWords(currentTitle)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	sharedCount := 0
	for _, word := range shorter {
		if slices.Contains(longer, word) {
			sharedCount++
		}
	}
	return 2*sharedCount > len(shorter)
}

func splitWords(title string) []string {
	const maxWordCount = 50
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(title), isSeparator)
	return words[:min(len(words), maxWordCount)]
}
