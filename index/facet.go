package index

import (
	"cmp"
	"strings"

	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A Facet is a property by which hits are counted and filtered.
type Facet string

// The facets. The value of a language is its code. The value of a collection is its ID,
// and covers its subcollections.
const (
	FacetSubject    Facet = "subject"
	FacetCreator    Facet = "creator"
	FacetType       Facet = "type"
	FacetLanguage   Facet = "language"
	FacetYear       Facet = "year"
	FacetSite       Facet = "site"
	FacetCollection Facet = "collection"
)

// ListFacets returns all facets.
func ListFacets() []Facet {
	return []Facet{FacetSubject, FacetCreator, FacetType, FacetLanguage, FacetYear, FacetSite, FacetCollection}
}

// A FacetValue is one value of a facet, with the number of documents that have it.
type FacetValue struct {
	Value string `json:"value"`
	// Label is the display name of a language or a collection.
	Label string `json:"label,omitempty"`
	Count int    `json:"count"`
}

// A FacetQuery requests the values of one facet over the whole index.
type FacetQuery struct {
	Facet Facet
	// Containing selects the values with this substring, ignoring case and diacritics.
	Containing string
	// Alphabetical sorts by value instead of by descending count.
	Alphabetical  bool
	Offset, Limit int
}

// GetDocumentSite returns the [FacetSite] value of document.
// For an OAI-PMH record without an HTTP URL, that is the site of its repository.
func GetDocumentSite(document *metadata.Document) string {
	endpointURL, _, _ := strings.Cut(document.Seed, " ")
	return cmp.Or(urlutil.GetSite(document.URL), urlutil.GetSite(endpointURL))
}
