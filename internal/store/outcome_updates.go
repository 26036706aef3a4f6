package store

import (
	"context"
	"time"

	"harvest/internal/model"
)

// An OutcomeUpdate is what a pass decided about one frontier entry.
type OutcomeUpdate struct {
	URLID int64
	Pass  int64
	// Outcome is empty for a URL that the pass skips, and that keeps its last outcome.
	Outcome     model.Outcome
	Reason      model.Reason
	RedirectURL string
	// IsDeferred sets the URL aside, with its position in the queue, until [Tx.RequeueDeferredURLs].
	IsDeferred      bool
	HasNoNewContent bool
	// RaisePriority gives the URL PriorityCollection from now on.
	RaisePriority bool
	// Depth is the depth at which the URL was checked, where the seed limits it.
	// The URL stays due if a shorter path to it has been found since.
	Depth int
	// IsStaged is true where a change is staged for the URL too. Otherwise any earlier staged change is discarded.
	IsStaged bool
}

// outcomeGroup holds the fields that the URLs of one UPDATE statement share.
type outcomeGroup struct {
	pass                           int64
	outcome                        model.Outcome
	reason, redirectURL            string
	isDeferred, isStaged           bool
	hasNoNewContent, raisePriority bool
	depth                          int
}

// UpdateOutcomes stores the updates of run. Equal updates share one statement, and of two for one URL the last counts.
func (t *Tx) UpdateOutcomes(ctx context.Context, run int64, updates []OutcomeUpdate) error {
	idsByGroup := map[outcomeGroup][]int64{}
	isUpdated := make(map[int64]bool, len(updates))
	for i := len(updates) - 1; i >= 0; i-- {
		update := &updates[i]
		if isUpdated[update.URLID] {
			continue
		}
		isUpdated[update.URLID] = true
		group := outcomeGroup{
			pass: update.Pass, outcome: update.Outcome, depth: update.Depth,
			reason: encodeReason(update.Reason), redirectURL: update.RedirectURL,
			isDeferred: update.IsDeferred, isStaged: update.IsStaged,
			hasNoNewContent: update.HasNoNewContent, raisePriority: update.RaisePriority,
		}
		idsByGroup[group] = append(idsByGroup[group], update.URLID)
	}
	hasStagedChanges, err := queryValue[bool](ctx, t, `SELECT EXISTS (SELECT 1 FROM staged_changes)`)
	if err != nil {
		return err
	}
	for group, ids := range idsByGroup {
		if err := t.updateOutcomeGroup(ctx, run, group, ids); err != nil {
			return err
		}
		if !hasStagedChanges || group.isStaged || group.isDeferred {
			continue
		}
		if err := t.exec(ctx, `DELETE FROM staged_changes WHERE url_id = ANY($1)`, ids); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) updateOutcomeGroup(ctx context.Context, run int64, group outcomeGroup, ids []int64) error {
	if group.isDeferred {
		return t.exec(ctx, `UPDATE urls SET is_deferred = TRUE WHERE id = ANY($1)`, ids)
	}
	if group.outcome == "" {
		return t.exec(ctx, `UPDATE urls SET pass = $2 WHERE id = ANY($1)`, ids, group.pass)
	}
	return t.exec(ctx, `
		UPDATE urls SET pass = CASE WHEN depth < $2 THEN 0 ELSE CAST($3 AS BIGINT) END, checked_pass = $3,
			outcome = $4, reason = $5, redirect_url = $6, has_no_new_content = $7, checked_at = $8,
			priority = CASE WHEN $9 THEN least(priority, 1) ELSE priority END, checked_run = $10
		WHERE id = ANY($1)`,
		ids, group.depth, group.pass, string(group.outcome), group.reason, group.redirectURL,
		group.hasNoNewContent, time.Now().Unix(), group.raisePriority, run)
}

// OverrideOutcomes replaces the outcome that a pass gave to urls. Their staged changes are not affected.
func (t *Tx) OverrideOutcomes(ctx context.Context, urls []string, outcome model.Outcome, reason model.Reason) error {
	return t.exec(ctx, `UPDATE urls SET outcome = $2, reason = $3 WHERE url = ANY($1)`,
		urls, string(outcome), encodeReason(reason))
}
