package index

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"harvest/index/query"
)

// MaxPerPage is the maximum of [Request.PageSize], [Request.PerGroup] and [Request.FacetSize].
const MaxPerPage = 1000

const (
	maxHitsPerResult = 10 * MaxPerPage // over all groups
	maxPageNumber    = 1e9
	maxFilterCount   = 32
)

// ErrBadRequest is wrapped by every error that an invalid [Request] causes.
var ErrBadRequest = errors.New("cannot search")

// A Request is one search. Zero values select the defaults.
type Request struct {
	Query string
	// Filters must all match. With an empty Query, they select from all documents.
	Filters []Filter
	// Group, if set, selects the hits that are grouped under the collection with this ID, not under a subcollection.
	Group string
	// Any matches the documents that have any word of Query, instead of all.
	Any bool
	// Flat puts each hit in a group of its own.
	Flat bool
	Sort Sort
	// Page is the page number, from 1.
	Page int
	// PageSize is the number of groups per page. The default is 10.
	PageSize int
	// PerGroup is the number of hits per group. The default is 3.
	PerGroup int
	// FacetSize is the number of values per facet. The default is 10.
	FacetSize int
	// Explain requests the components of each hit's score.
	Explain bool
}

// A Sort is an order of hits and groups.
type Sort string

// The sort orders. Documents without a date come last in both date orders.
const (
	SortByRelevance Sort = "relevance"
	SortNewest      Sort = "newest"
	SortOldest      Sort = "oldest"
	SortByTitle     Sort = "title"
	// SortLastAdded puts the most recently added document first. With an empty query it lists all documents.
	SortLastAdded Sort = "added"
)

// A Filter selects the documents that have Value in Facet. A year may be a range, as in "1990..1999".
type Filter struct {
	Facet Facet
	Value string
}

// ParseRequest returns request with its defaults applied, and its parsed query, which is nil if that has no words.
// Every error wraps [ErrBadRequest].
func ParseRequest(request Request) (Request, query.Node, error) {
	request.Page = cmp.Or(request.Page, 1)
	request.PageSize = cmp.Or(request.PageSize, 10)
	request.PerGroup = cmp.Or(request.PerGroup, 3)
	request.FacetSize = cmp.Or(request.FacetSize, 10)
	request.Sort = cmp.Or(request.Sort, SortByRelevance)
	if err := validateRequest(request); err != nil {
		return request, nil, fmt.Errorf("%w: %w", ErrBadRequest, err)
	}
	tree, err := query.Parse(request.Query)
	if err != nil {
		return request, nil, fmt.Errorf("%w: %w", ErrBadRequest, err)
	}
	return request, tree, nil
}

func validateRequest(request Request) error {
	sizes := []int{request.PageSize, request.PerGroup, request.FacetSize}
	switch {
	case len(request.Query) > query.MaxLength:
		return fmt.Errorf("the query has %d bytes, and the limit is %d", len(request.Query), query.MaxLength)
	case slices.Min(sizes) < 1 || slices.Max(sizes) > MaxPerPage:
		return fmt.Errorf("groups per page, hits per group and values per facet must each be from 1 to %d", MaxPerPage)
	case !request.Flat && request.PageSize*request.PerGroup > maxHitsPerResult:
		return fmt.Errorf("%d groups of %d hits exceed the limit of %d hits per response",
			request.PageSize, request.PerGroup, maxHitsPerResult)
	case request.Page < 1 || request.Page > maxPageNumber:
		return fmt.Errorf("the page number %d is not from 1 to %d", request.Page, int(maxPageNumber))
	case !slices.Contains([]Sort{SortByRelevance, SortNewest, SortOldest, SortByTitle, SortLastAdded}, request.Sort):
		return fmt.Errorf("the sort order %q is none of relevance, newest, oldest, title and added", request.Sort)
	case len(request.Filters) > maxFilterCount:
		return fmt.Errorf("there are more than %d filters", maxFilterCount)
	}
	for _, filter := range request.Filters {
		if !slices.Contains(ListFacets(), filter.Facet) {
			return fmt.Errorf("%q is not a facet; the facets are %v", filter.Facet, ListFacets())
		}
	}
	return nil
}
