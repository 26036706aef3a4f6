package resolve

import (
	"context"
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/metadata"
)

// A parentRule is one way to find the collections that contain a node.
type parentRule struct {
	provenance model.Provenance
	// findParents returns none if the rule does not apply. The node is grouped under the first, and listed in all.
	// If it reads another node, markDependentsDirty must mark this node when that one changes.
	findParents func(context.Context, *graph, *nodeUpdate) ([]model.Parent, error)
}

// listParentRules returns the rules. Provenance decides between them, and their order breaks ties.
func listParentRules() []parentRule {
	return []parentRule{
		{model.ProvenanceStated, findParentsByIsPartOfURL},
		{model.ProvenanceStated, findParentsByIsPartOfLabel},
		{model.ProvenanceStated, findParentsByHasPart},
		{model.ProvenanceStated, findParentsByLandingPage},
		{model.ProvenanceStated, findParentsByFrameset},
		{model.ProvenanceInferred, findParentsBySeed},
		{model.ProvenanceInferred, findParentsByHints},
	}
}

// The key of a collection that has a label and no URL begins with one of these prefixes.
// Collection IDs are derived from the keys, so their format must not change.
const (
	statedLabelKeyPrefix = "label:"
	seedLabelKeyPrefix   = "operator:"
)

func isLabelKey(key string) bool {
	return strings.HasPrefix(key, statedLabelKeyPrefix) || strings.HasPrefix(key, seedLabelKeyPrefix)
}

// hashLabel returns a fixed-length key that is equal for all spellings of label.
func hashLabel(label string) string {
	return model.GetCollectionID(model.NormalizeCollectionName(label))
}

// newLabelParent returns the collection that label names on the site of node.
func newLabelParent(node *model.Node, label string) model.Parent {
	return model.Parent{
		Key:   statedLabelKeyPrefix + node.Inputs.Site + " " + hashLabel(label),
		Label: truncateLabel(label),
	}
}

// truncateLabel limits a collection's name, which is stored with each member.
func truncateLabel(label string) string {
	const maxLabelLength = 500
	return truncateCharacters(label, maxLabelLength)
}

// resolveParentURL follows the redirects and duplicates of url. It returns "" for the node itself and a takedown.
func resolveParentURL(ctx context.Context, graph *graph, update *nodeUpdate, url string) (string, error) {
	if len(url) > store.MaxKeyLength || graph.takedowns.Covers(url) {
		return "", nil
	}
	parentURL, err := graph.resolveAlias(ctx, url)
	if parentURL == update.node.URL || graph.takedowns.Covers(parentURL) {
		return "", err
	}
	return parentURL, err
}

// findParentsByIsPartOfURL returns the isPartOf URLs that do not resolve to the node itself.
func findParentsByIsPartOfURL(
	ctx context.Context,
	graph *graph,
	update *nodeUpdate,
) (parents []model.Parent, err error) {
	for _, source := range update.mergedSources {
		for _, relation := range source.Summary.Relations {
			if relation.Kind != metadata.IsPartOf || relation.URL == "" || len(parents) == maxParentCount {
				continue
			}
			parentURL, err := resolveParentURL(ctx, graph, update, relation.URL)
			if err != nil {
				return nil, err
			}
			parents = appendParent(parents, model.Parent{Key: parentURL})
		}
	}
	return parents, nil
}

// findParentsByIsPartOfLabel returns the free-text isPartOf values. Such a collection is local to its site.
func findParentsByIsPartOfLabel(_ context.Context, _ *graph, update *nodeUpdate) (parents []model.Parent, err error) {
	for _, source := range update.mergedSources {
		for _, relation := range source.Summary.Relations {
			if relation.Kind == metadata.IsPartOf && relation.URL == "" && relation.Label != "" {
				parents = appendParent(parents, newLabelParent(update.node, relation.Label))
			}
		}
	}
	return parents, nil
}

// maxParentCount limits the collections that list one document.
const maxParentCount = 100

// appendParent appends parent unless it is zero or too long to store, is already in parents, or parents has maxParentCount.
func appendParent(parents []model.Parent, parent model.Parent) []model.Parent {
	hasKey := func(other model.Parent) bool { return other.Key == parent.Key }
	if parent.Key == "" || len(parent.Key) > store.MaxKeyLength || len(parents) == maxParentCount ||
		slices.ContainsFunc(parents, hasKey) {
		return parents
	}
	return append(parents, parent)
}

func findParentsByHasPart(ctx context.Context, graph *graph, update *nodeUpdate) ([]model.Parent, error) {
	parentNode, err := findReferringNode(ctx, graph, update, model.EdgeHasPart)
	if err != nil || parentNode == nil {
		return nil, err
	}
	return appendParent(nil, model.Parent{Key: parentNode.URL}), nil
}

// findParentsByLandingPage puts a file in the collections of the page that states it to be another format of itself.
func findParentsByLandingPage(_ context.Context, _ *graph, update *nodeUpdate) ([]model.Parent, error) {
	if update.landingPage == nil || update.landingPage.FindParent(update.node.URL).Key != "" {
		return nil, nil
	}
	return append(appendParent(nil, update.landingPage.Parent), update.landingPage.OtherParents...), nil
}

func findParentsByFrameset(_ context.Context, _ *graph, update *nodeUpdate) ([]model.Parent, error) {
	return appendParent(nil, model.Parent{Key: update.node.FramesetURL}), nil
}

// findParentsBySeed returns the collection= option of the seed in whose scope the node was harvested.
func findParentsBySeed(_ context.Context, _ *graph, update *nodeUpdate) ([]model.Parent, error) {
	label := update.node.Inputs.SeedCollection
	if label == "" {
		return nil, nil
	}
	return []model.Parent{{Key: seedLabelKeyPrefix + hashLabel(label), Label: label}}, nil
}
