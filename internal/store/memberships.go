package store

import (
	"context"
	"slices"

	"harvest/internal/model"
)

// PutMemberships replaces the further collections of each of nodes or, for a removed document, its former ones.
func (t *Tx) PutMemberships(ctx context.Context, nodes []*model.Node) error {
	if len(nodes) == 0 {
		return nil
	}
	const columnCount = 3
	var nodeIDs []int64
	var values []any
	for _, node := range nodes {
		nodeIDs = append(nodeIDs, node.ID)
		var keys []string
		if node.IsIndexed() {
			for _, parent := range node.OtherParents {
				keys = append(keys, parent.Key)
			}
		} else {
			keys = slices.Concat(node.Composition.OtherPaths...)
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			values = append(values, model.GetCollectionID(key), !node.IsIndexed(), node.ID)
		}
	}
	if err := t.exec(ctx, `DELETE FROM memberships WHERE node = ANY($1)`, nodeIDs); err != nil {
		return err
	}
	return t.execRows(ctx, `INSERT INTO memberships (collection, former, node) VALUES %s`, columnCount, values)
}

// ListChildURLs returns the URLs of the nodes that have one of urls as a parent or as their frameset.
func (t *Tx) ListChildURLs(ctx context.Context, urls []string) ([]string, error) {
	return queryColumn[string](ctx, t, `
		SELECT url FROM documents WHERE parent <> '' AND parent = ANY($1)
		UNION ALL SELECT url FROM documents WHERE framed_by <> '' AND framed_by = ANY($1)
		UNION ALL SELECT d.url FROM memberships m JOIN documents d ON d.id = m.node
			WHERE m.collection = ANY($2) AND m.former = FALSE`, urls, listCollectionIDs(urls))
}

// GetFirstMemberURL returns the smallest URL among the members that are grouped under the collection collectionKey,
// or else among those that it only lists. It returns "" if there are none.
func (t *Tx) GetFirstMemberURL(ctx context.Context, collectionKey string) (string, error) {
	url, err := queryValue[string](ctx, t,
		`SELECT url FROM documents WHERE parent <> '' AND parent = $1 AND member ORDER BY url LIMIT 1`, collectionKey)
	if err != nil || url != "" {
		return url, err
	}
	return queryValue[string](ctx, t, `
		SELECT coalesce(min(d.url), '') FROM memberships m JOIN documents d ON d.id = m.node
		WHERE m.collection = $1 AND m.former = FALSE`, model.GetCollectionID(collectionKey))
}

func listCollectionIDs(keys []string) []string {
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = model.GetCollectionID(key)
	}
	return ids
}
