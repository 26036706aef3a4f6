package resolve

import (
	"context"
	"slices"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// findParentsByHints returns the collections that the structure of the site suggests: every category of the node,
// or else the first parent that other evidence gives.
func findParentsByHints(ctx context.Context, graph *graph, update *nodeUpdate) (parents []model.Parent, err error) {
	hints := update.mergedSources[0].Summary.ParentHints
	for i, hint := range hints {
		if hint.Level > 0 {
			continue
		}
		if len(parents) > 0 && hint.Evidence != metadata.EvidenceCategory {
			break
		}
		chain, err := resolveHintChain(ctx, graph, update, hints[i:])
		if err != nil {
			return nil, err
		}
		for _, parent := range chain {
			parents = appendParent(parents, parent)
		}
	}
	return parents, nil
}

// resolveHintChain returns the parent of hints[0]. A collection that has only a name has no page to say where it
// belongs, so the higher levels of its trail follow it, up to the first that has a URL.
func resolveHintChain(
	ctx context.Context, graph *graph, update *nodeUpdate, hints []metadata.ParentHint,
) (chain []model.Parent, err error) {
	length := 1
	for length < min(len(hints), maxNestingDepth) && hints[length].Level == length && hints[length-1].URL == "" {
		length++
	}
	var parentKey string
	for _, hint := range slices.Backward(hints[:length]) {
		parent := model.Parent{Label: truncateLabel(hint.Label), IsInferred: true}
		if hint.URL == "" {
			// The key depends on the levels above, so that two sections with one name stay apart.
			parent.Key = newLabelParent(update.node, parentKey+hint.Label).Key
			parent.ParentKey = parentKey
		} else if parent.Key, err = resolveHintURL(ctx, graph, update, hint.URL); err != nil {
			return nil, err
		}
		parentKey = parent.Key
		chain = append(chain, parent)
	}
	slices.Reverse(chain)
	return chain, nil
}

// resolveHintURL is resolveParentURL, and also returns "" for the home page of a site.
func resolveHintURL(ctx context.Context, graph *graph, update *nodeUpdate, url string) (string, error) {
	parentURL, err := resolveParentURL(ctx, graph, update, url)
	if err != nil || parentURL == "" || model.IsHomePage(parentURL) {
		return "", err
	}
	homeURL, err := graph.resolveAlias(ctx, urlutil.GetOrigin(parentURL)+"/")
	if homeURL == url {
		return "", err
	}
	return parentURL, err
}
