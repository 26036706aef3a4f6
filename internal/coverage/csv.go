package coverage

import (
	"io"
	"strconv"

	"harvest/internal/csvsafe"
)

// WriteCSV writes the report in long format: one row for each group and element.
// The element "any" represents any Dublin Core.
func (r *Report) WriteCSV(output io.Writer) error {
	writer := csvsafe.NewWriter(output)
	header := []string{
		"by", "group", "key", "element", "total_documents", "documents", "share", "share_low", "share_high",
		"total_sites", "sites", "site_mean", "values", "distinct",
	}
	if r.Change != nil {
		header = append(header, "share_before")
	}
	if err := writer.Write(header...); err != nil {
		return err
	}
	if r.GroupBy == "" || r.Change != nil {
		if err := r.writeCSVGroups(writer, "all", []Group{{Name: "all", Statistics: r.Statistics}}); err != nil {
			return err
		}
	}
	groupBy := string(r.GroupBy)
	groups := r.Groups
	if r.GroupBy == "" {
		groupBy = "kind"
		groups = r.Kinds
	}
	if err := r.writeCSVGroups(writer, groupBy, groups); err != nil {
		return err
	}
	return writer.Flush()
}

func (r *Report) writeCSVGroups(writer *csvsafe.Writer, groupBy string, groups []Group) error {
	for _, group := range groups {
		for _, row := range buildElementRows(group.Statistics) {
			cells := formatCSVRow(groupBy, group, row)
			if r.Change != nil {
				cells = append(cells, formatPreviousShare(row.Change))
			}
			if err := writer.Write(cells...); err != nil {
				return err
			}
		}
	}
	return nil
}

func formatCSVRow(groupBy string, group Group, row elementRow) []string {
	var lowerBound, upperBound, valueCount, distinctValueCount string
	if group.SiteCount >= 2 { // the variance between sites cannot be estimated from one site
		lowerBound = formatShare(row.Interval[0])
		upperBound = formatShare(row.Interval[1])
	}
	if row.Name != anyElementName {
		valueCount = strconv.Itoa(row.ValueCount)
		distinctValueCount = strconv.Itoa(row.DistinctValueCount)
	}
	return []string{
		groupBy, group.Name, group.Key, row.Name,
		strconv.Itoa(group.DocumentCount), strconv.Itoa(row.DocumentCount),
		formatShare(row.Share), lowerBound, upperBound,
		strconv.Itoa(group.SiteCount), strconv.Itoa(row.SiteCount), formatShare(row.SiteMean),
		valueCount, distinctValueCount,
	}
}

// formatPreviousShare returns "" for a group that the previous report does not have.
func formatPreviousShare(change *PrevalenceChange) string {
	if change == nil {
		return ""
	}
	return formatShare(change.PreviousShare)
}

func formatShare(share float64) string { return strconv.FormatFloat(share, 'f', 6, 64) }
