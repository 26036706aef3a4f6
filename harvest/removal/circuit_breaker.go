package removal

import "harvest/internal/model"

// lossCounts summarizes the lost items, without duplicates.
type lossCounts struct {
	count, currentPassCount, unrelatedCount int
	// largestGroupCount is the most losses that share one signature.
	largestGroupCount int
}

func countLosses(changes []model.StagedChange, assessments []assessment) lossCounts {
	var losses lossCounts
	countByGroup := map[*signatureGroup]int{}
	for i, change := range changes {
		if !assessments[i].isLost || change.IsDuplicate {
			continue
		}
		group := assessments[i].group
		isUnrelated := change.Action == model.ActionReplace && change.Evidence.IsUnrelated
		losses.count++
		if change.IsFromCurrentPass {
			losses.currentPassCount++
		}
		if isUnrelated {
			losses.unrelatedCount++
		}
		if group != nil {
			countByGroup[group]++
			losses.largestGroupCount = max(losses.largestGroupCount, countByGroup[group])
		}
	}
	return losses
}

// isMassRemoval reports whether the losses trip the circuit breaker.
func (l lossCounts) isMassRemoval(pass Pass) bool {
	if l.count >= massRemovalThreshold && 2*l.count > pass.StoredCount {
		return true
	}
	if pass.IsComplete {
		checkedCount := pass.CheckedCount + l.count - l.currentPassCount
		isWholeSiteOnePage := l.largestGroupCount > 1 && l.largestGroupCount >= checkedCount
		return isWholeSiteOnePage || l.count >= massRemovalThreshold && 2*l.count > checkedCount
	}
	// In a partial pass any number of losses counts, or a page budget would let an outage remove a site in slices.
	return 2*l.currentPassCount >= pass.CheckedCount
}
