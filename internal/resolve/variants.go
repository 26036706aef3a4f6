package resolve

import (
	"context"
	"strconv"

	"harvest/internal/model"
)

// getVariantKey returns a key that is equal for the pages that name the same canonical URL and have the same title
// and lead. It is empty if node names none. The keys are stored as edge targets, so their format must not change.
func getVariantKey(node *model.Node) string {
	page := node.GetPage()
	if page == nil || page.Summary.CanonicalURL == "" || page.Summary.LeadHash == 0 {
		return ""
	}
	hash := model.MixHash(uint64(page.Summary.LeadHash), page.Summary.CanonicalURL)
	return "~" + strconv.FormatUint(model.MixHash(hash, page.Summary.Title), 36)
}

// findCanonicalURL returns the page that node is a variant of: the one that it names as canonical, or else
// the one with the shortest URL among those that name the same. It returns "" if there is none.
func (g *graph) findCanonicalURL(ctx context.Context, node *model.Node) (string, error) {
	summary := node.GetPage().Summary
	if summary.CanonicalURL == "" {
		return "", nil
	}
	target, err := g.followRedirects(ctx, summary.CanonicalURL)
	if err != nil {
		return "", err
	}
	summary.CanonicalURL = target.URL
	if !isCopyOfNode(model.SummarizedPage{URL: node.URL, Summary: &summary}, target) {
		return g.findSiblingVariantURL(ctx, node)
	}
	representativeURL, err := g.resolveDuplicate(ctx, target)
	if err != nil || representativeURL == node.URL {
		return "", err
	}
	return representativeURL, nil
}

// findSiblingVariantURL returns the representative of node's variant key if node is a copy of it, or else "".
func (g *graph) findSiblingVariantURL(ctx context.Context, node *model.Node) (string, error) {
	siblingURL, err := g.getRepresentativeURL(ctx, model.EdgeVariant, getVariantKey(node))
	if err != nil || siblingURL == "" || siblingURL == node.URL {
		return "", err
	}
	sibling, err := g.getNode(ctx, siblingURL)
	if err != nil || !isCopyOfNode(model.SummarizedPage{URL: node.URL, Summary: &node.GetPage().Summary}, sibling) {
		return "", err
	}
	return siblingURL, nil
}

func isCopyOfNode(page model.SummarizedPage, node *model.Node) bool {
	original := node.GetPage()
	return original != nil && model.IsCopy(page, model.SummarizedPage{URL: node.URL, Summary: &original.Summary})
}

// listRepresentedURLs returns the duplicates and the variants that the page of node represents or would represent.
func (g *graph) listRepresentedURLs(ctx context.Context, node *model.Node) ([]string, error) {
	var representedURLs []string
	for _, edge := range []model.Edge{
		{Kind: model.EdgeContent, Target: getContentKey(node)},
		{Kind: model.EdgeVariant, Target: getVariantKey(node)},
	} {
		representativeURL, err := g.getRepresentativeURL(ctx, edge.Kind, edge.Target)
		if err != nil {
			return nil, err
		}
		if compareShortestFirst(node.URL, representativeURL) > 0 {
			continue
		}
		urls, err := g.listReferringURLs(ctx, edge.Kind, edge.Target)
		if err != nil {
			return nil, err
		}
		representedURLs = append(representedURLs, urls...)
	}
	return representedURLs, nil
}
