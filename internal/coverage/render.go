package coverage

import (
	"embed"
	"fmt"
	htmltemplate "html/template"
	"io"
	"math"
	"slices"
	"strings"
	texttemplate "text/template"
	"time"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

//go:embed templates
var templateFiles embed.FS

// Style is the stylesheet of the HTML report.
//
//go:embed templates/report.css
var Style string

const (
	// anyElementName is the name of the table row for any Dublin Core.
	anyElementName = "any"
	// heatMapLevelCount is the number of CSS classes shade1, shade2 and so on, for shares above 0.
	heatMapLevelCount = 5
	// textBarWidth is the width in characters of a bar in the text report.
	textBarWidth = 20
)

// WriteText writes the report as plain text for a terminal.
func (a *Analysis) WriteText(output io.Writer) error {
	textTemplate := texttemplate.New("report.txt").Funcs(buildTemplateFunctions(""))
	return texttemplate.Must(textTemplate.ParseFS(templateFiles, "templates/report.txt")).Execute(output, a)
}

// WriteHTML writes the report as a self-contained HTML page.
func (a *Analysis) WriteHTML(output io.Writer) error { return parseHTMLTemplate("").Execute(output, a) }

// RenderFragment returns the report as HTML for inclusion in a page. Its counts link to listURL,
// with the arguments of [Analysis.ListInstances] in the query parameters "list" and "kind".
func (a *Analysis) RenderFragment(listURL string) (htmltemplate.HTML, error) {
	var fragment strings.Builder
	err := parseHTMLTemplate(listURL).ExecuteTemplate(&fragment, "report", a)
	return htmltemplate.HTML(fragment.String()), err // html/template has escaped all harvested text
}

func parseHTMLTemplate(listURL string) *htmltemplate.Template {
	htmlTemplate := htmltemplate.New("report.html").Funcs(buildTemplateFunctions(listURL))
	return htmltemplate.Must(htmlTemplate.ParseFS(templateFiles, "templates/report.html"))
}

// buildTemplateFunctions returns the functions of both templates. listURL is "" for a report without links.
func buildTemplateFunctions(listURL string) texttemplate.FuncMap {
	return texttemplate.FuncMap{
		"buildElementRows":    buildElementRows,
		"computeRatio":        computeRatio,
		"formatBar":           formatBar,
		"formatCount":         i18n.FormatCount,
		"formatDate":          func(timestamp time.Time) string { return timestamp.Format(time.DateOnly) },
		"formatPercent":       func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
		"formatPoints":        func(shareDelta float64) string { return fmt.Sprintf("%+.1f", 100*shareDelta) },
		"getHeatMapLevel":     func(share float64) int { return int(math.Ceil(heatMapLevelCount * share)) },
		"getListURL":          func() string { return listURL },
		"getMaxCount":         func(histogram [elementCount + 1]int) int { return slices.Max(histogram[:]) },
		"getStylesheet":       func() htmltemplate.CSS { return htmltemplate.CSS(Style) },
		"isHTTP":              urlutil.IsHTTP,
		"limitCounts":         func(limit int, counts []Count) []Count { return counts[:min(limit, len(counts))] },
		"listElements":        metadata.ListElements,
		"roundPercent":        func(share float64) int { return int(math.Round(100 * share)) },
		"sanitizeForTerminal": textutil.SanitizeForTerminal,
		"sortCounts":          sortCounts[string],
		"sortOutcomeCounts":   sortCounts[model.Outcome],
		"stripSeedOptions":    stripSeedOptions,
		"subtract":            func(minuend, subtrahend int) int { return minuend - subtrahend },
	}
}

// An elementRow is one row of a table of elements.
type elementRow struct {
	Name string
	ElementUsage
	// Change is nil unless the statistics were compared with a previous report.
	Change *PrevalenceChange
}

// buildElementRows returns the row for any Dublin Core, followed by one row per element.
func buildElementRows(statistics Statistics) []elementRow {
	anyElementRow := elementRow{Name: anyElementName, ElementUsage: ElementUsage{Prevalence: statistics.AnyElement}}
	if statistics.Change != nil {
		anyElementRow.Change = &statistics.Change.AnyElement
	}
	rows := []elementRow{anyElementRow}
	for _, element := range elements {
		row := elementRow{Name: string(element), ElementUsage: *statistics.Elements[element]}
		if statistics.Change != nil {
			row.Change = statistics.Change.Elements[element]
		}
		rows = append(rows, row)
	}
	return rows
}

// sortCounts returns the entries of frequencies in descending order.
func sortCounts[Name ~string](frequencies map[Name]int) []Count {
	var counts []Count
	for name, frequency := range frequencies {
		counts = append(counts, Count{Name: string(name), Frequency: frequency})
	}
	return selectTopCounts(counts, maxListedNames)
}

func formatBar(share float64) string {
	filledWidth := int(math.Ceil(textBarWidth * share))
	return strings.Repeat("█", filledWidth) + strings.Repeat("·", textBarWidth-filledWidth)
}

// stripSeedOptions returns the URL in seedLine, without its query and the seed's options.
func stripSeedOptions(seedLine string) string { return seedLine[:strings.IndexAny(seedLine+" ", "? ")] }
