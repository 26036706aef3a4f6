package seeds

import (
	"regexp"
	"slices"
	"strings"
)

// A row is one non-empty line of a seeds file, or several lines if a quoted CSV cell contains line breaks.
type row struct {
	lineNumber int
	text       string
	// err is set if the row is ambiguous.
	err error
}

var (
	// hashCellPattern matches a first cell that starts with # but may be data: "#1 Museum", or a formula error.
	hashCellPattern = regexp.MustCompile(`^#(\d+ \pL|N/A$|[A-Z/0]+[!?]$)`)
	// hashHeaderPattern matches a header row that starts with #, such as "#,url,depth" and "# url,name".
	hashHeaderPattern = regexp.MustCompile(`^# ?\w*([,;\t]\S[^,;\t/]*)+$`)
	// These match the first and the last line of a quoted cell that contains a line break.
	multilineCellStartPattern = regexp.MustCompile(`^[^#]*[,;\t]"|^"`)
	multilineCellEndPattern   = regexp.MustCompile(`^[^"]*(""[^"]*)*"([,;\t]|$)`)
	// separatorHintPattern matches the line with which Excel declares a file's separator.
	separatorHintPattern = regexp.MustCompile(`(?i)^"?sep=(.)"?$`)
)

const (
	// maxHeaderRows is the maximum number of title and column name rows before the first seed.
	maxHeaderRows = 3
	// maxCellLines is the maximum number of lines in a quoted cell.
	maxCellLines = 20
	// rowPadding has the characters that empty CSV cells and email quoting put before a row's content.
	rowPadding = "\",;\t >"
)

// splitRows returns the non-empty rows of text.
func splitRows(text string) []row {
	var rows []row
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		current := row{lineNumber: i + 1, text: strings.Trim(lines[i], " ")}
		if continuationCount := countContinuationLines(current.text, lines[i+1:]); continuationCount > 0 {
			current.text = strings.Join(lines[i:i+1+continuationCount], " ")
			i += continuationCount
		}
		if strings.TrimLeft(current.text, rowPadding) != "" && !separatorHintPattern.MatchString(current.text) {
			rows = append(rows, current)
		}
	}
	return rows
}

// countContinuationLines returns how many of followingLines belong to a quoted cell that starts in line.
func countContinuationLines(line string, followingLines []string) int {
	if !hasUnbalancedQuotes(line) || !multilineCellStartPattern.MatchString(line) {
		return 0
	}
	lastIndex := slices.IndexFunc(followingLines[:min(len(followingLines), maxCellLines-1)], hasUnbalancedQuotes)
	if lastIndex < 0 || !multilineCellEndPattern.MatchString(followingLines[lastIndex]) {
		return 0
	}
	return lastIndex + 1
}

func hasUnbalancedQuotes(line string) bool { return strings.Count(line, `"`)%2 == 1 }

func (r row) startsWithHash() bool { return strings.TrimLeft(r.text, rowPadding)[0] == '#' }

// mayBeHeader reports whether a row without a URL cell may be a title or a list of column names.
func (r row) mayBeHeader(separator rune) bool {
	return !strings.ContainsAny(r.text, "/=") && (separator != noSeparator || !labeledHostPattern.MatchString(r.text))
}

// extractSeedRows returns the rows of text in the syntax of [ParseLine]. It drops comments and header rows,
// converts spreadsheet columns to options, and strips list markup.
func extractSeedRows(text string) []row {
	rows := splitRows(text)
	separator := detectSeparator(slices.DeleteFunc(slices.Clone(rows), row.startsWithHash))
	var seedRows []row
	var header []string
	headerRowCount := 0
	for i, current := range rows {
		cells := extractCells(current.text, separator)
		urlIndex := findURLCell(cells)
		isBeforeSeeds := len(seedRows) == 0
		if current.startsWithHash() && (urlIndex <= 0 || !hashCellPattern.MatchString(cells[0])) {
			if isBeforeSeeds && headerRowCount == 0 && hashHeaderPattern.MatchString(current.text) {
				header = cells
			}
			continue
		}
		isHeaderPosition := isBeforeSeeds && headerRowCount < maxHeaderRows && i+1 < len(rows)
		if urlIndex < 0 && isHeaderPosition && current.mayBeHeader(separator) &&
			!prohibitionPattern.MatchString(cells[0]) {
			headerRowCount++
			// A row of units or notes may follow the column names, and must not replace them.
			if headerRowCount == 1 || !slices.ContainsFunc(header, isOptionColumn) {
				header = cells
			}
			continue
		}
		if current.startsWithHash() && strings.Contains(cells[0], " ") {
			current.err = errAmbiguousComment
		} else if urlIndex >= 0 {
			current.text, current.err = formatSeedLine(cells, urlIndex, header)
		}
		seedRows = append(seedRows, current)
	}
	return seedRows
}

// extractCells returns the trimmed cells of text, without list markup. If one cell is clearly a URL, markup is
// stripped only from that cell, because a note in another cell may mention a different URL.
func extractCells(text string, separator rune) []string {
	cells := []string{text}
	if separator != noSeparator {
		cells = parseCSVRow(text, separator)
	} else if strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`) {
		// A spreadsheet with one column quotes a cell that contains a quote or a comma.
		if unquoted := parseCSVRow(text, unusedSeparator); len(unquoted) == 1 {
			cells = unquoted
		}
	}
	urlIndex := findURLCell(cells)
	hasURLColumn := len(cells) > 1 && urlIndex >= 0 && strings.Contains(cells[urlIndex], "/")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if !hasURLColumn || i == urlIndex {
			cells[i] = stripListMarkup(cells[i])
		}
	}
	return cells
}
