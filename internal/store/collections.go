package store

import (
	"context"
	"database/sql"
	"strings"

	"harvest/internal/model"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxFoldedTitleBytes keeps collections.folded_title short enough for an index of either database.
const maxFoldedTitleBytes = 500

// GetCollections returns the collection of each of ids. Unknown IDs are omitted.
func (s *Store) GetCollections(ctx context.Context, ids []string) (map[string]metadata.Collection, error) {
	collections := make(map[string]metadata.Collection, len(ids))
	if len(ids) == 0 {
		return collections, nil
	}
	err := scanRows(ctx, s, func(rows *sql.Rows) error {
		collection, err := scanCollection(rows)
		collections[collection.ID] = collection
		return err
	}, selectCollections+`id = ANY($1)`, ids)
	return collections, err
}

// selectCollections is the query that scanCollection reads, up to its condition.
const selectCollections = `SELECT id, title, url, description, inferred FROM collections WHERE `

func scanCollection(rows *sql.Rows) (metadata.Collection, error) {
	var collection metadata.Collection
	err := rows.Scan(
		&collection.ID,
		&collection.Title,
		&collection.URL,
		&collection.Description,
		&collection.IsInferred,
	)
	return collection, err
}

// FindCollections returns the IDs of the collections that have name as their ID, URL or title.
func (s *Store) FindCollections(ctx context.Context, name string) ([]string, error) {
	name = sanitizeText(name)
	candidateIDs := []string{name}
	if url, err := urlutil.Parse(name); err == nil {
		sameAs, err := queryValue[string](ctx, s, `SELECT same_as FROM documents WHERE url = $1`, url)
		if err != nil {
			return nil, err
		}
		candidateIDs = append(candidateIDs, model.GetCollectionID(url), model.GetCollectionID(sameAs))
	}
	return queryColumn[string](ctx, s, `
		SELECT id FROM collections WHERE id = ANY($1)
		UNION SELECT id FROM collections WHERE folded_title = $2 ORDER BY id`, candidateIDs, foldTitle(name))
}

// foldTitle returns the case-folded, truncated form of title, by which collections are matched and sorted.
func foldTitle(title string) string {
	folded := model.NormalizeCollectionName(title)
	return strings.ToValidUTF8(folded[:min(len(folded), maxFoldedTitleBytes)], "")
}

// FilterCollectionKeys returns those of keys that belong to a stored collection, in no particular order.
func (t *Tx) FilterCollectionKeys(ctx context.Context, keys []string) ([]string, error) {
	return queryColumn[string](ctx, t, `SELECT key FROM collections WHERE id = ANY($1)`, listCollectionIDs(keys))
}

// PutCollection inserts or replaces the collection with the given key. parentKey is empty for a root collection.
func (t *Tx) PutCollection(ctx context.Context, key, parentKey string, collection metadata.Collection) error {
	var parentID string
	if parentKey != "" {
		parentID = model.GetCollectionID(parentKey)
	}
	return t.exec(ctx, `
		INSERT INTO collections (id, key, url, title, folded_title, description, parent, inferred)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (id) DO UPDATE SET url = excluded.url, title = excluded.title, folded_title = excluded.folded_title,
			description = excluded.description, parent = excluded.parent, inferred = excluded.inferred`,
		model.GetCollectionID(key), key, collection.URL, collection.Title, foldTitle(collection.Title),
		collection.Description, parentID, collection.IsInferred)
}

// DeleteCollection deletes the collection with the given key, if there is one.
func (t *Tx) DeleteCollection(ctx context.Context, key string) error {
	return t.exec(ctx, `DELETE FROM collections WHERE id = $1`, model.GetCollectionID(key))
}
