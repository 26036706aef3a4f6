package crosswalk

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"harvest/extract/internal/filelimit"
	"harvest/internal/oaipmh"
	"harvest/internal/textutil"
	"harvest/internal/xmlutil"
	"harvest/metadata"
)

// typicalStatementCount is the initial capacity for the statements of one record.
const typicalStatementCount = 16

// mapOAIDC is the [Crosswalk] for unqualified Dublin Core. It returns one document, which has no statements if the
// record has no payload. Of several metadata elements, the last one is used.
func mapOAIDC(recordXML []byte) ([]metadata.Document, error) {
	reader := xmlutil.NewBytesReader(recordXML)
	statements := make([]metadata.Statement, 0, typicalStatementCount)
	for range iterateMetadataElements(reader) {
		statements = statements[:0]
		for container := range reader.IterateChildren() {
			statements = appendDublinCoreStatements(statements, reader, container)
		}
	}
	if err := reader.Err(); err != nil {
		return nil, fmt.Errorf("the oai_dc record is malformed: %w", err)
	}
	return []metadata.Document{{Statements: statements}}, nil
}

// appendDublinCoreStatements appends a statement for each non-empty Dublin Core child of container,
// which is the current element of reader.
func appendDublinCoreStatements(
	statements []metadata.Statement, reader *xmlutil.Reader, container xml.StartElement,
) []metadata.Statement {
	defaultLanguage := xmlutil.GetAttribute(container, "lang")
	for element := range reader.IterateChildren() {
		if len(statements) > filelimit.MaxStatements {
			break // MapRecord rejects the record
		}
		term, isTerm := metadata.LookupTerm(element.Name.Local)
		if !isTerm || !oaipmh.IsDublinCoreNamespace(element.Name.Space) {
			continue
		}
		statement, hasValue := metadata.NewStatement(term, reader.ReadText(), metadata.FromOAI, true)
		if !hasValue {
			continue
		}
		schemaType := xmlutil.GetAttribute(element, "type") // for example xsi:type="dcterms:ISBN"
		statement.Name = "dc:" + element.Name.Local
		statement.Lang = textutil.NormalizeWhitespace(cmp.Or(xmlutil.GetAttribute(element, "lang"), defaultLanguage))
		statement.Scheme = textutil.NormalizeWhitespace(schemaType[strings.IndexByte(schemaType, ':')+1:])
		statements = append(statements, statement)
	}
	return statements
}

// resemblesOAIDC reports whether the root element of the payload is named dc,
// or whether it or one of its children is in a Dublin Core namespace.
func resemblesOAIDC(recordXML []byte) bool {
	reader := xmlutil.NewBytesReader(recordXML)
	for root := range iteratePayloadRoots(reader) {
		if root.Name.Local == "dc" || oaipmh.IsDublinCoreNamespace(root.Name.Space) {
			return true
		}
		for element := range reader.IterateChildren() {
			if oaipmh.IsDublinCoreNamespace(element.Name.Space) {
				return true
			}
		}
	}
	return false
}
