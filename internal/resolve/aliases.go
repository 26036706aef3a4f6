package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
)

// mergeAliases sets allURLs and mergedSources for each node that is a document or a set.
func mergeAliases(ctx context.Context, batch *batch) error {
	candidatesByURL, err := loadAliasCandidates(ctx, batch)
	if err != nil {
		return err
	}
	for _, update := range batch.updates {
		if update.node.GetPrimarySource() == nil {
			continue
		}
		if err := mergeNodeAliases(ctx, batch.graph, update, candidatesByURL[update.node.URL]); err != nil {
			return err
		}
	}
	return nil
}

// loadAliasCandidates returns, for each node, its stored aliases and those that the batch has derived.
// It prefetches their nodes and edges.
func loadAliasCandidates(ctx context.Context, batch *batch) (map[string][]string, error) {
	candidatesByURL, err := batch.tx.GetAliases(ctx, batch.listNodeURLs())
	if err != nil {
		return nil, err
	}
	var candidateURLs []string
	for _, update := range batch.updates {
		node := update.node
		if node.SameAs != "" {
			candidatesByURL[node.SameAs] = append(candidatesByURL[node.SameAs], node.URL)
		}
		candidateURLs = append(candidateURLs, candidatesByURL[node.URL]...)
	}
	if err := batch.graph.loadNodes(ctx, candidateURLs); err != nil {
		return nil, err
	}
	return candidatesByURL, batch.graph.loadEdges(ctx, candidateURLs)
}

func mergeNodeAliases(ctx context.Context, graph *graph, update *nodeUpdate, candidateURLs []string) error {
	node := update.node
	update.allURLs = []string{node.URL}
	update.mergedSources = slices.Clip(node.ListContentSources())
	slices.Sort(candidateURLs)
	for _, url := range slices.Compact(candidateURLs) {
		candidate, err := graph.getNode(ctx, url)
		if err != nil {
			return err
		}
		if candidate.SameAs == node.URL { // the batch may have changed a stored alias
			update.allURLs = append(update.allURLs, url)
			update.mergedSources = append(update.mergedSources, candidate.ListRecords()...)
		}
	}
	if node.GetPage() != nil && len(update.mergedSources) > 1 {
		isUnrelated := func(source model.NodeSource) bool { return source.IsRecord && !mayDescribePage(&source, node) }
		update.mergedSources = slices.DeleteFunc(slices.Clone(update.mergedSources), isUnrelated)
	}
	return nil
}
