package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/metadata"
)

// chooseParents sets the parent, the frameset and the landing page of each node.
func chooseParents(ctx context.Context, batch *batch) error {
	if err := batch.graph.loadNodes(ctx, listParentURLs(batch.updates)); err != nil {
		return err
	}
	var err error
	batch.graph.takedowns, err = batch.tx.GetTakedowns(ctx)
	if err != nil {
		return err
	}
	rules := listParentRules()
	// Files come last, because a file may take the parent of its landing page.
	for _, isFile := range []bool{false, true} {
		for _, update := range batch.updates {
			if update.node.IsFile() != isFile {
				continue
			}
			if err := updateParent(ctx, batch.graph, update, rules); err != nil {
				return err
			}
		}
	}
	return nil
}

func listParentURLs(updates []*nodeUpdate) []string {
	var urls []string
	for _, update := range updates {
		for _, source := range update.mergedSources {
			for _, relation := range source.Summary.Relations {
				if relation.Kind == metadata.IsPartOf {
					urls = append(urls, relation.URL)
				}
			}
			if hints := source.Summary.ParentHints; len(hints) > 0 {
				urls = append(urls, hints[0].URL)
			}
		}
	}
	return urls
}

func updateParent(ctx context.Context, graph *graph, update *nodeUpdate, rules []parentRule) error {
	node := update.node
	node.Parent = model.Parent{}
	node.OtherParents = nil
	node.FramesetURL = ""
	if len(update.mergedSources) == 0 {
		return nil
	}
	frameset, err := findReferringNode(ctx, graph, update, model.EdgeFrame)
	if err != nil {
		return err
	}
	if frameset != nil {
		node.FramesetURL = frameset.URL
	}
	if node.IsFile() {
		update.landingPage, err = findReferringNode(ctx, graph, update, model.EdgeHasFormat)
		if err != nil {
			return err
		}
	}
	parents, err := applyParentRules(ctx, graph, update, rules)
	if len(parents) > 0 {
		node.Parent = parents[0]
	}
	if len(parents) > 1 && update.mergedSources[0].Role == model.RoleDocument {
		node.OtherParents = parents[1:]
	}
	return err
}

// applyParentRules returns the parents of the highest provenance that rules find. Within a provenance, the first wins.
func applyParentRules(
	ctx context.Context, graph *graph, update *nodeUpdate, rules []parentRule,
) (bestParents []model.Parent, err error) {
	bestProvenance := model.ProvenanceNone
	for _, rule := range rules {
		if !rule.provenance.Overrides(bestProvenance) {
			continue
		}
		parents, err := rule.findParents(ctx, graph, update)
		if err != nil {
			return nil, err
		}
		if len(parents) > 0 {
			bestParents = parents
			bestProvenance = rule.provenance
		}
	}
	return bestParents, nil
}

// findReferringNode returns the node with the smallest URL that has an edge of the given kind to one of
// update.allURLs, or nil. It must be of the same site, so that no site can claim the pages of another.
func findReferringNode(
	ctx context.Context, graph *graph, update *nodeUpdate, kind model.EdgeKind,
) (*model.Node, error) {
	urls, err := graph.listReferringURLs(ctx, kind, update.allURLs...)
	if err != nil {
		return nil, err
	}
	slices.Sort(urls)
	for _, url := range urls {
		candidate, err := graph.getNode(ctx, url)
		if err != nil {
			return nil, err
		}
		source := candidate.GetPrimarySource()
		if source == nil || kind == model.EdgeHasFormat && (candidate.IsFile() || source.Role == model.RoleListing) {
			continue // neither a file nor a listing is a landing page
		}
		if candidate.Inputs.Site == update.node.Inputs.Site && url != update.node.URL {
			return candidate, nil
		}
	}
	return nil, nil
}
