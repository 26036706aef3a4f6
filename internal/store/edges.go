package store

import (
	"context"
	"database/sql"

	"harvest/internal/model"
)

// MaxKeyLength is the maximum length of an edge's target, in bytes.
// A PostgreSQL index entry must be able to hold such a key together with the start of a URL.
const MaxKeyLength = 1300

// UpdateEdges deletes deletedEdges and inserts addedEdges.
func (t *Tx) UpdateEdges(ctx context.Context, deletedEdges, addedEdges []model.Edge) error {
	for _, edge := range deletedEdges {
		err := t.exec(ctx,
			`DELETE FROM edges WHERE target = $1 AND affects_target = $2 AND kind = $3 AND source_node = $4`,
			edge.Target, edge.Kind.AffectsTarget(), string(edge.Kind), edge.SourceNodeID)
		if err != nil {
			return err
		}
	}
	const columnCount = 4
	values := make([]any, 0, columnCount*len(addedEdges))
	for _, edge := range addedEdges {
		values = append(values, edge.Target, edge.Kind.AffectsTarget(), string(edge.Kind), edge.SourceNodeID)
	}
	const insert = `INSERT INTO edges (target, affects_target, kind, source_node) VALUES %s`
	return t.execRows(ctx, insert, columnCount, values)
}

// GetEdgeSources returns, for each of targets, the sources of the stored edges that affect it.
func (t *Tx) GetEdgeSources(ctx context.Context, targets []string) (map[string][]model.EdgeSource, error) {
	sourcesByTarget := map[string][]model.EdgeSource{}
	err := scanRows(ctx, t, func(rows *sql.Rows) error {
		var target, kind, url string
		err := rows.Scan(&target, &kind, &url)
		source := model.EdgeSource{Kind: model.EdgeKind(kind), URL: url}
		sourcesByTarget[target] = append(sourcesByTarget[target], source)
		return err
	}, `SELECT e.target, e.kind, d.url FROM edges e JOIN documents d ON d.id = e.source_node
		WHERE e.target = ANY($1) AND e.affects_target = TRUE`, targets)
	return sourcesByTarget, err
}

// MarkPartsDirty marks every node dirty that names as a parent one of urls.
func (t *Tx) MarkPartsDirty(ctx context.Context, urls []string) error {
	if len(urls) == 0 {
		return nil
	}
	return t.exec(ctx, `
		INSERT INTO dirty (url) SELECT d.url FROM edges e JOIN documents d ON d.id = e.source_node
		WHERE e.target = ANY($1) AND e.affects_target = FALSE AND e.kind IN ($2, $3)`,
		urls, string(model.EdgeIsPartOf), string(model.EdgeParentHint))
}

// ListInboundRelations returns up to limit relations from other documents to url or its aliases, except isPartOf.
func (s *Store) ListInboundRelations(ctx context.Context, url string, limit int) ([]model.InboundRelation, error) {
	var relations []model.InboundRelation
	var sourceIDs []int64
	// kind >= 'a' excludes the kinds that begin with a symbol, which are not relations.
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var relation model.InboundRelation
		var sourceID int64
		err := rows.Scan(&relation.Kind, &relation.URL, &sourceID)
		relations = append(relations, relation)
		sourceIDs = append(sourceIDs, sourceID)
		return err
	}, `SELECT e.kind, d.url, d.source FROM edges e JOIN documents d ON d.id = e.source_node
		WHERE e.target IN (SELECT CAST($1 AS TEXT) UNION SELECT url FROM documents WHERE same_as <> '' AND same_as = $1)
			AND e.kind >= 'a' AND e.kind <> $2 AND d.indexed AND d.url <> $1 LIMIT $3`,
		url, string(model.EdgeIsPartOf), limit)
	if err != nil {
		return nil, err
	}
	descriptions, err := s.GetDescriptions(ctx, sourceIDs)
	for i, sourceID := range sourceIDs {
		relations[i].Title = descriptions[sourceID].Title
	}
	return relations, err
}
