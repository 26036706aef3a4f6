package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// The methods in this file are for the resolver, in a transaction that has called [Tx.DequeueDirtyURLs].

// GetNodeInputs returns the current inputs of each of urls that has a source.
func (t *Tx) GetNodeInputs(ctx context.Context, urls []string) (map[string]model.NodeInputs, error) {
	inputsByURL := make(map[string]model.NodeInputs, len(urls))
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var url, encodedSummary, recordSeedKey string
		var role int64
		var source model.NodeSource
		var rowInputs model.NodeInputs
		err := rows.Scan(&url, &rowInputs.Site, &source.Revision.SourceID, &source.Revision.Number, &source.IsRecord,
			&role, &encodedSummary, &rowInputs.SeedCollection, &rowInputs.SeedSubject, &recordSeedKey)
		if err != nil {
			return err
		}
		source.Role = model.Role(role)
		source.RepositorySite = urlutil.GetSite(recordSeedKey)
		if err := decode(encodedSummary, &source.Summary, visitSummaryFields); err != nil {
			return err
		}
		inputs, ok := inputsByURL[url]
		if !ok { // the site and the seed options are those of the first source
			inputs = rowInputs
		}
		inputs.Sources = append(inputs.Sources, source)
		inputsByURL[url] = inputs
		return nil
	}, `SELECT s.url, s.site, s.id, s.revision, s.record <> '', s.role, s.summary,
			coalesce(e.collection, ''), coalesce(e.subject, ''), CASE WHEN s.record = '' THEN '' ELSE s.seed END
		FROM sources s LEFT JOIN seeds e ON e.key = s.seed WHERE s.url = ANY($1) ORDER BY s.url, s.record`, urls)
	return inputsByURL, err
}

// ListNodes returns the stored nodes of urls, in no particular order.
func (t *Tx) ListNodes(ctx context.Context, urls []string) ([]*model.Node, error) {
	var nodes []*model.Node
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		node, err := scanNode(rows)
		nodes = append(nodes, node)
		return err
	}, `SELECT id, url, site, same_as, parent, member, framed_by, change, added_change, changed_at, composition, inputs
		FROM documents WHERE url = ANY($1)`, urls)
	return nodes, err
}

func scanNode(rows *sql.Rows) (*model.Node, error) {
	node := &model.Node{}
	var encodedComposition, encodedInputs string
	err := rows.Scan(&node.ID, &node.URL, &node.Inputs.Site, &node.SameAs, &node.Parent.Key, &node.IsMember,
		&node.FramesetURL, &node.ChangeNumber, &node.AddedChangeNumber, &node.ChangedAt,
		&encodedComposition, &encodedInputs)
	if err != nil {
		return nil, err
	}
	if err := decode(encodedComposition, &node.Composition, visitCompositionFields); err != nil {
		return nil, err
	}
	return node, decode(encodedInputs, node, visitNodeInputFields)
}

// GetLastNodeID returns the highest node ID, or 0. Nodes are never deleted, so no higher ID has been used.
func (t *Tx) GetLastNodeID(ctx context.Context) (int64, error) {
	return queryValue[int64](ctx, t, `SELECT coalesce(max(id), 0) FROM documents`)
}

// PutNodes inserts nodes, replacing those with the same ID.
func (t *Tx) PutNodes(ctx context.Context, nodes []*model.Node) error {
	const columnCount = 14
	values := make([]any, 0, columnCount*len(nodes))
	for _, node := range nodes {
		var primarySourceID int64
		if node.IsIndexed() {
			primarySourceID = node.Composition.Sources[0].SourceID
		}
		values = append(values,
			node.ID, node.URL, node.Inputs.Site, node.IsIndexed(), primarySourceID, node.SameAs, node.Parent.Key,
			node.IsMember, node.FramesetURL, node.ChangeNumber, node.AddedChangeNumber, node.ChangedAt,
			encode(&node.Composition, visitCompositionFields), encode(node, visitNodeInputFields))
	}
	return t.execRows(ctx, `
		INSERT INTO documents (id, url, site, indexed, source, same_as, parent, member, framed_by,
			change, added_change, changed_at, composition, inputs) VALUES %s
		ON CONFLICT (id) DO UPDATE SET site = excluded.site, indexed = excluded.indexed, source = excluded.source,
			same_as = excluded.same_as, parent = excluded.parent, member = excluded.member,
			framed_by = excluded.framed_by, change = excluded.change, added_change = excluded.added_change,
			changed_at = excluded.changed_at, composition = excluded.composition, inputs = excluded.inputs`,
		columnCount, values)
}

// GetAliases returns, for each of urls, the URLs of the stored nodes that have it as [model.Node.SameAs].
func (t *Tx) GetAliases(ctx context.Context, urls []string) (map[string][]string, error) {
	aliasesByURL := map[string][]string{}
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var url, aliasURL string
		err := rows.Scan(&url, &aliasURL)
		aliasesByURL[url] = append(aliasesByURL[url], aliasURL)
		return err
	}, `SELECT same_as, url FROM documents WHERE same_as <> '' AND same_as = ANY($1)`, urls)
	return aliasesByURL, err
}
