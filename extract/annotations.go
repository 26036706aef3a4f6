package extract

import (
	"bytes"
	"cmp"

	"harvest/metadata"
)

// maxNestedCaptures limits the nesting of captures, because each one copies all the text inside it.
const maxNestedCaptures = 8

// An annotationScope is the RDFa and microdata context inside an element. A nil item means the page.
type annotationScope struct {
	rdfaSubject    *item
	rdfaVocabulary string
	microdataItem  *item
}

// A textCapture assigns the text of an element to properties when the element is closed.
type textCapture struct {
	// startOffset is the offset in htmlParser.capturedText at which the text of the element starts.
	startOffset int
	properties  []*property
}

// parseAnnotations parses the RDFa and microdata of the current start tag. It sets the scope and capture of element.
func (p *htmlParser) parseAnnotations(element *openElement) {
	prefixPairs := bytes.Fields(p.attributes.prefixes)
	for i := 0; i+1 < len(prefixPairs); i += 2 {
		p.declarePrefix(string(bytes.TrimSuffix(prefixPairs[i], []byte(":"))), string(prefixPairs[i+1]))
	}
	scope := *element.scope
	textProperties := p.parseRDFa(element.tag.name, &scope)
	textProperties = append(textProperties, p.parseMicrodata(element.tag.name, &scope)...)
	if scope != *element.scope {
		element.scope = &scope
	}
	if len(textProperties) > 0 && p.openCaptureCount < maxNestedCaptures {
		element.capture = &textCapture{startOffset: len(p.capturedText.bytes), properties: textProperties}
		p.openCaptureCount++
	}
}

func (p *htmlParser) endCapture(capture *textCapture) {
	for _, property := range capture.properties {
		if property.value == "" && p.reserveValueBytes(len(p.capturedText.bytes)-capture.startOffset) {
			property.value = string(p.capturedText.bytes[capture.startOffset:])
		}
	}
	p.openCaptureCount--
	if p.openCaptureCount == 0 {
		p.capturedText.bytes = p.capturedText.bytes[:0]
	}
}

// assignAttributeValues sets the values of properties from targetURL, which may be nil, or from the attributes of
// the current tag. It returns the properties that take the text of the element instead.
func (p *htmlParser) assignAttributeValues(properties []*property, targetURL []byte) (textProperties []*property) {
	literal := getFirstPresent(p.attributes.content, p.attributes.datetime)
	for _, property := range properties {
		switch {
		case !p.reserveValueBytes(len(targetURL) + len(literal)):
			return nil
		case targetURL != nil && (prefersURLValue(property.name) || property.source == metadata.FromLink):
			property.value = cmp.Or(string(targetURL), "#")
			property.isURL = true
		case property.isURL:
			// An enclosing element has already assigned a URL.
		case literal != nil:
			property.value = string(literal)
		default:
			// For a property such as creator, the anchor text is more useful than the URL.
			textProperties = append(textProperties, property)
		}
	}
	return textProperties
}
