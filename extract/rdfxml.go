package extract

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"harvest/internal/textutil"
	"harvest/internal/xmlutil"
	"harvest/metadata"
)

// maxWrapperDepth limits how deep in other elements an rdf:RDF element, a Dublin Core element or a value is found.
const maxWrapperDepth = 4

// ParseXMP returns the Dublin Core statements in an XMP packet.
func ParseXMP(packet []byte) []metadata.Statement {
	parser := newRDFParser(xmlutil.DecodeCharset(bytes.NewReader(packet)), metadata.FromXMP)
	parser.parseRDFElements(0)
	return parser.buildStatements()
}

// ParseXMLRecord returns a statement for each Dublin Core element in documentXML,
// such as the properties of an office file.
func ParseXMLRecord(documentXML []byte, source metadata.Source) []metadata.Statement {
	parser := newRDFParser(xmlutil.DecodeCharset(bytes.NewReader(documentXML)), source)
	parser.parseDublinCoreElements(0)
	return parser.buildStatements()
}

// parseEmbeddedRDF adds the properties in RDF/XML markup that is part of the page.
func (p *htmlParser) parseEmbeddedRDF(markup []byte) {
	parser := newRDFParser(bytes.NewReader(markup), metadata.FromRDF)
	parser.parseRDFElements(0)
	for _, property := range parser.properties {
		p.addProperty(property)
	}
}

// An rdfParser collects the Dublin Core properties of the top-level nodes of RDF/XML.
type rdfParser struct {
	reader     *xmlutil.Reader
	source     metadata.Source
	properties []*property
}

func newRDFParser(input io.Reader, source metadata.Source) *rdfParser {
	return &rdfParser{reader: xmlutil.NewReader(input), source: source}
}

// parseRDFElements parses each rdf:RDF element among the descendants of the current element.
func (p *rdfParser) parseRDFElements(depth int) {
	for element := range p.reader.IterateChildren() {
		if strings.EqualFold(element.Name.Local, "RDF") {
			for node := range p.reader.IterateChildren() {
				p.parseNode(node)
			}
		} else if depth < maxWrapperDepth {
			p.parseRDFElements(depth + 1)
		}
	}
}

// parseDublinCoreElements parses each Dublin Core element among the descendants of the current element.
func (p *rdfParser) parseDublinCoreElements(depth int) {
	for element := range p.reader.IterateChildren() {
		if _, ok := formatDublinCoreName(element.Name); ok {
			p.parsePropertyElement(element, nil)
		} else if depth < maxWrapperDepth {
			p.parseDublinCoreElements(depth + 1)
		}
	}
}

func (p *rdfParser) parseNode(node xml.StartElement) {
	nodeID := xmlutil.GetAttribute(node, "about")
	subject := &item{id: nodeID, hasID: nodeID != ""}
	for _, attribute := range node.Attr {
		if name, ok := formatDublinCoreName(attribute.Name); ok {
			p.addProperty(property{name: name, value: attribute.Value, subject: subject})
		}
	}
	for element := range p.reader.IterateChildren() {
		p.parsePropertyElement(element, subject)
	}
}

func (p *rdfParser) parsePropertyElement(element xml.StartElement, subject *item) {
	name, isDublinCore := formatDublinCoreName(element.Name)
	if !isDublinCore {
		return
	}
	resourceURL := xmlutil.GetAttribute(element, "resource")
	template := property{
		name:     name,
		value:    resourceURL,
		language: xmlutil.GetAttribute(element, "lang"),
		isURL:    resourceURL != "",
		subject:  subject,
	}
	if template.isURL {
		p.addProperty(template)
		return
	}
	p.parseValues(template, 0)
}

// parseValues adds a copy of template for each value in the current element, which contains text,
// an RDF container, or a node that represents a value. template.value is the default for an empty element.
func (p *rdfParser) parseValues(template property, depth int) {
	var text strings.Builder
	initialCount := len(p.properties)
	for child := range p.reader.IterateMixedContent(&text) {
		hasValue := len(p.properties) > initialCount
		if depth >= maxWrapperDepth || hasValue && !isRDFContainerElement(child.Name.Local) {
			text.WriteString(p.reader.ReadText())
			continue
		}
		childTemplate := template
		childTemplate.language = cmp.Or(xmlutil.GetAttribute(child, "lang"), template.language)
		childTemplate.value = cmp.Or(xmlutil.GetAttribute(child, "resource"), xmlutil.GetAttribute(child, "about"))
		p.parseValues(childTemplate, depth+1)
	}
	if len(p.properties) == initialCount {
		template.value = cmp.Or(strings.TrimSpace(text.String()), template.value)
		p.addProperty(template)
	}
}

func isRDFContainerElement(localName string) bool {
	return localName == "li" || localName == "Bag" || localName == "Seq" || localName == "Alt"
}

func (p *rdfParser) addProperty(property property) {
	if property.value != "" && len(p.properties) < maxStatements {
		property.source = p.source
		p.properties = append(p.properties, &property)
	}
}

// buildStatements converts all properties to statements, whatever their subject.
func (p *rdfParser) buildStatements() []metadata.Statement {
	var statements []metadata.Statement
	for _, property := range p.properties {
		mapping, isMapped := mapDublinCoreName(getLocalName(property.name))
		if !isMapped {
			continue
		}
		if statement, ok := metadata.NewStatement(mapping.term, property.value, property.source, true); ok {
			statement.Name = property.name
			statement.Lang = textutil.NormalizeWhitespace(strings.TrimPrefix(property.language, "x-default"))
			statements = append(statements, statement)
		}
	}
	return statements
}

// formatDublinCoreName returns name with the prefix dc or dcterms, and reports whether it is in a Dublin Core
// namespace. Those two prefixes are accepted without a declaration.
func formatDublinCoreName(name xml.Name) (string, bool) {
	if strings.Contains(name.Space, "terms") {
		return "dcterms:" + name.Local, isDublinCoreNamespace(name.Space) || name.Space == "dcterms"
	}
	return "dc:" + name.Local, isDublinCoreNamespace(name.Space) || strings.EqualFold(name.Space, "dc")
}
