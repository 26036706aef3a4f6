package extract

import (
	"strings"

	"harvest/internal/textutil"
	"harvest/metadata"
)

const (
	dcTermsNamespace   = "http://purl.org/dc/terms/"
	schemaOrgNamespace = "https://schema.org/"
)

// A termMapping is the DCMI term that a property name maps to.
type termMapping struct {
	term   metadata.Term
	source metadata.Source
	// isDublinCore is true if the name itself is in the Dublin Core vocabulary.
	isDublinCore bool
	// scheme is the identifier scheme that the name implies, such as ISBN.
	scheme string
}

// mapPropertyName returns the mapping for the name of property. It reports false if there is none.
func (p *htmlParser) mapPropertyName(property *property) (termMapping, bool) {
	namespace, localName := p.expandName(property.name)
	switch {
	case isDublinCoreNamespace(namespace):
		mapping, isMapped := mapDublinCoreName(localName)
		mapping.source = property.source
		if !isMapped && strings.TrimSpace(property.value) != "" {
			p.addWarningf("%s is not a Dublin Core term and is ignored. "+
				"Use one of the fifteen elements, such as DC.title, DC.creator or DC.subject.", property.name)
		}
		return mapping, isMapped
	case strings.Contains(namespace, "//schema.org") || strings.Contains(namespace, "//www.schema.org"):
		term, isMapped := schemaOrgTerms[localName]
		return termMapping{term: term, source: property.source}, isMapped
	case property.source == metadata.FromMeta:
		return p.mapMetaName(property)
	}
	return termMapping{}, false
}

// mapMetaName maps a meta tag of another vocabulary. It also records the site name or platform that the tag reveals.
func (p *htmlParser) mapMetaName(property *property) (termMapping, bool) {
	name := strings.TrimPrefix(strings.ToLower(property.name), "bepress_")
	if name == "og:site_name" {
		p.hints.siteName = textutil.NormalizeWhitespace(property.value)
	}
	mapping, isMapped := metaTagMappings[name]
	if mapping.source == metadata.FromEPrints {
		p.page.Platform = "EPrints"
	}
	return mapping, isMapped
}

func (p *htmlParser) declarePrefix(prefix, namespace string) {
	if p.namespacesByPrefix == nil {
		p.namespacesByPrefix = map[string]string{}
	}
	p.namespacesByPrefix[strings.ToLower(prefix)] = namespace
}

// expandName splits a URL or a prefixed name into its namespace and local name.
// The conventional prefixes need no declaration, and an incorrect declaration does not override them.
func (p *htmlParser) expandName(name string) (namespace, localName string) {
	if strings.Contains(name, "://") {
		localOffset := strings.LastIndexAny(name, "/#") + 1
		return name[:localOffset], name[localOffset:]
	}
	separatorIndex := strings.IndexAny(name, ".:")
	if separatorIndex < 0 {
		return "", name
	}
	prefix := strings.ToLower(name[:separatorIndex])
	localName = name[separatorIndex+1:]
	switch prefix {
	case "dc", "dcterms", "dct", "dcterm", "dcq", "dc11":
		return dcTermsNamespace, localName
	case "schema":
		return schemaOrgNamespace, localName
	}
	return p.namespacesByPrefix[prefix], localName
}

// getLocalName returns the part of propertyName after its namespace or last prefix.
func getLocalName(propertyName string) string {
	return propertyName[strings.LastIndexAny(propertyName, "/#:.")+1:]
}

// isDublinCoreNamespace reports whether namespace is a current or historical namespace of Dublin Core.
func isDublinCoreNamespace(namespace string) bool {
	if namespace == dcTermsNamespace {
		return true
	}
	namespace = strings.ToLower(namespace)
	for _, substring := range []string{
		"purl.org/dc/elements", "purl.org/dc/terms", "purl.org/dc/qualifiers",
		"/metadata/dublin_core", "dublincore.org/documents/dc",
	} {
		if strings.Contains(namespace, substring) {
			return true
		}
	}
	return strings.HasSuffix(strings.TrimRight(namespace, "/#"), "purl.org/dc")
}

// mapDublinCoreName maps a localName such as "title", "Date.Issued" or "Creator.PersonalName".
// An unknown qualifier is ignored, so the name maps to its element.
func mapDublinCoreName(localName string) (termMapping, bool) {
	elementName, qualifiers, _ := strings.Cut(strings.ReplaceAll(localName, ":", "."), ".")
	qualifier, _, _ := strings.Cut(qualifiers, ".")
	term, isTerm := metadata.LookupTerm(elementName)
	mapping := termMapping{term: term, isDublinCore: true}
	if !isTerm || qualifier == "" {
		return mapping, isTerm
	}
	if refinement, ok := metadata.LookupTerm(qualifier); ok && refinement.GetElement() == term.GetElement() {
		mapping.term = refinement
	} else {
		mapping.scheme = getIdentifierScheme(qualifier)
	}
	return mapping, true
}

// getIdentifierScheme returns name in upper case if it is ISBN, ISSN or DOI, or else "".
func getIdentifierScheme(name string) string {
	scheme := strings.ToUpper(name)
	if scheme == "ISBN" || scheme == "ISSN" || scheme == "DOI" {
		return scheme
	}
	return ""
}

// prefersURLValue reports whether the value of the property propertyName is the target of a link, not its text.
func prefersURLValue(propertyName string) bool {
	term, _ := metadata.LookupTerm(getLocalName(propertyName))
	switch term.GetElement() {
	case metadata.RelationElement, metadata.Identifier, metadata.SourceElement:
		return true
	default:
		return term == "license"
	}
}
