package resolve

import (
	"cmp"
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
)

// A graph caches the nodes and edges that one transaction reads. It loads them on demand;
// the load methods only prefetch, to save queries.
type graph struct {
	tx    *store.Tx
	nodes map[string]*model.Node
	// edgeSources holds, by target, the sources of the edges that affect it.
	edgeSources map[string][]model.EdgeSource
	// newEdgeSources holds the same for the nodes that the batch creates. Queries do not return their edges
	// until the nodes are written.
	newEdgeSources map[string][]model.EdgeSource
	// representativeURLs caches getRepresentativeURL by content key or variant key.
	representativeURLs map[string]string
	// takedowns is loaded by chooseParents.
	takedowns store.Takedowns
}

func newGraph(tx *store.Tx) *graph {
	return &graph{
		tx:                 tx,
		nodes:              map[string]*model.Node{},
		edgeSources:        map[string][]model.EdgeSource{},
		newEdgeSources:     map[string][]model.EdgeSource{},
		representativeURLs: map[string]string{},
	}
}

// getNode returns the node of url. For a URL that is not stored, it returns a node that has only its URL.
func (g *graph) getNode(ctx context.Context, url string) (*model.Node, error) {
	if node, ok := g.nodes[url]; ok {
		return node, nil
	}
	if err := g.loadNodes(ctx, []string{url}); err != nil {
		return nil, err
	}
	return g.nodes[url], nil
}

// listNodes returns the node of each of urls, as getNode does, with at most one query.
func (g *graph) listNodes(ctx context.Context, urls []string) ([]*model.Node, error) {
	if err := g.loadNodes(ctx, urls); err != nil {
		return nil, err
	}
	nodes := make([]*model.Node, len(urls))
	for i, url := range urls {
		nodes[i] = g.nodes[url]
	}
	return nodes, nil
}

func (g *graph) loadNodes(ctx context.Context, urls []string) error {
	var uncachedURLs []string
	for _, url := range urls {
		if g.nodes[url] == nil {
			g.nodes[url] = &model.Node{URL: url}
			uncachedURLs = append(uncachedURLs, url)
		}
	}
	if len(uncachedURLs) == 0 {
		return nil
	}
	nodes, err := g.tx.ListNodes(ctx, uncachedURLs)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		g.nodes[node.URL] = node
	}
	return nil
}

// listReferringURLs returns the URLs of the nodes that have an edge of the given kind to one of targets.
func (g *graph) listReferringURLs(ctx context.Context, kind model.EdgeKind, targets ...string) ([]string, error) {
	if err := g.loadEdges(ctx, targets); err != nil {
		return nil, err
	}
	var urls []string
	for _, target := range targets {
		for _, source := range g.edgeSources[target] {
			if source.Kind == kind {
				urls = append(urls, source.URL)
			}
		}
	}
	return urls, nil
}

func (g *graph) loadEdges(ctx context.Context, targets []string) error {
	var uncachedTargets []string
	for _, target := range targets {
		if _, ok := g.edgeSources[target]; !ok {
			g.edgeSources[target] = g.newEdgeSources[target]
			uncachedTargets = append(uncachedTargets, target)
		}
	}
	if len(uncachedTargets) == 0 {
		return nil
	}
	storedSources, err := g.tx.GetEdgeSources(ctx, uncachedTargets)
	if err != nil {
		return err
	}
	for target, sources := range storedSources {
		g.edgeSources[target] = append(sources, g.newEdgeSources[target]...)
	}
	return nil
}

// addNewNodeEdges registers the edges of the node at url, which is not written yet.
func (g *graph) addNewNodeEdges(url string, edges []model.Edge) {
	for _, edge := range edges {
		source := model.EdgeSource{Kind: edge.Kind, URL: url}
		g.newEdgeSources[edge.Target] = append(g.newEdgeSources[edge.Target], source)
	}
}

// resolveAlias returns the URL that url is an alias of, or else url.
func (g *graph) resolveAlias(ctx context.Context, url string) (string, error) {
	node, err := g.getNode(ctx, url)
	if err != nil {
		return "", err
	}
	return cmp.Or(node.SameAs, url), nil
}

const (
	// maxNestingDepth limits the number of collections or framesets above a document.
	maxNestingDepth = 8
	// maxAncestorSteps limits the search for a cycle among ancestors, and so the depth that a change can affect.
	maxAncestorSteps = 2 * maxNestingDepth
)

// listAncestorKeys returns the keys of the collections above url, nearest first.
func (g *graph) listAncestorKeys(ctx context.Context, url string) ([]string, error) {
	return g.listAncestors(ctx, url, func(node *model.Node) string { return node.Parent.Key })
}

// listFramesetURLs returns the URLs of the framesets above url, nearest first.
func (g *graph) listFramesetURLs(ctx context.Context, url string) ([]string, error) {
	return g.listAncestors(ctx, url, func(node *model.Node) string { return node.FramesetURL })
}

// listAncestors follows getParent from url, which the result excludes. The root of a cycle is its smallest URL.
func (g *graph) listAncestors(ctx context.Context, url string, getParent func(*model.Node) string) ([]string, error) {
	path := []string{url}
	for len(path) <= maxAncestorSteps && !isLabelKey(path[len(path)-1]) {
		node, err := g.getNode(ctx, path[len(path)-1])
		if err != nil {
			return nil, err
		}
		parent := getParent(node)
		if parent == "" {
			break
		}
		if cycleStart := slices.Index(path, parent); cycleStart >= 0 {
			rootIndex := slices.Index(path, slices.Min(path[cycleStart:]))
			path = path[:rootIndex+1]
			break
		}
		path = append(path, parent)
	}
	return path[1:min(len(path), maxNestingDepth+1)], nil
}
