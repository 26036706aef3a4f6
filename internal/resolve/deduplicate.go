package resolve

import (
	"cmp"
	"context"
	"slices"

	"harvest/internal/model"
)

// maxAliasHops limits the length of a chain of redirects, duplicates and canonical URLs.
const maxAliasHops = 24

// deduplicateNodes sets SameAs. It reads only the inputs of nodes, so the order of the nodes does not matter.
func deduplicateNodes(ctx context.Context, batch *batch) error {
	if err := prefetchAliasTargets(ctx, batch); err != nil {
		return err
	}
	for _, update := range batch.updates {
		finalURL, err := followChain(ctx, update.node.URL, batch.graph.findAliasTarget)
		if err != nil {
			return err
		}
		update.node.SameAs = ""
		if finalURL != update.node.URL {
			update.node.SameAs = finalURL
		}
	}
	return nil
}

func prefetchAliasTargets(ctx context.Context, batch *batch) error {
	var edgeTargets, nodeURLs []string
	for _, update := range batch.updates {
		edgeTargets = append(edgeTargets, update.node.URL, getContentKey(update.node), getContentKey(&update.previous))
		edgeTargets = append(edgeTargets, getVariantKey(update.node), getVariantKey(&update.previous))
		for _, source := range update.node.Inputs.Sources {
			edgeTargets = append(edgeTargets, source.Summary.Identifiers...)
			nodeURLs = append(nodeURLs, source.Summary.RedirectURL, source.Summary.CanonicalURL)
		}
	}
	if err := batch.graph.loadEdges(ctx, edgeTargets); err != nil {
		return err
	}
	return batch.graph.loadNodes(ctx, nodeURLs)
}

// followChain applies getNextURL from startURL until it returns "", and returns the last URL. For a chain that enters
// a cycle it returns the cycle's first URL, and for a chain that reaches maxAliasHops it returns startURL.
func followChain(
	ctx context.Context, startURL string, getNextURL func(context.Context, string) (string, error),
) (string, error) {
	chain := []string{startURL}
	for len(chain) <= maxAliasHops {
		lastURL := chain[len(chain)-1]
		nextURL, err := getNextURL(ctx, lastURL)
		if err != nil || nextURL == "" {
			return lastURL, err
		}
		if slices.Contains(chain, nextURL) {
			return nextURL, nil
		}
		chain = append(chain, nextURL)
	}
	return startURL, nil
}

// findAliasTarget returns the URL that url is a direct alias of, or "".
func (g *graph) findAliasTarget(ctx context.Context, url string) (string, error) {
	node, err := g.getNode(ctx, url)
	if err != nil {
		return "", err
	}
	switch {
	case node.GetPage() != nil:
		representativeURL, err := g.resolveDuplicate(ctx, node)
		if err != nil || representativeURL != url {
			return representativeURL, err
		}
		return g.findCanonicalURL(ctx, node)
	case len(node.ListRecords()) > 0:
		return g.findDescribedPageURL(ctx, node)
	default:
		return node.GetRedirectURL(), nil
	}
}

// resolveDuplicate returns the URL that represents the exact duplicates of node, which may be node.URL.
// It is the shortest, unless that names another of them as canonical.
func (g *graph) resolveDuplicate(ctx context.Context, node *model.Node) (string, error) {
	representativeURL, err := g.getRepresentativeURL(ctx, model.EdgeContent, getContentKey(node))
	if err != nil || representativeURL == "" {
		return node.URL, err
	}
	shortest, err := g.getNode(ctx, representativeURL)
	if err != nil || shortest.GetPage() == nil || shortest.GetPage().Summary.CanonicalURL == "" {
		return representativeURL, err
	}
	canonical, err := g.getNode(ctx, shortest.GetPage().Summary.CanonicalURL)
	if err == nil && getContentKey(canonical) == getContentKey(node) {
		return canonical.URL, nil
	}
	return representativeURL, err
}

// getRepresentativeURL returns the shortest URL of the pages with an edge of kind to key, or "" if there are none.
func (g *graph) getRepresentativeURL(ctx context.Context, kind model.EdgeKind, key string) (string, error) {
	if representativeURL, ok := g.representativeURLs[key]; ok {
		return representativeURL, nil
	}
	duplicateURLs, err := g.listReferringURLs(ctx, kind, key)
	if err != nil {
		return "", err
	}
	var representativeURL string
	if len(duplicateURLs) > 0 {
		representativeURL = slices.MinFunc(duplicateURLs, compareShortestFirst)
	}
	g.representativeURLs[key] = representativeURL
	return representativeURL, nil
}

func compareShortestFirst(left, right string) int {
	return cmp.Or(cmp.Compare(len(left), len(right)), cmp.Compare(left, right))
}

// followRedirects returns the node at the end of the redirect chain that starts at url.
func (g *graph) followRedirects(ctx context.Context, url string) (*model.Node, error) {
	finalURL, err := followChain(ctx, url, g.getRedirectURL)
	if err != nil {
		return nil, err
	}
	return g.getNode(ctx, finalURL)
}

func (g *graph) getRedirectURL(ctx context.Context, url string) (string, error) {
	node, err := g.getNode(ctx, url)
	if err != nil {
		return "", err
	}
	return node.GetRedirectURL(), nil
}

// findDescribedPageURL returns the harvested page that the records of node describe: the target of node's redirects,
// or else a page with the same DOI or handle. It returns "" if there is none.
func (g *graph) findDescribedPageURL(ctx context.Context, node *model.Node) (string, error) {
	target, err := g.followRedirects(ctx, node.URL)
	if err != nil {
		return "", err
	}
	mayDescribeTarget := func(record model.NodeSource) bool { return mayDescribePage(&record, target) }
	if target.GetPage() != nil && slices.ContainsFunc(node.ListRecords(), mayDescribeTarget) {
		return target.URL, nil
	}
	var pageURLs []string
	for _, record := range node.ListRecords() {
		urls, err := g.listReferringURLs(ctx, model.EdgePageIdentifier, record.Summary.Identifiers...)
		if err != nil {
			return "", err
		}
		pageURLs = append(pageURLs, urls...)
	}
	return g.chooseDescribedPageURL(ctx, pageURLs)
}

// chooseDescribedPageURL returns the shortest of pageURLs, or "" if there are none.
// It prefers a page to a file, because a landing page and its full text often share a DOI.
func (g *graph) chooseDescribedPageURL(ctx context.Context, pageURLs []string) (string, error) {
	if len(pageURLs) == 0 {
		return "", nil
	}
	slices.SortFunc(pageURLs, compareShortestFirst)
	nodes, err := g.listNodes(ctx, pageURLs)
	if err != nil {
		return "", err
	}
	for _, node := range nodes {
		if !node.IsFile() {
			return node.URL, nil
		}
	}
	return pageURLs[0], nil
}
