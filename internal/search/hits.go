package search

import (
	"context"
	"slices"
	"strings"

	"harvest/index"
	"harvest/index/highlight"
	"harvest/index/query"
	"harvest/internal/store"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxCreatorsPerHit limits the size of a hit, because a physics paper may have thousands of authors.
const maxCreatorsPerHit = 20

// documentsPerRead limits the full texts that one search holds in memory.
const documentsPerRead = 32

// pageData holds the hits, by document ID, and the collections that one page of a ranking refers to.
type pageData struct {
	hits        map[int64]index.Hit
	collections map[string]metadata.Collection
	// isPartial is true if the store was unavailable.
	isPartial bool
}

// loadPageData reads from the store. If that is unavailable, it falls back to the index's stored fields.
func (s *Service) loadPageData(
	ctx context.Context,
	ranking *index.Ranking,
	tree query.Node,
) (page pageData, err error) {
	documentIDs, collectionIDs := listReferencedIDs(ranking)
	highlighter := highlight.NewHighlighter(tree, ranking.StemVariants)
	page.hits = make(map[int64]index.Hit, len(documentIDs))
	page.collections, err = s.store.GetCollections(ctx, collectionIDs)
	for chunk := range slices.Chunk(documentIDs, documentsPerRead) {
		if err != nil {
			break
		}
		var documents map[int64]*metadata.Document
		documents, err = s.documents.GetDocuments(ctx, chunk)
		for id, document := range documents {
			page.hits[id] = buildHit(document, highlighter)
		}
	}
	if !store.IsTransient(err) {
		return page, err
	}
	page.isPartial = true
	storedFields, err := s.searcher.GetStoredFields(ctx, documentIDs)
	for id, fields := range storedFields {
		if _, isLoaded := page.hits[id]; !isLoaded {
			page.hits[id] = buildHit(&metadata.Document{URL: fields.URL, Title: fields.Title}, highlighter)
		}
	}
	return page, err
}

func listReferencedIDs(ranking *index.Ranking) (documentIDs []int64, collectionIDs []string) {
	for _, group := range ranking.Groups {
		for _, hit := range group.Hits {
			documentIDs = append(documentIDs, hit.DocumentID)
		}
		if group.CollectionID != "" {
			collectionIDs = append(collectionIDs, group.CollectionID)
		}
	}
	for _, value := range ranking.Facets[index.FacetCollection] {
		collectionIDs = append(collectionIDs, value.Value)
	}
	return documentIDs, collectionIDs
}

// buildGroups omits the documents that were deleted after the index was published, and groups that become empty.
func buildGroups(ranking *index.Ranking, page pageData) []index.Group {
	groups := make([]index.Group, 0, len(ranking.Groups))
	for _, rankedGroup := range ranking.Groups {
		group := index.Group{TotalHits: rankedGroup.TotalHits}
		for _, rankedHit := range rankedGroup.Hits {
			if hit, isLoaded := page.hits[rankedHit.DocumentID]; isLoaded {
				hit.Score = rankedHit.Score
				hit.Explanation = rankedHit.Explanation
				group.Hits = append(group.Hits, hit)
			}
		}
		if collection, ok := page.collections[rankedGroup.CollectionID]; ok {
			group.Collection = &collection
		}
		if len(group.Hits) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func buildHit(document *metadata.Document, highlighter *highlight.Highlighter) index.Hit {
	creators := document.Values(metadata.Creator)
	snippet := strings.Clone(highlighter.BuildSnippet(document)) // a substring would retain the whole text
	hit := index.Hit{
		URL:          document.URL,
		Title:        document.Title,
		Creators:     creators[:min(len(creators), maxCreatorsPerHit)],
		Date:         document.Date(),
		Snippet:      snippet,
		Frameset:     document.Frameset,
		Kind:         document.Kind,
		Language:     document.Language,
		Site:         index.GetDocumentSite(document),
		FetchedAt:    document.FetchedAt,
		TitleMarks:   highlighter.FindMarks(document.Title),
		SnippetMarks: highlighter.FindMarks(snippet),
	}
	if hit.Title == "" && urlutil.IsHTTP(document.URL) {
		hit.Title = document.URL
	}
	return hit
}
