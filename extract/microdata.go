package extract

import (
	"strings"

	"harvest/metadata"
)

// parseMicrodata adds the microdata properties of the current start tag and updates scope for its descendants.
// It returns the properties whose value is the text of the element.
func (p *htmlParser) parseMicrodata(tagName string, scope *annotationScope) (textProperties []*property) {
	attributes := &p.attributes
	subject := scope.microdataItem
	properties := p.addMicrodataProperties(subject)
	if attributes.itemScope == nil {
		if tagName == "object" || tagName == "span" {
			return p.assignAttributeValues(properties, nil)
		}
		return p.assignAttributeValues(properties, getFirstPresent(attributes.href, attributes.src))
	}
	// Themes put a WebPage item on html or body. An article item inside it still describes the page.
	isInOtherItem := subject != nil && (subject.isNested || !strings.HasSuffix(subject.itemType, "Page"))
	childItem := p.newItem(attributes.itemID, attributes.itemType, attributes.itemProp != nil || isInOtherItem)
	childItem.parentProperties = properties
	scope.microdataItem = childItem
	if strings.HasSuffix(childItem.itemType, "WebSite") {
		for _, property := range properties {
			property.name = "" // a property whose value is the whole site maps to no term
		}
	}
	return p.assignAttributeValues(properties, attributes.itemID)
}

// addMicrodataProperties adds a property of subject for each name in itemprop, and returns the properties that take
// their value from the current tag. If subject is itself a property value, its name or URL becomes that value.
func (p *htmlParser) addMicrodataProperties(subject *item) []*property {
	var properties []*property
	for name := range strings.FieldsSeq(string(p.attributes.itemProp)) {
		if p.isMetadataTruncated {
			break
		}
		if subject != nil && subject.parentProperties != nil {
			if name == "name" || name == "url" && prefersURLValue(subject.parentProperties[0].name) {
				properties = subject.parentProperties
			}
			continue
		}
		if subject != nil && !strings.Contains(name, ":") {
			name = getTypeNamespace(subject.itemType) + name
		}
		properties = append(properties, &property{
			name:     name,
			language: string(p.attributes.lang),
			source:   metadata.FromMicrodata,
			subject:  subject,
		})
		p.addProperty(properties[len(properties)-1])
	}
	return properties
}

// getTypeNamespace returns the namespace of the unprefixed property names of an item of type itemType.
func getTypeNamespace(itemType string) string {
	firstType, _, _ := strings.Cut(itemType, " ")
	namespace := firstType[:strings.LastIndexAny(firstType, "/#")+1]
	return strings.Replace(namespace, "/dcmitype/", "/terms/", 1)
}
