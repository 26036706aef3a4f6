package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harvest/internal/textutil"
	"harvest/metadata"
)

// The maximum length of a warning, and of a value quoted in it.
const (
	maxWarningBytes     = 400
	maxQuotedValueBytes = 80
)

// validateStatement adds a warning to document if the value of a Dublin Core statement cannot be interpreted.
func validateStatement(document *metadata.Document, statement metadata.Statement) {
	problem := describeValueProblem(statement)
	if problem == "" {
		return
	}
	name := cmp.Or(statement.Name, string(statement.Term))
	addWarning(document, fmt.Sprintf("%s %q %s", name, truncateText(statement.Value, maxQuotedValueBytes), problem))
}

// describeValueProblem returns what is wrong with the value of statement and how to fix it, or "".
func describeValueProblem(statement metadata.Statement) string {
	element := statement.Element
	switch {
	case element == metadata.Date && statement.Normalized == "":
		return "is not a recognized date. Write it as 1997, 1997-07 or 1997-07-16."
	case element == metadata.Date && len(statement.Normalized) == 4 && strings.Count(statement.Value, "/") == 2:
		return "has an ambiguous order of day and month, so only the year is used. Write it as 1997-07-16."
	case element == metadata.Language && statement.Normalized == "":
		return "is not a recognized language. Use an ISO 639 code, such as en or swe."
	case statement.Term == "title" && metadata.IsPlaceholderTitle(statement.Value):
		return "is a placeholder title. Give the title of the work."
	case element == metadata.RelationElement && strings.HasPrefix(strings.ToLower(statement.Value), "javascript:"):
		return "is a script and is kept as text. Give an http or https URL."
	}
	return ""
}

// addWarning adds message to document, unless it is a duplicate or document already has maxWarnings.
func addWarning(document *metadata.Document, message string) {
	message = textutil.NormalizeWhitespace(truncateText(message, maxWarningBytes))
	if len(document.Warnings) < maxWarnings && !slices.Contains(document.Warnings, message) {
		document.Warnings = append(document.Warnings, message)
	}
}
