package index

// A Ranking is a [Searcher]'s response: one page of document IDs, with totals and facets over all pages.
// The fields that it shares with [Result] have the same meaning, except that facet values have no labels.
type Ranking struct {
	TotalHits   int
	TotalGroups int
	Exact       bool
	Suggestion  string
	AnyHits     int
	Groups      []RankedGroup
	Facets      map[Facet][]FacetValue
	// StemVariants maps a word of the query to the terms that it matched, for highlighting.
	StemVariants map[string][]string
}

// A RankedGroup is the top hits of one collection, or one hit that is in no collection.
type RankedGroup struct {
	// CollectionID is empty for a hit that is in no collection.
	CollectionID string
	TotalHits    int
	Hits         []RankedHit
}

// A RankedHit is one matching document.
type RankedHit struct {
	DocumentID int64
	Score      float64
	// Explanation is set if [Request.Explain] is. Its scores add up to Score.
	Explanation []ScorePart
}

// StoredFields are the fields of a document that an index can return while the store is unavailable.
type StoredFields struct {
	URL, Title string
}
