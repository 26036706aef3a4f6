// Package csvsafe writes CSV that is protected against formula injection in spreadsheet applications.
package csvsafe

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// A Writer writes CSV rows. Call Flush after the last row.
type Writer struct {
	csvWriter *csv.Writer
	rowBuffer []string
}

// NewWriter returns a Writer that writes to output.
func NewWriter(output io.Writer) *Writer { return &Writer{csvWriter: csv.NewWriter(output)} }

// Write writes one row. A cell that a spreadsheet would evaluate as a formula is prefixed with an apostrophe.
// A negative number, such as -0.5, is not changed.
func (w *Writer) Write(cells ...string) error {
	w.rowBuffer = w.rowBuffer[:0]
	for _, cell := range cells {
		w.rowBuffer = append(w.rowBuffer, escapeFormulas(strings.Map(dropControlCharacter, cell)))
	}
	return w.csvWriter.Write(w.rowBuffer)
}

// Flush writes the buffered rows, and returns the first error of any write.
func (w *Writer) Flush() error {
	w.csvWriter.Flush()
	return w.csvWriter.Error()
}

// dropControlCharacter is a strings.Map function that prevents escape sequences in CSV that is printed to a terminal.
func dropControlCharacter(char rune) rune {
	if unicode.IsControl(char) && char != '\n' && char != '\t' && char != '\r' {
		return -1
	}
	return char
}

// formulaPrefixes are the characters that start a formula, and their full-width forms.
const formulaPrefixes = "-=+@＝＋－＠"

var (
	negativeNumberPattern = regexp.MustCompile(`^-\d+(\.\d+)?$`)
	// Some spreadsheet applications trim a cell before they evaluate it.
	formulaPattern = regexp.MustCompile(`^[\p{Z}\p{C}]*[` + formulaPrefixes + `]`)
	// In locales whose list separator is a semicolon, Excel also starts a cell at these characters, even inside quotes.
	embeddedFormulaPattern = regexp.MustCompile(`([;\t\r\n]"*)([=+@-])`)
)

func escapeFormulas(cell string) string {
	if !strings.ContainsAny(cell, formulaPrefixes) || negativeNumberPattern.MatchString(cell) {
		return cell
	}
	if strings.ContainsAny(cell, ";\t\r\n") {
		cell = embeddedFormulaPattern.ReplaceAllString(cell, "$1'$2")
	}
	if formulaPattern.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
