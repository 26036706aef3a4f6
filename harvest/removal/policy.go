// Package removal decides which changes to stored pages and records are applied, and which look like an outage.
// It does no I/O: connectors stage each change in the store with its evidence, and [EvaluateChanges] decides
// on all the changes of a site, or of a repository, at the end of a pass.
package removal

import "harvest/internal/model"

const (
	// massRemovalThreshold is the number of URLs that make a shared response an error page,
	// and the number of losses from which a complete pass can trip the circuit breaker.
	massRemovalThreshold = 10
	// restrictedPassCount is the number of consecutive passes after which a restricted page is removed.
	restrictedPassCount = 3
)

// A Pass describes the pass that staged the changes. Its counts leave out duplicates and added pages.
type Pass struct {
	// CheckedCount is the number of stored items that gave a definite result in this pass, changed or not.
	// A timeout, a 5xx and a bot challenge are no definite result.
	CheckedCount int
	// StoredCount is the number of stored items.
	StoredCount int
	// IsComplete is false where the pass stopped early, as under a page budget.
	IsComplete bool
	// AllowMassRemoval disables the error page rule and the circuit breaker.
	AllowMassRemoval bool
}

// EvaluateChanges returns the decision for each element of changes. The first rule that matches decides:
//
//  1. Error page: new content or a temporary redirect that 10 or more items share is rejected.
//  2. Circuit breaker: if more than half of the checked items are lost, every loss is held.
//  3. Stale evidence: a loss that an earlier pass saw is checked again, since that may have been an outage.
//  4. Restricted: 401, 403 and 451 wait until three consecutive passes have seen them.
//     A temporary redirect waits for as long as its target fails.
//  5. Everything else is applied.
//
// A page that came with an outage is rejected, or the next pass would count it as a healthy page of the site.
func EvaluateChanges(changes []model.StagedChange, pass Pass) []model.Decision {
	assessments := assessChanges(changes)
	losses := countLosses(changes, assessments)
	isBreakerOpen := !pass.AllowMassRemoval && losses.isMassRemoval(pass)

	decisions := make([]model.Decision, len(changes))
	outage := outageEvidence{
		isBreakerOpen: isBreakerOpen, isSiteReplaced: isBreakerOpen && 2*losses.unrelatedCount > losses.count,
		targetURLs: map[string]bool{}, groups: map[*signatureGroup]bool{},
	}
	// The rechecks stay a minority of the next pass, so that its other URLs show whether the site is healthy then.
	recheckQuota := max(1, pass.CheckedCount/3)
	for i, change := range changes {
		decisions[i] = decideChange(change, assessments[i], pass, isBreakerOpen)
		if decisions[i] == model.DecisionRecheck {
			recheckQuota--
			if recheckQuota < 0 {
				decisions[i] = model.DecisionWait
			}
		}
		isWithheld := decisions[i] == model.DecisionReject || decisions[i] == model.DecisionHold
		if group := assessments[i].group; isWithheld && group.countItems() > 1 {
			outage.targetURLs[change.FinalURL] = true
			outage.groups[group] = true
		}
	}
	for i, change := range changes {
		if outage.explainsAddition(change, assessments[i].group) {
			decisions[i] = model.DecisionReject
		}
	}
	return decisions
}

func decideChange(change model.StagedChange, assessed assessment, pass Pass, isBreakerOpen bool) model.Decision {
	switch {
	case !pass.AllowMassRemoval && assessed.isErrorPage:
		return model.DecisionReject
	case isBreakerOpen && assessed.isLost:
		return model.DecisionHold
	case !pass.AllowMassRemoval && assessed.isLost && !change.IsFromCurrentPass:
		return model.DecisionRecheck
	case needsMoreEvidence(change, pass):
		return model.DecisionWait
	}
	return model.DecisionApply
}

// outageEvidence is what the withheld changes show about an outage.
type outageEvidence struct {
	isBreakerOpen, isSiteReplaced bool
	// targetURLs and groups are those that several withheld changes lead to.
	targetURLs map[string]bool
	groups     map[*signatureGroup]bool
}

func (o outageEvidence) explainsAddition(change model.StagedChange, group *signatureGroup) bool {
	if change.Action == model.ActionRestore && o.isBreakerOpen {
		return true
	}
	return change.Action.IsAddition() && (o.isSiteReplaced || o.targetURLs[change.Key] || o.groups[group])
}

func needsMoreEvidence(change model.StagedChange, pass Pass) bool {
	isRestrictionNew := change.PassCount < restrictedPassCount
	if change.Action == model.ActionRestrict {
		return isRestrictionNew
	}
	if change.Action != model.ActionTemporaryRedirect || pass.AllowMassRemoval {
		return false
	}
	switch change.TargetOutcome {
	case model.OutcomeError, model.OutcomeQueued:
		return true
	case model.OutcomeBlocked: // typically a login page
		return isRestrictionNew
	}
	return false
}
