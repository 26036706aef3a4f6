package resolve

import (
	"context"
	"maps"
	"slices"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/metadata"
)

// composeDocuments completes the document of each of rows in place, with at most three queries.
// Records, inherited values and collections are read now instead of being copied when a document is resolved,
// so a page that is taken down leaves no text in other documents.
func (r *DocumentReader) composeDocuments(ctx context.Context, rows []store.DocumentRow) error {
	descriptions, err := r.store.GetDescriptions(ctx, listReferencedSourceIDs(rows))
	if err != nil {
		return err
	}
	collectionsByKey, err := r.getAncestorCollections(ctx, rows)
	if err != nil {
		return err
	}
	takedowns, err := r.store.GetTakedowns(ctx)
	if err != nil {
		return err
	}
	builder := &documentBuilder{descriptions: descriptions, collectionsByKey: collectionsByKey, takedowns: takedowns}
	steps := listCompositionSteps()
	for i := range rows {
		if rows[i].Change.Document == nil {
			continue
		}
		builder.document = rows[i].Change.Document
		builder.composition = &rows[i].Composition
		for _, step := range steps {
			step(builder)
		}
	}
	return nil
}

// listReferencedSourceIDs returns the distinct sources that rows merge or inherit from.
func listReferencedSourceIDs(rows []store.DocumentRow) []int64 {
	sourceIDs := map[int64]bool{}
	for i := range rows {
		if rows[i].Change.Document == nil {
			continue
		}
		for _, revision := range rows[i].Composition.Sources[1:] {
			sourceIDs[revision.SourceID] = true
		}
		for _, inheritance := range rows[i].Composition.Inheritances {
			sourceIDs[inheritance.SourceID] = true
		}
	}
	return slices.Collect(maps.Keys(sourceIDs))
}

// getAncestorCollections returns the ancestors of rows by key. One that is not stored has only its ID.
// It also sets the CollectionPaths of each row.
func (r *DocumentReader) getAncestorCollections(
	ctx context.Context, rows []store.DocumentRow,
) (map[string]metadata.Collection, error) {
	collectionsByKey := map[string]metadata.Collection{}
	var ids []string
	for i := range rows {
		for _, path := range rows[i].Composition.ListPaths() {
			pathIDs := make([]string, len(path))
			for level, key := range path {
				if _, ok := collectionsByKey[key]; !ok {
					id := model.GetCollectionID(key)
					collectionsByKey[key] = metadata.Collection{ID: id}
					ids = append(ids, id)
				}
				pathIDs[level] = collectionsByKey[key].ID
			}
			rows[i].Change.CollectionPaths = append(rows[i].Change.CollectionPaths, pathIDs)
		}
	}
	collectionsByID, err := r.store.GetCollections(ctx, ids)
	if err != nil {
		return nil, err
	}
	for key, placeholder := range collectionsByKey {
		if collection, ok := collectionsByID[placeholder.ID]; ok {
			collectionsByKey[key] = collection
		}
	}
	return collectionsByKey, nil
}
