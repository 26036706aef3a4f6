package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// markDependentsDirty marks the URLs dirty whose derivation read a node that has changed. If a rule follows a chain
// of nodes, the marks extend as far as the rule could, whatever the state of the nodes in between.
func markDependentsDirty(ctx context.Context, batch *batch) error {
	dirtyURLs := newDirtyURLSet(batch.urls)
	var retargetedURLs []string
	for _, update := range batch.updates {
		addDirectDependents(dirtyURLs, update)
		if update.hasNewSameAs() {
			retargetedURLs = append(retargetedURLs, update.node.URL)
		}
		if update.hasNewSameAs() && urlutil.GetRequestURI(update.node.URL) == "/" { // the home page has moved
			retargetedURLs = append(retargetedURLs, update.node.SameAs, update.previous.SameAs)
		}
	}
	if err := addAliasDependents(ctx, batch, dirtyURLs); err != nil {
		return err
	}
	if err := addDescendants(ctx, batch, dirtyURLs); err != nil {
		return err
	}
	if err := batch.tx.MarkPartsDirty(ctx, retargetedURLs); err != nil {
		return err
	}
	return batch.tx.MarkDirty(ctx, dirtyURLs.urls)
}

// A dirtyURLSet collects distinct URLs in insertion order.
type dirtyURLSet struct {
	urls     []string
	seenURLs map[string]bool
}

// newDirtyURLSet returns an empty set that ignores resolvedURLs, which are up to date.
func newDirtyURLSet(resolvedURLs []string) *dirtyURLSet {
	set := &dirtyURLSet{seenURLs: make(map[string]bool, len(resolvedURLs))}
	for _, url := range resolvedURLs {
		set.seenURLs[url] = true
	}
	return set
}

func (s *dirtyURLSet) addURLs(urls ...string) {
	for _, url := range urls {
		if url != "" && !s.seenURLs[url] {
			s.seenURLs[url] = true
			s.urls = append(s.urls, url)
		}
	}
}

// addReachableURLs adds startURLs and the URLs within maxDepth steps of them, by breadth-first search.
func (s *dirtyURLSet) addReachableURLs(
	ctx context.Context, startURLs []string, maxDepth int,
	listNeighbors func(context.Context, []string) ([]string, error),
) error {
	visitedURLs := map[string]bool{}
	candidateURLs := startURLs
	for depth := 0; ; depth++ {
		var levelURLs []string
		for _, url := range candidateURLs {
			if !visitedURLs[url] {
				visitedURLs[url] = true
				levelURLs = append(levelURLs, url)
			}
		}
		s.addURLs(levelURLs...)
		if len(levelURLs) == 0 || depth == maxDepth {
			return nil
		}
		var err error
		candidateURLs, err = listNeighbors(ctx, levelURLs)
		if err != nil {
			return err
		}
	}
}

func addDirectDependents(dirtyURLs *dirtyURLSet, update *nodeUpdate) {
	// The records of an alias, and the edges to it, count for its target.
	dirtyURLs.addURLs(update.node.SameAs, update.previous.SameAs)
	if update.hasNewInputs || update.hasNewSameAs() || update.hasNewParent() {
		addEdgeTargets(dirtyURLs, &update.previous)
		addEdgeTargets(dirtyURLs, update.node)
	}
}

// addEdgeTargets adds the frames, parts and full texts that node names.
func addEdgeTargets(dirtyURLs *dirtyURLSet, node *model.Node) {
	for _, source := range node.Inputs.Sources {
		dirtyURLs.addURLs(source.Summary.Frames...)
		for _, relation := range source.Summary.Relations {
			if kind := model.EdgeKind(relation.Kind); kind == model.EdgeHasPart || kind == model.EdgeHasFormat {
				dirtyURLs.addURLs(relation.URL)
			}
		}
	}
}

// addAliasDependents adds the nodes whose chain of aliases may pass through a changed node.
func addAliasDependents(ctx context.Context, batch *batch, dirtyURLs *dirtyURLSet) error {
	var startURLs []string
	for _, update := range batch.updates {
		if !update.hasNewInputs && !update.hasNewSameAs() {
			continue
		}
		previousMatches, err := batch.graph.listMatchingURLs(ctx, &update.previous)
		if err != nil {
			return err
		}
		startURLs = append(startURLs, update.node.URL)
		startURLs = append(startURLs, previousMatches...)
		for _, node := range []*model.Node{update.node, &update.previous} {
			if page := node.GetPage(); page != nil && page.Summary.CanonicalURL != "" &&
				node.SameAs == page.Summary.CanonicalURL {
				startURLs = append(startURLs, node.SameAs) // it may represent the duplicates because of this node
			}
		}
	}
	return dirtyURLs.addReachableURLs(ctx, startURLs, maxAliasHops, batch.graph.listPossibleAliases)
}

// listPossibleAliases returns the nodes for which findAliasTarget may return one of urls.
func (g *graph) listPossibleAliases(ctx context.Context, urls []string) ([]string, error) {
	nodes, err := g.listNodes(ctx, urls)
	if err != nil {
		return nil, err
	}
	edgeTargets := slices.Clone(urls)
	for _, node := range nodes {
		edgeTargets = append(edgeTargets, getContentKey(node), getVariantKey(node))
	}
	if err := g.loadEdges(ctx, edgeTargets); err != nil {
		return nil, err
	}
	var aliasURLs []string
	for _, node := range nodes {
		for _, kind := range []model.EdgeKind{model.EdgeRedirect, model.EdgeCanonical} {
			referringURLs, err := g.listReferringURLs(ctx, kind, node.URL)
			if err != nil {
				return nil, err
			}
			aliasURLs = append(aliasURLs, referringURLs...)
		}
		matchingURLs, err := g.listMatchingURLs(ctx, node)
		if err != nil {
			return nil, err
		}
		aliasURLs = append(aliasURLs, matchingURLs...)
	}
	return aliasURLs, nil
}

// listMatchingURLs returns the duplicates that the page of node represents or would represent,
// and the records that share an identifier with it.
func (g *graph) listMatchingURLs(ctx context.Context, node *model.Node) ([]string, error) {
	page := node.GetPage()
	if page == nil {
		return nil, nil
	}
	recordURLs, err := g.listReferringURLs(ctx, model.EdgeRecordIdentifier, page.Summary.Identifiers...)
	if err != nil {
		return nil, err
	}
	representedURLs, err := g.listRepresentedURLs(ctx, node)
	return append(representedURLs, recordURLs...), err
}

// addDescendants adds the nodes below one that has moved in a hierarchy, or whose inheritable values have changed.
func addDescendants(ctx context.Context, batch *batch, dirtyURLs *dirtyURLSet) error {
	var startURLs []string
	for _, update := range batch.updates {
		node := update.node
		previous := &update.previous
		hasMoved := node.Parent.Key != previous.Parent.Key || node.Parent.IsInferred != previous.Parent.IsInferred ||
			node.FramesetURL != previous.FramesetURL
		if hasMoved || getInheritableState(node) != getInheritableState(previous) {
			startURLs = append(startURLs, node.URL)
		}
	}
	return dirtyURLs.addReachableURLs(ctx, startURLs, maxAncestorSteps, batch.tx.ListChildURLs)
}

// An inheritableState is what the compositions of a node's descendants contain of it.
type inheritableState struct {
	sourceID int64
	hashes   model.InheritableHashes
}

func getInheritableState(node *model.Node) inheritableState {
	source := node.GetPrimarySource()
	if source == nil {
		return inheritableState{}
	}
	return inheritableState{sourceID: source.Revision.SourceID, hashes: source.Summary.InheritableHashes}
}
