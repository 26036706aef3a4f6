package index_test

import (
	"errors"
	"testing"

	"harvest/index"
	. "harvest/internal/testutil"
)

func TestParseRequest_AppliesDefaults(t *testing.T) {
	actual, tree, err := index.ParseRequest(index.Request{PerGroup: 5})
	RequireNoError(t, err)
	expected := index.Request{Sort: index.SortByRelevance, Page: 1, PageSize: 10, PerGroup: 5, FacetSize: 10}
	AssertEqual(t, "request", actual, expected)
	AssertEqual(t, "tree of an empty query", tree, nil)
}

func TestParseRequest_RejectsInvalidValues(t *testing.T) {
	for name, request := range map[string]index.Request{
		"negative page":    {Page: -1},
		"facet size":       {FacetSize: index.MaxPerPage + 1},
		"hits per result":  {PageSize: 1000, PerGroup: 11},
		"unknown facet":    {Filters: []index.Filter{{Facet: "colour"}}},
		"too many filters": {Filters: make([]index.Filter, 33)},
	} {
		if _, _, err := index.ParseRequest(request); !errors.Is(err, index.ErrBadRequest) {
			t.Errorf("%s: ParseRequest returned %v, expected ErrBadRequest", name, err)
		}
	}
}
