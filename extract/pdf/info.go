package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/requests"

	"harvest/metadata"
)

// infoEntries maps the keys of the Info dictionary to terms.
var infoEntries = []struct {
	key  string
	term metadata.Term
}{
	{"Title", "title"},
	{"Author", "creator"},
	{"Subject", "description"},
	{"Keywords", "subject"},
	{"CreationDate", "created"},
}

// readInfoStatements returns a statement for each of infoEntries that has a value.
func (d sandboxedDocument) readInfoStatements() []metadata.Statement {
	var statements []metadata.Statement
	for _, entry := range infoEntries {
		response, err := d.instance.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: d.handle, Tag: entry.key})
		if err != nil {
			continue
		}
		value := convertDate(response.Value)
		if statement, ok := metadata.NewStatement(entry.term, value, metadata.FromFile, false); ok {
			statement.Name = entry.key
			statements = append(statements, statement)
		}
	}
	return statements
}

// convertDate converts a PDF date, D:YYYYMMDD with an optional time, to YYYY-MM-DD. Any other value is unchanged.
func convertDate(value string) string {
	digits, isDate := strings.CutPrefix(value, "D:")
	if !isDate || len(digits) < len("YYYYMMDD") {
		return value
	}
	return digits[:4] + "-" + digits[4:6] + "-" + digits[6:8]
}

// mergeStatements returns xmpStatements, followed by those infoStatements whose element is not among them.
func mergeStatements(xmpStatements, infoStatements []metadata.Statement) []metadata.Statement {
	xmpDocument := metadata.Document{Statements: xmpStatements}
	statements := xmpStatements
	for _, statement := range infoStatements {
		if len(xmpDocument.GetPreferredStatements(statement.Element)) == 0 {
			statements = append(statements, statement)
		}
	}
	return statements
}
