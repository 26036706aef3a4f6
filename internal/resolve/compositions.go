package resolve

import (
	"context"
	"slices"
	"strings"

	"harvest/internal/model"
)

// buildCompositions sets IsMember and rebuilds the composition of each node, except for its inherited values.
func buildCompositions(ctx context.Context, batch *batch) error {
	collectionKeys, err := batch.tx.FilterCollectionKeys(ctx, batch.listNodeURLs())
	if err != nil {
		return err
	}
	slices.Sort(collectionKeys)
	for _, update := range batch.updates {
		_, update.isCollection = slices.BinarySearch(collectionKeys, update.node.URL)
		if err := buildComposition(ctx, batch.graph, update); err != nil {
			return err
		}
	}
	return nil
}

func buildComposition(ctx context.Context, graph *graph, update *nodeUpdate) error {
	node := update.node
	ancestorKeys, err := graph.listAncestorKeys(ctx, node.URL)
	if err != nil {
		return err
	}
	isDocument := len(update.mergedSources) > 0 && update.mergedSources[0].Role == model.RoleDocument
	node.IsMember = len(ancestorKeys) > 0 && (isDocument || update.isCollection)
	if !isDocument {
		node.Composition = model.DocumentComposition{OtherPaths: update.previous.Composition.ListPaths()}
		return nil
	}
	framesetURLs, err := graph.listFramesetURLs(ctx, node.URL)
	if err != nil {
		return err
	}
	composition := model.DocumentComposition{AncestorKeys: ancestorKeys, IsCollection: update.isCollection}
	composition.IsParentInferred = node.IsMember && node.Parent.IsInferred
	if err := addOtherPaths(ctx, graph, node, &composition); err != nil {
		return err
	}
	for _, source := range update.mergedSources {
		composition.Sources = append(composition.Sources, source.Revision)
	}
	if len(framesetURLs) > 0 {
		composition.OutermostFramesetURL = framesetURLs[len(framesetURLs)-1]
	}
	if strings.HasPrefix(node.Parent.Key, seedLabelKeyPrefix) {
		composition.SeedCollection = node.Parent.Label
	}
	node.Composition = composition
	return nil
}

// addOtherPaths adds a path for each of the node's other parents. One that is above a collection without a URL
// continues the path of that collection instead.
func addOtherPaths(ctx context.Context, graph *graph, node *model.Node, composition *model.DocumentComposition) error {
	previous := node.Parent
	path := &composition.AncestorKeys
	for _, parent := range node.OtherParents {
		ancestorKeys, err := graph.listAncestorKeys(ctx, parent.Key)
		if err != nil {
			return err
		}
		if parent.Key != previous.ParentKey {
			composition.OtherPaths = append(composition.OtherPaths, nil)
			path = &composition.OtherPaths[len(composition.OtherPaths)-1]
		}
		if ownIndex := slices.Index(ancestorKeys, node.URL); ownIndex >= 0 {
			ancestorKeys = ancestorKeys[:ownIndex]
		}
		*path = slices.Concat(*path, []string{parent.Key}, ancestorKeys)
		*path = (*path)[:min(len(*path), maxNestingDepth)]
		previous = parent
	}
	return nil
}
