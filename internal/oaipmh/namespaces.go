package oaipmh

import (
	"bytes"
	"encoding/xml"
	"maps"
	"slices"
	"strings"
)

// IsDublinCoreNamespace reports whether an element in namespace counts as Dublin Core in an oai_dc container.
// It also accepts what misconfigured repositories send: no namespace, an OAI-PMH namespace, and the undeclared
// prefixes dc and dcterms, which encoding/xml reports in place of the namespace.
func IsDublinCoreNamespace(namespace string) bool {
	return strings.Contains(namespace, "purl.org/dc/") || strings.Contains(namespace, "openarchives.org/OAI/2.0") ||
		namespace == "" || namespace == "dc" || namespace == "dcterms"
}

// A namespaceDeclaration is an xmlns or xmlns:prefix attribute.
type namespaceDeclaration struct {
	attributeName xml.Name
	// markup is the serialized attribute, with a leading space.
	markup string
}

// collectNamespaces returns the declarations in scope inside ancestors, which are ordered from outermost to
// innermost. The result is sorted by prefix, so it does not depend on the order of the attributes.
func collectNamespaces(ancestors ...xml.StartElement) []namespaceDeclaration {
	attributesByName := map[string]xml.Attr{}
	for _, ancestor := range ancestors {
		for _, attribute := range ancestor.Attr {
			if attribute.Name.Space == "xmlns" {
				attributesByName["xmlns:"+attribute.Name.Local] = attribute
			} else if attribute.Name == (xml.Name{Local: "xmlns"}) {
				attributesByName["xmlns"] = attribute
			}
		}
	}
	var declarations []namespaceDeclaration
	for _, qualifiedName := range slices.Sorted(maps.Keys(attributesByName)) {
		attribute := attributesByName[qualifiedName]
		var escapedValue strings.Builder
		_ = xml.EscapeText(&escapedValue, []byte(attribute.Value)) // a strings.Builder never returns an error
		markup := " " + qualifiedName + `="` + escapedValue.String() + `"`
		declarations = append(declarations, namespaceDeclaration{attributeName: attribute.Name, markup: markup})
	}
	return declarations
}

// addNamespaces returns a copy of elementXML with declarations inserted after the name in its start tag.
// element is that start tag, parsed; a declaration that it overrides is omitted.
func addNamespaces(elementXML []byte, element xml.StartElement, declarations []namespaceDeclaration) []byte {
	capacity := len(elementXML)
	for _, declaration := range declarations {
		capacity += len(declaration.markup)
	}
	overriddenNames := map[xml.Name]bool{}
	for _, attribute := range element.Attr {
		overriddenNames[attribute.Name] = true
	}
	nameEnd := bytes.IndexAny(elementXML, " \t\r\n/>")
	result := append(make([]byte, 0, capacity), elementXML[:nameEnd]...)
	for _, declaration := range declarations {
		if !overriddenNames[declaration.attributeName] {
			result = append(result, declaration.markup...)
		}
	}
	return append(result, elementXML[nameEnd:]...)
}
