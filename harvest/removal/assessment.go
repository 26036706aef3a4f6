package removal

import "harvest/internal/model"

// An assessment is what one change means in the light of the other changes.
type assessment struct {
	// group holds the changes that lead to the same content. It is nil where the change has no signature.
	group *signatureGroup
	// isLost is true where applying the change would take the stored content out of the index.
	isLost      bool
	isErrorPage bool
}

func assessChanges(changes []model.StagedChange) []assessment {
	groups := groupBySignature(changes)
	moves := findMoves(changes)
	assessments := make([]assessment, len(changes))
	for i, change := range changes {
		group := groups[i]
		assessments[i] = assessment{
			group:       group,
			isLost:      isLost(change, group, moves),
			isErrorPage: canBeErrorPage(change.Action) && group.countErrorPageItems() >= massRemovalThreshold,
		}
	}
	return assessments
}

// canBeErrorPage reports whether an outage can cause action by serving one page at many URLs.
func canBeErrorPage(action model.ChangeAction) bool {
	switch action {
	case model.ActionReplace, model.ActionNoIndex, model.ActionTemporaryRedirect:
		return true
	}
	return action.IsAddition()
}

func isLost(change model.StagedChange, group *signatureGroup, moves moveIndex) bool {
	switch change.Action {
	case model.ActionAdd, model.ActionRestore:
		return false
	case model.ActionReplace:
		return change.Evidence.IsUnrelated || group.countItems() > 1
	case model.ActionNoIndex: // on what is still the same page, the tag is its owner's wish
		return change.Evidence.PreviousSignature == 0 || group.countItems() > 1
	case model.ActionTemporaryRedirect:
		return group.countItems() > 1 || !moves.hasMoved(change)
	}
	return !moves.hasMoved(change)
}

// A moveIndex finds the pages whose content is now indexed under another URL.
type moveIndex struct {
	redirectCountByTarget map[string]int
	addedFingerprints     map[int64]bool
}

func findMoves(changes []model.StagedChange) moveIndex {
	moves := moveIndex{redirectCountByTarget: map[string]int{}, addedFingerprints: map[int64]bool{}}
	for _, change := range changes {
		if change.Action.IsAddition() && change.Evidence.Fingerprint != 0 {
			moves.addedFingerprints[change.Evidence.Fingerprint] = true
		}
		if change.FinalURL != "" && !change.IsDuplicate {
			moves.redirectCountByTarget[change.FinalURL]++
		}
	}
	return moves
}

func (m moveIndex) hasMoved(change model.StagedChange) bool {
	if m.addedFingerprints[change.Evidence.PreviousFingerprint] {
		return true
	}
	isTargetIndexed := change.TargetOutcome == model.OutcomeIndexed || change.TargetOutcome == model.OutcomeDuplicate
	// Many pages that redirect to one page have not moved there.
	return isTargetIndexed && m.redirectCountByTarget[change.FinalURL] <= 1
}
