package resolve

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
	"harvest/internal/store"
)

// updateEdges stores the difference between the previous and the current edges of each node.
func updateEdges(ctx context.Context, batch *batch) error {
	var deletedEdges, addedEdges []model.Edge
	for _, update := range batch.updates {
		if !update.hasNewInputs {
			continue
		}
		previousEdges := listEdges(&update.previous)
		currentEdges := listEdges(update.node)
		deletedEdges = appendDifference(deletedEdges, previousEdges, currentEdges)
		addedEdges = appendDifference(addedEdges, currentEdges, previousEdges)
		if update.previous.ID == 0 {
			batch.graph.addNewNodeEdges(update.node.URL, currentEdges)
		}
	}
	return batch.tx.UpdateEdges(ctx, deletedEdges, addedEdges)
}

// listEdges returns the edges that the sources of node give it, sorted and without duplicates.
func listEdges(node *model.Node) []model.Edge {
	var edges []model.Edge
	addEdges := func(kind model.EdgeKind, targets ...string) {
		for _, target := range targets {
			if target != "" && target != node.URL && len(target) <= store.MaxKeyLength {
				edges = append(edges, model.Edge{SourceNodeID: node.ID, Kind: kind, Target: target})
			}
		}
	}
	addEdges(model.EdgeContent, getContentKey(node))
	addEdges(model.EdgeVariant, getVariantKey(node))
	for _, source := range node.Inputs.Sources {
		addEdges(model.EdgeRedirect, source.Summary.RedirectURL)
		addEdges(model.EdgeCanonical, source.Summary.CanonicalURL)
		addEdges(model.EdgeFrame, source.Summary.Frames...)
		for _, relation := range source.Summary.Relations {
			addEdges(model.EdgeKind(relation.Kind), relation.URL)
		}
		for i, hint := range source.Summary.ParentHints {
			if hint.Level == 0 || source.Summary.ParentHints[max(0, i-1)].URL == "" {
				addEdges(model.EdgeParentHint, hint.URL)
			}
		}
		if source.IsRecord {
			addEdges(model.EdgeRecordIdentifier, source.Summary.Identifiers...)
		} else {
			addEdges(model.EdgePageIdentifier, source.Summary.Identifiers...)
		}
	}
	slices.SortFunc(edges, compareEdges)
	return slices.Compact(edges)
}

func compareEdges(left, right model.Edge) int {
	return cmp.Or(cmp.Compare(left.Target, right.Target), cmp.Compare(left.Kind, right.Kind))
}

// appendDifference appends to result those of edges that are not in excludedEdges, which is sorted.
func appendDifference(result, edges, excludedEdges []model.Edge) []model.Edge {
	for _, edge := range edges {
		if _, isExcluded := slices.BinarySearchFunc(excludedEdges, edge, compareEdges); !isExcluded {
			result = append(result, edge)
		}
	}
	return result
}

// getContentKey returns a key that is equal for the pages of one site that have the same content.
// It is empty if node has no page with text. The keys are stored as edge targets, so their format must not change.
func getContentKey(node *model.Node) string {
	page := node.GetPage()
	if page == nil || page.Summary.Fingerprint == 0 {
		return ""
	}
	return "=" + strconv.FormatUint(uint64(page.Summary.Fingerprint)^xxhash.Sum64String(node.Inputs.Site), 36)
}
