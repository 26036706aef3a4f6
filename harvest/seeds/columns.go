package seeds

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// parseCSVRow returns the cells of text, or text as one cell if it is not valid CSV.
func parseCSVRow(text string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.LazyQuotes = true
	cells, err := reader.Read()
	if err != nil {
		return []string{text}
	}
	return cells
}

// findURLCell returns the index of the cell that has the seed URL, or -1. It prefers a cell with a scheme,
// because a name such as "Archive.example" has the syntax of a host name.
func findURLCell(cells []string) int {
	index := slices.IndexFunc(cells, func(cell string) bool { return isURLCell(cell) && strings.Contains(cell, "://") })
	if index >= 0 {
		return index
	}
	return slices.IndexFunc(cells, isURLCell)
}

// isURLCell reports whether cell starts with a URL. It accepts an IPv4 address, but not a decimal number.
func isURLCell(cell string) bool {
	word, _ := cutValue(strings.TrimSpace(cell))
	return LooksLikeURL(word) && strings.Trim(word, "0123456789.") != "" || strings.Count(word, ".") == 3
}

// formatSeedLine converts cells to the syntax of [ParseLine]. A column whose name in header is an option
// sets that option. Other cells are notes, unless they have the form name=value.
func formatSeedLine(cells []string, urlIndex int, header []string) (string, error) {
	line := cells[urlIndex]
	for i, cell := range cells {
		var columnName string
		if i < len(header) {
			columnName = header[i]
		}
		name, _, hasValue := strings.Cut(cell, "=")
		switch {
		case i == urlIndex || cell == "":
		case isOptionColumn(columnName):
			line += " " + lookupColumnOption(columnName) + "=" + QuoteValue(cell)
		case strings.EqualFold(columnName, "format") && isOAIRow(cells):
			line += " format=" + QuoteValue(cell)
		case cell[0] == '#' && i > urlIndex:
			return line, nil
		case hasValue && !strings.Contains(name, " "), strings.HasPrefix(cell, "http"):
			line += " " + cell // ParseLine rejects a second URL
		default:
			if err := validateNote(columnName, cell); err != nil {
				return "", err
			}
		}
	}
	return line, nil
}

var (
	wordPattern = regexp.MustCompile(`\pL\pL`)
	// prohibitionPattern matches a column name, a colon and a note that together say not to harvest the row.
	prohibitionPattern = regexp.MustCompile(`(?i)\b(not|don['’]?t|never|no|stop)\s+(to\s+|be\s+)*` +
		`(harvest|crawl|index|fetch|includ)|: (skip|exclude|ignore|disable|remove)(d|ped)?$|` +
		`^(harvest|crawl|index|active|enabled|use)\??: (no|n|false|0)$|` +
		`^(skip|ignore|disabled)\??: (yes|y|true|1|x)$`)
)

// validateNote rejects words in a column without a name, and a note that says not to harvest its row.
func validateNote(columnName, note string) error {
	if prohibitionPattern.MatchString(columnName + ": " + note) {
		return fmt.Errorf("%q seems to say that the URL must not be harvested; "+
			"delete the row or start it with #, or else reword the cell", formatExcerpt(note))
	}
	if columnName == "" && wordPattern.MatchString(note) {
		return fmt.Errorf("%q is in a column without a heading; add a row of headings, such as URL and Name. %s",
			formatExcerpt(note), freeTextRemedy)
	}
	return nil
}

// isOAIRow reports whether one of cells sets type=oai. In other rows, a column named "Format" has notes such as "PDF".
func isOAIRow(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		cell = strings.ToLower(cell)
		return cell == "oai" || strings.Contains(cell, "type=oai")
	})
}

func isOptionColumn(columnName string) bool { return lookupColumnOption(columnName) != "" }

// lookupColumnOption returns the option that a column such as "Depth", "Max pages" or "Subjects" sets, or "".
func lookupColumnOption(columnName string) string {
	return optionsByColumnName[columnNameNormalizer.Replace(strings.ToLower(columnName))]
}

var (
	columnNameNormalizer = strings.NewReplacer(" ", "", "_", "", "-", "", "#", "")
	optionsByColumnName  = buildOptionsByColumnName()
)

func buildOptionsByColumnName() map[string]string {
	// Other plurals, such as "Types" and "Collections", usually name columns of notes.
	options := map[string]string{"subjects": "subject", "includes": "include", "excludes": "exclude"}
	for _, option := range optionNames {
		// "Format" is an option column only in an OAI-PMH row, and ";format=" is common inside URLs.
		if option == "format" {
			continue
		}
		columnName := columnNameNormalizer.Replace(option)
		options[columnName] = option
		options["max"+columnName] = option
	}
	return options
}
