package extract

import (
	"strings"

	"harvest/metadata"
)

// parseRDFa adds the RDFa properties of the current start tag and updates scope for its descendants.
// It returns the properties whose value is the text of the element.
func (p *htmlParser) parseRDFa(tagName string, scope *annotationScope) (textProperties []*property) {
	attributes := &p.attributes
	if attributes.vocab != nil {
		scope.rdfaVocabulary = string(attributes.vocab)
	}
	propertyNames := string(attributes.property)
	source := metadata.FromRDFa
	if tagName == "meta" || tagName == "link" {
		if strings.EqualFold(propertyNames, string(attributes.name)) {
			return nil // handleMeta or handleLink has already added the property
		}
		source = metadata.Source(tagName)
	} else if attributes.hasPrefixedRel() {
		propertyNames += " " + string(attributes.rel)
	}
	if attributes.about != nil {
		scope.rdfaSubject = p.newItem(attributes.about, attributes.typeOf, false)
	}
	subject := scope.rdfaSubject
	properties := p.addRDFaProperties(propertyNames, source, scope)
	targetURL := getFirstPresent(attributes.resource, attributes.href, attributes.src)
	scope.rdfaSubject = p.selectChildSubject(subject, properties, targetURL)
	if subject != nil && subject.parentProperties != nil && isLabelProperty(string(attributes.property)) {
		properties = subject.parentProperties
	}
	return p.assignAttributeValues(properties, targetURL)
}

// addRDFaProperties adds and returns a property without a value for each of the space-separated propertyNames.
func (p *htmlParser) addRDFaProperties(
	propertyNames string, source metadata.Source, scope *annotationScope,
) []*property {
	var properties []*property
	for name := range strings.FieldsSeq(propertyNames) {
		if p.isMetadataTruncated {
			break
		}
		if !strings.Contains(name, ":") {
			name = scope.rdfaVocabulary + name
		}
		properties = append(properties, &property{
			name:     name,
			scheme:   string(p.attributes.scheme),
			language: string(p.attributes.lang),
			source:   source,
			subject:  scope.rdfaSubject,
		})
		p.addProperty(properties[len(properties)-1])
	}
	return properties
}

// selectChildSubject returns the subject for the descendants of the current tag, which states properties of subject.
func (p *htmlParser) selectChildSubject(subject *item, properties []*property, targetURL []byte) *item {
	attributes := &p.attributes
	hasProperties := len(properties) > 0
	switch {
	case attributes.about == nil && (attributes.typeOf != nil || attributes.resource != nil && !hasProperties):
		isNested := hasProperties || subject != nil && p.stack.getTop().tag.name != "html"
		childSubject := p.newItem(targetURL, attributes.typeOf, isNested)
		childSubject.parentProperties = properties
		return childSubject
	case attributes.property == nil && hasProperties: // the descendants of a rel describe its object
		return &item{isNested: true, parentProperties: properties}
	}
	return subject
}

// isLabelProperty reports whether the property propertyName gives the display name of its subject.
func isLabelProperty(propertyName string) bool {
	switch getLocalName(propertyName) {
	case "name", "label", "prefLabel", "title", "value":
		return true
	}
	return false
}
