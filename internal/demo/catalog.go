package demo

import (
	"encoding/csv"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
)

const catalogColumnCount = 9

// parseCatalog returns the pages of a sample site, with the home page first.
//
// A catalog file has one line per page, with nine columns separated by "|": path, markup, title, creator, date,
// type, subjects, language and text. A path that ends in a slash starts a directory. The following pages are in
// that directory, and inherit its markup if their own is empty. A date range such as 1891..1914 produces one page
// per year, with the year substituted for "{year}".
func parseCatalog(input io.Reader) ([]*page, error) {
	reader := csv.NewReader(input)
	reader.Comma = '|'
	reader.FieldsPerRecord = catalogColumnCount
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	var pages []*page
	var currentDirectory *page
	directoriesByPath := map[string]*page{}
	for _, row := range rows {
		for _, current := range expandYearRange(parseCatalogRow(row)) {
			if strings.HasSuffix(current.Path, "/") {
				directoryPath := path.Clean(current.Path)
				current.setParent(directoriesByPath[path.Dir(directoryPath)])
				directoriesByPath[directoryPath] = current
				currentDirectory = current
			} else {
				current.Path = currentDirectory.Path + current.Path
				current.setParent(currentDirectory)
			}
			pages = append(pages, current)
		}
	}
	return pages, nil
}

func parseCatalogRow(row []string) page {
	return page{
		Path: row[0], Markup: row[1], Title: row[2], Creator: row[3], Date: row[4],
		Type: row[5], Subjects: row[6], Language: row[7], Text: row[8],
	}
}

// expandYearRange returns a copy of prototype for each year of its date range, or one copy if its date is not a range.
func expandYearRange(prototype page) []*page {
	var firstYear, lastYear int
	if _, err := fmt.Sscanf(prototype.Date, "%d..%d", &firstYear, &lastYear); err != nil {
		return []*page{&prototype}
	}
	var pages []*page
	for year := firstYear; year <= lastYear; year++ {
		yearPage := prototype
		yearPage.Date = strconv.Itoa(year)
		for _, field := range []*string{&yearPage.Path, &yearPage.Title, &yearPage.Text} {
			*field = strings.ReplaceAll(*field, "{year}", yearPage.Date)
		}
		pages = append(pages, &yearPage)
	}
	return pages
}
