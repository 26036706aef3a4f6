package removal

import "harvest/internal/model"

const (
	// minClusterSimilarity is the share of word pairs that two responses with one title must have in common
	// to count as the same page. It tolerates a variable token in a text of about ten words.
	minClusterSimilarity = 0.6
	// maxClustersPerTitle bounds the comparisons for one change, on sites whose pages all have one title.
	maxClustersPerTitle = 200
)

// A signatureGroup counts the stored items that now lead to the same content.
type signatureGroup struct {
	// minHash is that of the group's first member.
	minHash model.MinHash
	// itemCount counts the distinct stored items, and errorPageItemCount those that an error page can explain.
	itemCount, errorPageItemCount int
	// previousSignatures and fingerprints are those of the group's minor edits.
	previousSignatures, fingerprints map[int64]bool
}

func (g *signatureGroup) countItems() int {
	if g == nil {
		return 0
	}
	return g.itemCount
}

func (g *signatureGroup) countErrorPageItems() int {
	if g == nil {
		return 0
	}
	return g.errorPageItemCount
}

func (g *signatureGroup) addChange(change model.StagedChange) {
	if change.Action.IsAddition() || change.IsDuplicate {
		return
	}
	if change.Evidence.PreviousSignature != 0 && !g.addMinorEdit(change.Evidence) {
		return
	}
	g.itemCount++
	if canBeErrorPage(change.Action) {
		g.errorPageItemCount++
	}
}

// addMinorEdit reports whether the page has converged with the group. Pages that differed only in numbers
// before the edit, and still do, have not: a changed footer gives them all one signature.
func (g *signatureGroup) addMinorEdit(evidence model.ChangeEvidence) bool {
	if g.fingerprints == nil {
		g.previousSignatures = map[int64]bool{}
		g.fingerprints = map[int64]bool{}
	}
	hasConverged := !g.previousSignatures[evidence.PreviousSignature] ||
		evidence.Fingerprint != 0 && g.fingerprints[evidence.Fingerprint]
	g.previousSignatures[evidence.PreviousSignature] = true
	g.fingerprints[evidence.Fingerprint] = true
	return hasConverged
}

// groupBySignature returns the group of each change: that of an equal signature, or else that of a similar text
// with an equal title.
func groupBySignature(changes []model.StagedChange) []*signatureGroup {
	groups := make([]*signatureGroup, len(changes))
	bySignature := map[int64]*signatureGroup{}
	byTitle := map[int64][]*signatureGroup{}
	// Added pages come last, so that they join groups without using up maxClustersPerTitle.
	for _, isAdded := range []bool{false, true} {
		for i, change := range changes {
			evidence := change.Evidence
			if evidence.Signature == 0 || change.Action.IsAddition() != isAdded {
				continue
			}
			group := bySignature[evidence.Signature]
			if group == nil {
				group = findSimilarGroup(byTitle[evidence.TitleHash], evidence.MinHash)
			}
			if group == nil {
				group = &signatureGroup{minHash: evidence.MinHash}
				if !isAdded && evidence.MinHash != "" && len(byTitle[evidence.TitleHash]) < maxClustersPerTitle {
					byTitle[evidence.TitleHash] = append(byTitle[evidence.TitleHash], group)
				}
			}
			group.addChange(change)
			bySignature[evidence.Signature] = group
			groups[i] = group
		}
	}
	return groups
}

func findSimilarGroup(candidates []*signatureGroup, minHash model.MinHash) *signatureGroup {
	for _, group := range candidates {
		if group.minHash.EstimateSimilarity(minHash) >= minClusterSimilarity {
			return group
		}
	}
	return nil
}
