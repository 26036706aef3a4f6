package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"harvest/index"
)

const maxIntegerParameter = 10_000_000

// parseSearchRequest parses the query parameters that the search page, the API and the feed share.
func parseSearchRequest(query url.Values) (index.Request, error) {
	page, pageErr := parsePageNumber(query)
	pageSize, pageSizeErr := parsePositiveInteger(query, "n", 10)
	hitsPerGroup, hitsPerGroupErr := parsePositiveInteger(query, "per_group", 3)
	facetSize, facetSizeErr := parsePositiveInteger(query, "facet_size", 10)
	if err := cmp.Or(pageErr, pageSizeErr, hitsPerGroupErr, facetSizeErr); err != nil {
		return index.Request{}, err
	}
	return index.Request{
		Query:     query.Get("q"),
		Filters:   parseFilters(query),
		Group:     query.Get("group"),
		Any:       parseBoolean(query, "any"),
		Flat:      parseBoolean(query, "flat"),
		Sort:      index.Sort(query.Get("sort")),
		Page:      page,
		PageSize:  pageSize,
		PerGroup:  hitsPerGroup,
		FacetSize: facetSize,
		Explain:   parseBoolean(query, "explain"),
	}, nil
}

func parseFilters(query url.Values) []index.Filter {
	var filters []index.Filter
	for _, facet := range index.ListFacets() {
		for _, value := range query[string(facet)] {
			if value != "" {
				filters = append(filters, index.Filter{Facet: facet, Value: value})
			}
		}
	}
	return filters
}

// parseBoolean returns false if the parameter is missing, empty, "0" or "false", and true for any other value.
func parseBoolean(query url.Values, name string) bool {
	value := query.Get(name)
	return value != "" && value != "0" && value != "false"
}

func parsePageNumber(query url.Values) (int, error) { return parsePositiveInteger(query, "page", 1) }

// parsePositiveInteger returns a parameter from 1 to maxIntegerParameter, or defaultValue if it is missing or empty.
func parsePositiveInteger(query url.Values, name string, defaultValue int) (int, error) {
	text := query.Get(name)
	if text == "" {
		return defaultValue, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 || value > maxIntegerParameter {
		return 0, &httpError{
			status:    http.StatusBadRequest,
			messageID: messageInvalidNumber,
			arguments: messageArguments{Name: name, Value: formatNumber(maxIntegerParameter)},
		}
	}
	return value, nil
}
