package store

import (
	"context"
	"database/sql"
	"strings"

	"harvest/internal/model"
	"harvest/metadata"
)

// ListChildCollections returns the page of collections that query selects, and their total count over all pages.
func (s *Store) ListChildCollections(
	ctx context.Context, query model.CollectionQuery,
) (collections []metadata.Collection, totalCount int, err error) {
	condition, argument := buildCollectionCondition(query)
	err = scanRows(ctx, s, func(rows *sql.Rows) error {
		collection, err := scanCollection(rows)
		collections = append(collections, collection)
		return err
	}, selectCollections+condition+` ORDER BY folded_title, id LIMIT $2 OFFSET $3`, argument, query.Limit, query.Offset)
	isOnlyPage := query.Offset == 0 && len(collections) < query.Limit
	if err != nil || isOnlyPage {
		return collections, len(collections), err
	}
	totalCount, err = queryValue[int](ctx, s, `SELECT count(*) FROM collections WHERE `+condition, argument)
	return collections, totalCount, err
}

// buildCollectionCondition returns the SQL condition of query and the argument for its $1.
func buildCollectionCondition(query model.CollectionQuery) (condition, argument string) {
	if query.Containing == "" {
		return `parent = $1`, sanitizeText(query.Parent)
	}
	escaper := strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`)
	return `folded_title LIKE $1 ESCAPE '\'`, "%" + escaper.Replace(foldTitle(sanitizeText(query.Containing))) + "%"
}

// ListCollectionsAfter returns up to limit collections with an ID greater than afterID, ordered by ID.
func (s *Store) ListCollectionsAfter(
	ctx context.Context, afterID string, limit int,
) ([]model.CollectionWithPath, error) {
	const subquery = `SELECT * FROM collections WHERE id > $1 ORDER BY id LIMIT $2`
	return s.listCollectionsWithPaths(ctx, subquery, sanitizeText(afterID), limit)
}

// ListAncestors returns the collections from the root down to and including id. It returns none for an unknown id.
func (s *Store) ListAncestors(ctx context.Context, id string) ([]metadata.Collection, error) {
	matches, err := s.listCollectionsWithPaths(ctx, `SELECT * FROM collections WHERE id = $1`, sanitizeText(id))
	if err != nil || len(matches) == 0 {
		return nil, err
	}
	collections, err := s.GetCollections(ctx, matches[0].Path)
	if err != nil {
		return nil, err
	}
	var ancestors []metadata.Collection
	for _, ancestorID := range matches[0].Path {
		ancestors = append(ancestors, collections[ancestorID])
	}
	return ancestors, nil
}

// listCollectionsWithPaths returns the collections that subquery selects, ordered by ID.
func (s *Store) listCollectionsWithPaths(
	ctx context.Context, subquery string, args ...any,
) ([]model.CollectionWithPath, error) {
	// The limit on the length of path ends the recursion if parents form a cycle while they are being resolved.
	query := `
		WITH RECURSIVE paths (id, title, description, path, parent) AS (
			SELECT id, title, description, id, parent FROM (` + subquery + `) selected
			UNION ALL
			SELECT p.id, p.title, p.description, c.id || ':' || p.path, c.parent
			FROM paths p JOIN collections c ON c.id = p.parent WHERE length(p.path) < 200)
		SELECT id, title, description, path FROM paths WHERE parent = '' OR length(path) >= 200 ORDER BY id`
	var collections []model.CollectionWithPath
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		var collection model.CollectionWithPath
		var path string
		err := rows.Scan(&collection.ID, &collection.Title, &collection.Description, &path)
		collection.Path = strings.Split(path, ":")
		collections = append(collections, collection)
		return err
	}, query, args...)
	return collections, err
}
