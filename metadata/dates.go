package metadata

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// ReadDate normalizes value to 1997, 1997-07 or 1997-07-16, as precisely as it is unambiguous,
// or to a range of years such as 1914/1918. It returns "" if value contains no year.
func ReadDate(value string) string {
	value = convertDCMIPeriod(value)
	if strings.HasPrefix(value, "-0") { // a year before the common era in ISO 8601
		return ""
	}
	if yearRange := parseMaskedInterval(value); yearRange != "" {
		return yearRange
	}
	tokens := tokenizeDate(value)
	yearIndex := findYearToken(tokens)
	if yearIndex < 0 {
		return parseCentury(tokens)
	}
	yearToken := tokens[yearIndex]
	if yearToken.digitCount >= len("YYYYMMDD") {
		return formatDate(splitCompactDate(yearToken.text))
	}
	if yearToken.digitCount == 3 { // a decade, such as 192-
		return formatYearRange(yearToken.number*10, yearToken.number*10+9)
	}
	if lastYear := findRangeEnd(tokens, yearIndex); lastYear > yearToken.number {
		return formatYearRange(yearToken.number, lastYear)
	}
	month, day := findMonthAndDay(tokens, yearIndex)
	return formatDate(yearToken.number, month, day)
}

// GetYearRange returns the first and last year of a date from [ReadDate]. It reports false for an empty date.
func GetYearRange(date string) (firstYear, lastYear int, ok bool) {
	if len(date) < len("YYYY") {
		return 0, 0, false
	}
	firstYear = parseDigits(date[:4])
	if _, rangeEnd, isRange := strings.Cut(date, "/"); isRange {
		return firstYear, parseDigits(rangeEnd), true
	}
	return firstYear, firstYear, true
}

// convertDCMIPeriod converts a DCMI Period to "start/end", and returns any other value unchanged.
// The components of a period may be in any order, and its name component may contain a year.
func convertDCMIPeriod(value string) string {
	if !strings.Contains(value, "=") {
		return value
	}
	var start, end string
	for component := range strings.SplitSeq(value, ";") {
		label, date, _ := strings.Cut(component, "=")
		switch strings.ToLower(strings.TrimSpace(label)) {
		case "start":
			start = strings.TrimSpace(date)
		case "end":
			end = strings.TrimSpace(date)
		}
	}
	return cmp.Or(strings.Trim(start+"/"+end, "/"), value)
}

// parseMaskedInterval parses an interval with unknown digits, such as 192X/195X, to the range from the earliest
// possible start to the latest possible end. It returns "" for any other value.
func parseMaskedInterval(value string) string {
	start, end, isInterval := strings.Cut(value, "/")
	end = end[:min(len("YYYY"), len(end))]
	if !isInterval || len(start) != len("YYYY") || !strings.ContainsAny(start+end, "Xu") {
		return ""
	}
	firstYear, _, hasStart := GetYearRange(ReadDate(start))
	_, lastYear, _ := GetYearRange(ReadDate(end))
	if !hasStart || lastYear <= firstYear {
		return ""
	}
	return formatYearRange(firstYear, lastYear)
}

// formatDate omits an invalid day, and for an invalid month also the month.
func formatDate(year, month, day int) string {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	switch {
	case month < 1 || month > 12:
		return fmt.Sprintf("%04d", year)
	case day < 1 || date.Day() != day:
		return fmt.Sprintf("%04d-%02d", year, month)
	}
	return date.Format(time.DateOnly)
}

func formatYearRange(firstYear, lastYear int) string {
	return fmt.Sprintf("%04d/%04d", firstYear, lastYear)
}
