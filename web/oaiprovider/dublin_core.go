package oaiprovider

import (
	"encoding/xml"
	"slices"

	"harvest/internal/urlutil"
	"harvest/metadata"
)

// The oai_dc metadata format.
const (
	dublinCorePrefix    = "oai_dc"
	dublinCoreSchema    = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
	dublinCoreNamespace = "http://www.openarchives.org/OAI/2.0/oai_dc/"
	elementsNamespace   = "http://purl.org/dc/elements/1.1/"
)

// A dublinCore is an oai_dc:dc element.
type dublinCore struct {
	ContainerNamespace string `xml:"xmlns:oai_dc,attr"`
	ElementsNamespace  string `xml:"xmlns:dc,attr"`
	XSINamespace       string `xml:"xmlns:xsi,attr"`
	SchemaLocation     string `xml:"xsi:schemaLocation,attr"`
	Elements           []dublinCoreElement
}

type dublinCoreElement struct {
	XMLName  xml.Name
	Language string `xml:"xml:lang,attr,omitempty"`
	Value    string `xml:",chardata"`
}

func newDublinCore() *dublinCore {
	return &dublinCore{
		ContainerNamespace: dublinCoreNamespace,
		ElementsNamespace:  elementsNamespace,
		XSINamespace:       xsiNamespace,
		SchemaLocation:     dublinCoreNamespace + " " + dublinCoreSchema,
	}
}

// addElement appends an element, unless value is empty. language may be empty.
func (d *dublinCore) addElement(element metadata.Element, value, language string) {
	if value == "" {
		return
	}
	d.Elements = append(d.Elements, dublinCoreElement{
		XMLName:  xml.Name{Local: "dc:" + string(element)},
		Language: metadata.ReadLanguageCode(language),
		Value:    value,
	})
}

// convertToDublinCore returns the metadata of document as unqualified Dublin Core. That has no refinements to
// distinguish several titles, dates or identifiers, so the value that the site displays comes first.
func convertToDublinCore(document *metadata.Document) *dublinCore {
	result := newDublinCore()
	for _, element := range metadata.ListElements() {
		statements := document.GetPreferredStatements(element)
		primaryValue := getPrimaryValue(document, element, statements)
		result.addElement(element, primaryValue, "")
		for _, statement := range statements {
			value := statement.Value
			if relation, _ := metadata.NewRelation(statement, document.URL); relation.URL != "" {
				value = relation.URL // absolute, unlike the stated value
			}
			if value != primaryValue {
				result.addElement(element, value, statement.Lang)
			}
		}
	}
	return result
}

// getPrimaryValue returns the value of element that must precede statements, or "" if there is none.
func getPrimaryValue(document *metadata.Document, element metadata.Element, statements []metadata.Statement) string {
	switch {
	case element == metadata.Title:
		return document.Title
	case element == metadata.Identifier && urlutil.IsHTTP(document.URL):
		return document.URL
	case element == metadata.Language && len(statements) == 0:
		return document.Language
	case element == metadata.Date && len(statements) > 1:
		displayedDate := document.Date()
		dateIndex := slices.IndexFunc(statements, func(statement metadata.Statement) bool {
			return statement.Normalized == displayedDate
		})
		if dateIndex >= 0 {
			return statements[dateIndex].Value
		}
	}
	return ""
}
