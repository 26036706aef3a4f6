package resolve

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"harvest/internal/model"
	"harvest/metadata"
)

// maxDescriptionLength limits a collection's description, in characters, because it is read with every member.
const maxDescriptionLength = 600

// updateCollections rewrites the collections that the batch's nodes are, have joined or have left.
// A collection is stored for as long as it has a member.
func updateCollections(ctx context.Context, batch *batch) error {
	keys := listAffectedCollectionKeys(batch.updates)
	storedKeys, err := batch.tx.FilterCollectionKeys(ctx, keys)
	if err != nil {
		return err
	}
	slices.Sort(storedKeys)
	nodes, err := batch.graph.listNodes(ctx, keys)
	if err != nil {
		return err
	}
	var outdatedURLs []string
	for _, node := range nodes {
		isCollection, err := updateCollection(ctx, batch, node)
		if err != nil {
			return err
		}
		// A page's composition says whether it is a collection, and was built before this step.
		_, wasCollection := slices.BinarySearch(storedKeys, node.URL)
		if isCollection != wasCollection && node.GetPrimarySource() != nil {
			outdatedURLs = append(outdatedURLs, node.URL)
		}
	}
	return batch.tx.MarkDirty(ctx, outdatedURLs)
}

func listAffectedCollectionKeys(updates []*nodeUpdate) []string {
	keys := map[string]bool{}
	for _, update := range updates {
		if update.hasNewParent() || update.node.IsMember != update.previous.IsMember {
			keys[update.node.Parent.Key] = true
			keys[update.previous.Parent.Key] = true
			for _, parent := range slices.Concat(update.node.OtherParents, update.previous.OtherParents) {
				keys[parent.Key] = true
			}
		}
		if update.isCollection {
			keys[update.node.URL] = true
		}
	}
	delete(keys, "")
	return slices.Sorted(maps.Keys(keys))
}

// updateCollection stores or deletes the collection whose key is node.URL, and reports whether it has a member.
func updateCollection(ctx context.Context, batch *batch, node *model.Node) (bool, error) {
	key := node.URL
	firstMemberURL, err := batch.tx.GetFirstMemberURL(ctx, key)
	if err != nil {
		return false, err
	}
	if firstMemberURL == "" {
		return false, batch.tx.DeleteCollection(ctx, key)
	}
	firstMember, err := batch.graph.getNode(ctx, firstMemberURL)
	if err != nil {
		return false, err
	}
	// A collection without a source is named as its first member names it.
	asParent := firstMember.FindParent(key)
	collection := metadata.Collection{Title: cmp.Or(asParent.Label, key), IsInferred: asParent.IsInferred}
	switch {
	case isLabelKey(key):
		return true, batch.tx.PutCollection(ctx, key, asParent.ParentKey, collection)
	case node.GetPrimarySource() == nil:
		collection.URL = key
		return true, batch.tx.PutCollection(ctx, key, "", collection)
	default:
		return true, putHarvestedCollection(ctx, batch, node, asParent)
	}
}

// putHarvestedCollection stores the collection of node, which is a document, a listing or an OAI-PMH set.
func putHarvestedCollection(ctx context.Context, batch *batch, node *model.Node, asParent model.Parent) error {
	source := node.GetPrimarySource()
	document, err := batch.tx.GetDescription(ctx, source.Revision.SourceID)
	if err != nil {
		return err
	}
	title, err := batch.profiles.trimTitle(ctx, node.URL, source)
	if err != nil {
		return err
	}
	if source.Role == model.RoleListing { // its own title may be "Category: Maps" or "Maps Archives"
		title = cmp.Or(asParent.Label, title)
	}
	collection := metadata.Collection{Title: cmp.Or(truncateLabel(title), node.URL), IsInferred: asParent.IsInferred}
	if source.Role != model.RoleSet {
		collection.URL = node.URL
	}
	if descriptions := document.Values(metadata.Description); len(descriptions) > 0 {
		collection.Description = truncateDescription(descriptions[0], document.MaxSnippet)
	}
	ancestorKeys, err := batch.graph.listAncestorKeys(ctx, node.URL)
	if err != nil {
		return err
	}
	var parentKey string
	if len(ancestorKeys) > 0 {
		parentKey = ancestorKeys[0]
	}
	return batch.tx.PutCollection(ctx, node.URL, parentKey, collection)
}

// truncateDescription limits description to maxDescriptionLength, and to the page's maxSnippet unless that is nil.
func truncateDescription(description string, maxSnippet *int) string {
	maxLength := maxDescriptionLength
	if maxSnippet != nil {
		maxLength = min(maxLength, *maxSnippet)
	}
	if maxLength <= 0 {
		return ""
	}
	return truncateCharacters(description, maxLength)
}

// truncateCharacters limits text to maxLength characters, of which the last is then an ellipsis.
func truncateCharacters(text string, maxLength int) string {
	var characterCount, lastOffset int
	for offset := range text {
		if characterCount == maxLength {
			return text[:lastOffset] + "…"
		}
		characterCount++
		lastOffset = offset
	}
	return text
}
