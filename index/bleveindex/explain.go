package bleveindex

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"harvest/index"
)

const (
	// maxScoreParts limits the explanation of one hit. The smaller parts are summed as otherPartsDescription.
	maxScoreParts         = 32
	otherPartsDescription = "other words"
)

// A scoreExplainer records the contribution of each term and boost to the scores of a few documents.
// The zero value records nothing.
type scoreExplainer struct {
	mutex        sync.Mutex
	explanations map[docNumber]*scoreExplanation
}

type scoreExplanation struct {
	parts      []index.ScorePart
	otherScore float64
}

// selectHits makes the explainer record the components of the hits of groups.
func (e *scoreExplainer) selectHits(groups []matchGroup) {
	e.explanations = map[docNumber]*scoreExplanation{}
	for _, group := range groups {
		for _, match := range group.topMatches.getSortedItems() {
			e.explanations[match.doc] = &scoreExplanation{}
		}
	}
}

// addComponent is safe for concurrent use.
func (e *scoreExplainer) addComponent(description string, scores []match) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for doc, explanation := range e.explanations {
		if i, ok := findMatch(scores, doc); ok {
			explanation.addPart(description, float64(scores[i].score))
		}
	}
}

func (e *scoreExplanation) addPart(description string, score float64) {
	if i := slices.IndexFunc(e.parts, func(part index.ScorePart) bool { return part.What == description }); i >= 0 {
		e.parts[i].Score += score
		return
	}
	e.parts = append(e.parts, index.ScorePart{What: description, Score: score})
	if len(e.parts) > maxScoreParts {
		e.sortParts()
		e.otherScore += e.parts[maxScoreParts].Score
		e.parts = e.parts[:maxScoreParts]
	}
}

func (e *scoreExplanation) sortParts() {
	slices.SortFunc(e.parts, func(left, right index.ScorePart) int {
		return cmp.Or(cmp.Compare(right.Score, left.Score), cmp.Compare(left.What, right.What))
	})
}

// explainScore returns the components of the score of doc, largest first. It is called after scoring has ended.
func (e *scoreExplainer) explainScore(doc docNumber) []index.ScorePart {
	explanation := e.explanations[doc]
	if explanation == nil {
		return nil
	}
	explanation.sortParts()
	parts := explanation.parts
	if explanation.otherScore > 0 {
		parts = append(parts, index.ScorePart{What: otherPartsDescription, Score: explanation.otherScore})
	}
	for i := range parts {
		parts[i].Score = roundScore(float32(parts[i].Score))
	}
	return parts
}

func roundScore(score float32) float64 { return math.Round(float64(score)*1e4) / 1e4 }
