package query

import (
	"strconv"
	"strings"

	"harvest/metadata"
)

// ParseDateRange parses "1997", "1997-07", "1920s" or a range such as "1990..1999", of which one end may be open.
func ParseDateRange(text string) (DateRange, bool) {
	fromText, toText, isRange := strings.Cut(text, "..")
	if !isRange {
		return GetDateRange(metadata.ReadDate(padYear(text)))
	}
	start, hasStart := GetDateRange(metadata.ReadDate(padYear(fromText)))
	end, hasEnd := GetDateRange(metadata.ReadDate(padYear(toText)))
	if !hasEnd {
		end.To = 99991231
	}
	return DateRange{max(1, start.From), end.To}, hasStart || hasEnd
}

// padYear pads a year such as "800" to four digits. It returns any other text unchanged.
func padYear(text string) string {
	if len(text) < 4 && text != "" && strings.Trim(text, "0123456789") == "" {
		return strings.Repeat("0", 4-len(text)) + text
	}
	return text
}

// GetDateRange returns the days that date, a result of [metadata.ReadDate], covers.
func GetDateRange(date string) (DateRange, bool) {
	firstYear, lastYear, ok := metadata.GetYearRange(date)
	if !ok {
		return DateRange{}, false
	}
	digits, _ := strconv.Atoi(strings.ReplaceAll(date, "-", "")) // used only for the two numeric forms
	switch len(date) {
	case len("1997-07-16"):
		return DateRange{digits, digits}, true
	case len("1997-07"):
		return DateRange{digits*100 + 1, digits*100 + 31}, true
	}
	return DateRange{firstYear*10000 + 101, lastYear*10000 + 1231}, true
}
