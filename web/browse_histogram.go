package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"harvest/index"
)

const (
	maxHistogramBars = 24
	maxYear          = 9999
)

// A histogramView is the number of documents per year, or per range of years.
type histogramView struct {
	Bars []histogramBar
	// Span is the selected range of years. It is empty, as are Wider and All, if none is selected.
	Span string
	// Wider is the URL of the histogram of all years.
	Wider string
	// All is the URL of the documents in Span.
	All string
}

// A histogramBar links to the documents of its year, or to the histogram of its range. An empty bar has no URL.
type histogramBar struct {
	link
	// Height is a percentage of the tallest bar, rounded up.
	Height int
	// Until is the end of the range, as in "–1859". It is empty for a single year.
	Until string
}

// buildHistogram returns the histogram of the years that the parameters "from" and "to" select.
func (h *browseHandler) buildHistogram(currentURL urlBuilder) (histogramView, error) {
	fromYear, fromErr := parsePositiveInteger(currentURL.query, "from", 0)
	toYear, toErr := parsePositiveInteger(currentURL.query, "to", maxYear)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return histogramView{}, err
	}
	years, err := h.listYears(fromYear, toYear)
	if err != nil || len(years) == 0 {
		return histogramView{}, err
	}
	bars, err := h.buildBars(currentURL, slices.Min(years), slices.Max(years))
	if err != nil {
		return histogramView{}, err
	}
	view := histogramView{Bars: bars}
	if fromYear > 0 {
		view.Span = fmt.Sprintf("%d–%d", fromYear, toYear)
		view.Wider = currentURL.removeParameter("from").removeParameter("to").String()
		view.All = h.buildYearFilterURL(fromYear, toYear).setParameter("sort", string(index.SortOldest)).String()
	}
	return view, nil
}

// listYears returns the values of the year facet from fromYear to toYear inclusive.
func (h *browseHandler) listYears(fromYear, toYear int) ([]int, error) {
	facetValues, _, err := h.searcher.ListFacetValues(index.FacetQuery{Facet: index.FacetYear, Limit: maxYear})
	if err != nil {
		return nil, err
	}
	var years []int
	for _, facetValue := range facetValues {
		if year := parseYear(facetValue); fromYear <= year && year <= toYear {
			years = append(years, year)
		}
	}
	return years, nil
}

func (h *browseHandler) buildBars(currentURL urlBuilder, firstYear, lastYear int) ([]histogramBar, error) {
	yearsPerBar := selectYearsPerBar(firstYear, lastYear)
	firstYear -= firstYear % yearsPerBar
	counts, err := h.searcher.CountYearRanges(firstYear, yearsPerBar, (lastYear-firstYear)/yearsPerBar+1)
	if err != nil {
		return nil, err
	}
	maxCount := max(1, slices.Max(counts))
	bars := make([]histogramBar, len(counts))
	for i, count := range counts {
		startYear := firstYear + i*yearsPerBar
		endYear := startYear + yearsPerBar - 1
		bars[i] = histogramBar{
			link:   link{Label: strconv.Itoa(startYear), Count: count},
			Height: (100*count + maxCount - 1) / maxCount,
		}
		if yearsPerBar > 1 {
			bars[i].Until = "–" + strconv.Itoa(endYear)
		}
		if count > 0 {
			bars[i].URL = h.buildBarURL(currentURL, startYear, endYear).String()
		}
	}
	return bars, nil
}

// selectYearsPerBar returns the smallest bar width that gives at most maxHistogramBars bars.
func selectYearsPerBar(firstYear, lastYear int) int {
	for _, yearsPerBar := range []int{1, 10, 50, 100} {
		if lastYear/yearsPerBar-firstYear/yearsPerBar < maxHistogramBars {
			return yearsPerBar
		}
	}
	return 500
}

func (h *browseHandler) buildBarURL(currentURL urlBuilder, startYear, endYear int) urlBuilder {
	if startYear == endYear {
		return h.buildYearFilterURL(startYear, endYear)
	}
	return currentURL.setParameter("from", strconv.Itoa(max(1, startYear))).setParameter("to", strconv.Itoa(endYear))
}

func (h *browseHandler) buildYearFilterURL(fromYear, toYear int) urlBuilder {
	return h.urls.buildFilterURL(index.FacetYear, fmt.Sprintf("%04d..%04d", fromYear, toYear))
}

func parseYear(facetValue index.FacetValue) int {
	year, _ := strconv.Atoi(facetValue.Value) // every value of the year facet is an integer
	return year
}

func compareYears(left, right index.FacetValue) int { return parseYear(left) - parseYear(right) }
