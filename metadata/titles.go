package metadata

import (
	"regexp"
	"strings"
)

// maxPlaceholderSpaces is the most spaces in a placeholder title, except in one that Microsoft Office generates.
const maxPlaceholderSpaces = 3

var placeholderTitlePattern = regexp.MustCompile(`(?i)^(?:` +
	`(?:untitled|no title|new page|new document|document|slide|folie|diapositiv[ae]|powerpoint presentation|` +
	`title|page title|insert title here|unbenanntes dokument|unbenannt|ohne titel|neue seite|` +
	`document sans (?:titre|nom)|sans titre|nouvelle page|documento sin t[ií]tulo|sin t[ií]tulo|senza titolo|` +
	`naamloos document|namnl[öo]st dokument|無題ドキュメント|无标题文档)(?:[ -](?:document|page|normal page))?[ -]?\d*` +
	`|microsoft (?:word|powerpoint|excel) - .*|\S+\.(?:docx?|rtf|odt|pptx?|pdf|dvi|indd|qxd|tex))$`)

// IsPlaceholderTitle reports whether title is empty, a file name,
// or the default title of an authoring tool, such as "Untitled Document".
func IsPlaceholderTitle(title string) bool {
	if title == "" {
		return true
	}
	if strings.Count(title, " ") > maxPlaceholderSpaces && !strings.HasPrefix(title, "Microsoft ") {
		return false
	}
	return placeholderTitlePattern.MatchString(title)
}
