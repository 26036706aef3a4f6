package index

import (
	"time"

	"harvest/metadata"
)

// A Result is one page of hits, with totals and facets over all pages.
type Result struct {
	TotalHits   int `json:"total_hits"`
	TotalGroups int `json:"total_groups"`
	// Exact is true if the totals are counted, not estimated.
	Exact bool `json:"exact"`
	// Suggestion is a corrected query that has hits, if the query has none.
	Suggestion string `json:"suggestion,omitempty"`
	// AnyHits is the number of documents that have any word of the query, if no document has all.
	AnyHits int `json:"any_hits,omitempty"`
	// Partial is true while the store is unavailable. Hits then have only a URL and a title.
	Partial bool                   `json:"partial,omitempty"`
	Groups  []Group                `json:"groups"`
	Facets  map[Facet][]FacetValue `json:"facets"`
}

// A Group is the hits in one collection, or one hit that is in no collection.
type Group struct {
	Collection *metadata.Collection `json:"collection,omitempty"`
	TotalHits  int                  `json:"total_hits"`
	Hits       []Hit                `json:"hits"`
}

// A Hit is one matching document.
type Hit struct {
	// URL is not http or https for an OAI-PMH record without a landing page.
	URL       string        `json:"url"`
	Title     string        `json:"title"`
	Creators  []string      `json:"creators,omitempty"`
	Date      string        `json:"date,omitempty"`
	Snippet   string        `json:"snippet"`
	Score     float64       `json:"score"`
	Frameset  string        `json:"frameset,omitempty"`
	Kind      metadata.Kind `json:"kind,omitempty"`
	Language  string        `json:"language,omitempty"`
	Site      string        `json:"site,omitempty"`
	FetchedAt time.Time     `json:"fetched_at,omitzero"`
	// TitleMarks and SnippetMarks are the spans to highlight, in ascending order.
	TitleMarks   []Span `json:"title_marks,omitempty"`
	SnippetMarks []Span `json:"snippet_marks,omitempty"`
	// Explanation is set if [Request.Explain] is. Its scores add up to Score.
	Explanation []ScorePart `json:"explanation,omitempty"`
}

// A ScorePart is the contribution of one query term or boost to a score.
type ScorePart struct {
	What  string  `json:"what"`
	Score float64 `json:"score"`
}

// A Span is a half-open range of byte offsets: start, then end.
type Span [2]int

// A TextSegment is a substring that is either highlighted or not.
type TextSegment struct {
	Text   string
	Marked bool
}

// SplitAtMarks splits text into alternating unmarked and marked segments. marks must be in ascending order.
func SplitAtMarks(text string, marks []Span) (segments []TextSegment) {
	offset := 0
	for _, mark := range marks {
		start, end := mark[0], mark[1]
		segments = append(segments, TextSegment{text[offset:start], false}, TextSegment{text[start:end], true})
		offset = end
	}
	return append(segments, TextSegment{text[offset:], false})
}
