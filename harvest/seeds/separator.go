package seeds

import (
	"regexp"
	"strings"
)

const (
	// noSeparator is the separator of a file that has no columns.
	noSeparator rune = 0
	// unusedSeparator, the ASCII unit separator, makes the CSV reader parse a row as one cell.
	unusedSeparator rune = '\x1f'
)

// detectSeparator returns the column separator of rows, or noSeparator.
func detectSeparator(rows []row) rune {
	for _, separator := range "\t;," {
		if isColumnSeparator(rows, separator) {
			return separator
		}
	}
	return noSeparator
}

// isColumnSeparator reports whether separator splits every row that has a URL. A comma or semicolon can also be
// part of a URL, so at least one row must be unambiguous: a header, or a row in which no URL continues after it.
func isColumnSeparator(rows []row, separator rune) bool {
	hasUnambiguousRow := false
	for _, current := range rows {
		cells := parseCSVRow(current.text, separator)
		urlIndex := findURLCell(cells)
		// In a CSV file, the quotes of an option such as name="Maps, old" would be doubled.
		hasQuotedOption := urlIndex >= 0 && strings.Contains(cells[urlIndex], `="`) &&
			!strings.Contains(current.text, `""`)
		if len(cells) > 1 && !hasQuotedOption {
			hasUnambiguousRow = hasUnambiguousRow || urlIndex != 0 || current.text[0] == '"' || separator == '\t' ||
				!mayContinueCell(cells[0], cells[1])
		} else if urlIndex >= 0 {
			return false
		}
	}
	return hasUnambiguousRow
}

// trailingPathOptionPattern matches an option with a path pattern, such as " exclude=/a", at the end of a cell.
var trailingPathOptionPattern = regexp.MustCompile(`\s\w+=[/*]\S*$`)

// mayContinueCell reports whether nextCell may be the rest of a URL or option in cell that contains the separator.
func mayContinueCell(cell, nextCell string) bool {
	name, _, _ := strings.Cut(nextCell, "=")
	if trailingPathOptionPattern.MatchString(cell) { // a truncated path pattern would match many more URLs
		return !isOptionColumn(strings.TrimSpace(name))
	}
	hasPath := strings.Contains(strings.Replace(cell, "//", "", 1), "/")
	isCompleteURL := strings.HasSuffix(cell, "/") || strings.HasSuffix(cell, ".html") || !hasPath
	return nextCell != "" && nextCell[0] != ' ' && !isCompleteURL &&
		!isOptionColumn(name) && !strings.Contains(nextCell, "://")
}
