package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
)

// assignChangeNumbers gives the next change number to each node whose composition has changed.
func assignChangeNumbers(ctx context.Context, batch *batch) error {
	lastStoredNumber, err := batch.tx.GetLastChangeNumber(ctx)
	if err != nil {
		return err
	}
	changedAt, err := batch.tx.GetNextChangeTime(ctx)
	if err != nil {
		return err
	}
	changeNumber := lastStoredNumber
	for _, update := range batch.updates {
		if !update.hasNewComposition() || update.hasOnlyNewTemplateText() {
			continue
		}
		changeNumber++
		update.node.ChangeNumber = changeNumber
		update.node.ChangedAt = changedAt
		if !update.previous.IsIndexed() {
			update.node.AddedChangeNumber = changeNumber
		}
	}
	if changeNumber == lastStoredNumber {
		return nil
	}
	return batch.tx.RecordEpoch(ctx, lastStoredNumber+1)
}

// writeNodes stores the nodes that differ from their stored state.
func writeNodes(ctx context.Context, batch *batch) error {
	var changedNodes, relistedNodes []*model.Node
	for _, update := range batch.updates {
		if update.hasChanged() {
			changedNodes = append(changedNodes, update.node)
		}
		isRemovedOrRestored := update.node.IsIndexed() != update.previous.IsIndexed() &&
			update.previous.ChangeNumber > 0
		if isRemovedOrRestored || !slices.Equal(update.node.OtherParents, update.previous.OtherParents) {
			relistedNodes = append(relistedNodes, update.node)
		}
	}
	if err := batch.tx.PutNodes(ctx, changedNodes); err != nil {
		return err
	}
	return batch.tx.PutMemberships(ctx, relistedNodes)
}

// updateSiteTotals replaces each node's previous contribution to the totals with its current one.
func updateSiteTotals(ctx context.Context, batch *batch) error {
	deltas := map[string]store.SiteTotal{}
	for _, update := range batch.updates {
		countNode(deltas, &update.previous, -1)
		countNode(deltas, update.node, 1)
	}
	return batch.tx.AddToSiteTotals(ctx, deltas)
}

// countNode adds increment to the count that node belongs to, if any.
func countNode(totals map[string]store.SiteTotal, node *model.Node, increment int) {
	total := totals[node.Inputs.Site]
	switch {
	case node.IsIndexed():
		total.Documents += increment
	case node.GetPage() != nil:
		total.Duplicates += increment
	}
	totals[node.Inputs.Site] = total
}
