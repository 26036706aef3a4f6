package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
)

// A batch is the state that the steps of one transaction share.
type batch struct {
	tx       *store.Tx
	graph    *graph
	profiles *profileCache
	// urls are the dequeued dirty URLs.
	urls []string
	// updates has an element for each of urls that has a source, or had one when it was last resolved.
	updates []*nodeUpdate
}

func newBatch(tx *store.Tx, urls []string) *batch {
	return &batch{tx: tx, graph: newGraph(tx), profiles: newProfileCache(tx), urls: urls}
}

func (b *batch) listNodeURLs() []string {
	urls := make([]string, len(b.updates))
	for i, update := range b.updates {
		urls[i] = update.node.URL
	}
	return urls
}

// A nodeUpdate is a node that is being resolved, with the intermediate results of the steps.
type nodeUpdate struct {
	// node is the graph's node, which the steps modify. previous is a copy of its stored state.
	node         *model.Node
	previous     model.Node
	hasNewInputs bool

	// allURLs holds the node's URL and its aliases. It is empty for a node that is neither a document nor a set.
	allURLs []string
	// mergedSources holds the node's sources, except a redirect, and the records of its aliases.
	mergedSources []model.NodeSource
	// landingPage is the page that names the node, a file, as its full text.
	landingPage  *model.Node
	isCollection bool
}

func (u *nodeUpdate) hasNewSameAs() bool { return u.node.SameAs != u.previous.SameAs }

func (u *nodeUpdate) hasNewParent() bool {
	return u.node.Parent != u.previous.Parent || !slices.Equal(u.node.OtherParents, u.previous.OtherParents)
}

func (u *nodeUpdate) hasNewComposition() bool {
	return !u.node.Composition.Equal(&u.previous.Composition)
}

func (u *nodeUpdate) hasChanged() bool {
	return u.hasNewInputs || u.hasNewSameAs() || u.hasNewParent() || u.node.IsMember != u.previous.IsMember ||
		u.node.FramesetURL != u.previous.FramesetURL || u.hasNewComposition()
}

// loadInputs fills batch.updates, and gives each node its current inputs and an ID.
func loadInputs(ctx context.Context, batch *batch) error {
	nodes, err := batch.graph.listNodes(ctx, batch.urls)
	if err != nil {
		return err
	}
	inputsByURL, err := batch.tx.GetNodeInputs(ctx, batch.urls)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		inputs := inputsByURL[node.URL]
		if len(node.Inputs.Sources) == 0 && len(inputs.Sources) == 0 {
			continue
		}
		update := &nodeUpdate{node: node, previous: *node, hasNewInputs: !inputs.Equal(&node.Inputs)}
		batch.updates = append(batch.updates, update)
		if inputs.Site == "" { // a node that has lost its sources keeps its site
			inputs.Site = node.Inputs.Site
		}
		node.Inputs = inputs
	}
	return assignNodeIDs(ctx, batch)
}

func assignNodeIDs(ctx context.Context, batch *batch) error {
	lastID, err := batch.tx.GetLastNodeID(ctx)
	if err != nil {
		return err
	}
	for _, update := range batch.updates {
		if update.node.ID == 0 {
			lastID++
			update.node.ID = lastID
		}
	}
	return nil
}
