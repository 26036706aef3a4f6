package extract

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"harvest/internal/platform"
	"harvest/internal/textutil"
)

// handleElement applies the meaning of the current start tag. It reports whether it has also consumed
// the content of the element, which is then not pushed on the stack.
func (p *htmlParser) handleElement(tag *tagInfo, isSelfClosing bool) (isContentConsumed bool) {
	attributes := &p.attributes
	switch tag.name {
	case "a", "area":
		if attributes.href != nil && !containsToken(attributes.rel, "nofollow") {
			p.links.addReference(attributes.href)
		}
	case "frame":
		p.links.addReference(attributes.src)
		p.frames.addReference(attributes.src)
	case "iframe":
		p.links.addReference(attributes.src)
	case "img":
		p.writeText(attributes.alt)
		p.addTagSeparator(tag)
	case "base":
		if p.baseHref == "" {
			p.baseHref = string(attributes.href)
		}
	case "html":
		p.hints.language = string(attributes.lang)
	case "meta":
		p.handleMeta()
	case "link":
		p.handleLink()
	case "body":
		p.bodyClasses = cmp.Or(p.bodyClasses, string(attributes.class))
	case "li", "ul", "ol":
		p.openListElement(tag)
	case "ds-app":
		p.detector.AddGenerator("DSpace")
	case "rdf:rdf":
		p.parseEmbeddedRDF(p.readOuterMarkup(tag))
		return true
	case "title", "style", "script":
		if !isSelfClosing {
			p.handleRawTextElement(tag)
		}
		return true
	}
	return false
}

// handleRawTextElement consumes the content of a title, style or script element.
func (p *htmlParser) handleRawTextElement(tag *tagInfo) {
	mediaType := strings.ToLower(string(p.attributes.mediaType))
	isDataBlock := strings.Contains(mediaType, "ld+json") || strings.Contains(mediaType, "rdf+xml")
	if tag.name == "script" && !isDataBlock {
		p.page.HasScripts = true
		p.detector.AddAssetURL(p.attributes.src)
	}
	tokenType := p.readToken()
	if tokenType != html.TextToken {
		return
	}
	switch {
	case tag.name == "title" && p.hints.title == "" && !p.stack.isOpen("svg"):
		p.hints.title = textutil.NormalizeWhitespace(string(p.tokenizer.Text()))
	case isDataBlock && strings.Contains(mediaType, "json"):
		p.parseJSONLD(p.tokenizer.Text())
	case isDataBlock:
		p.parseEmbeddedRDF(p.tokenizer.Text())
	case p.getMarkup().NamespacePattern != nil && p.page.Namespace == "":
		if match := p.getMarkup().NamespacePattern.FindSubmatch(p.tokenizer.Raw()); match != nil {
			p.page.Namespace = string(match[1])
		}
	}
}

// readOuterMarkup consumes and returns the markup from the current start tag to the end tag of tag.
// If the end tag is missing, it stops at the next block-level tag.
func (p *htmlParser) readOuterMarkup(tag *tagInfo) []byte {
	markup := slices.Clone(p.tokenizer.Raw())
	for {
		tokenType := p.readToken()
		if tokenType == html.ErrorToken {
			return markup
		}
		rawToken := p.tokenizer.Raw()
		markup = append(markup, rawToken...)
		if tokenType != html.StartTagToken && tokenType != html.EndTagToken {
			continue
		}
		nextTag, _ := p.stack.parseTagName(bytes.TrimLeft(rawToken, "</"))
		if nextTag == tag || nextTag.hasFlag(flagBlock) {
			return markup
		}
	}
}

// inheritedRoles are the roles of an element that its descendants have as their context.
const inheritedRoles = platform.RoleMain | platform.RoleTrail | platform.RoleForeign | platform.RoleEntry |
	platform.RoleAuthor | platform.RolePublished | platform.RoleUpdated | platform.RoleTags | platform.RoleCategories

// pushElement opens an element for the current start tag.
func (p *htmlParser) pushElement(tag *tagInfo) {
	parent := p.stack.getTop()
	element := openElement{
		tag:        tag,
		textOffset: len(p.text.bytes),
		links:      p.layout.links,
		isLink:     tag.name == "a" && p.attributes.href != nil,
		roles:      p.findRoles(tag, parent.context),
		scope:      parent.scope,
	}
	if element.roles.HasAny(platform.RoleEntry) && parent.context.HasAny(platform.RoleEntry) {
		element.roles |= platform.RoleForeign
	}
	element.context = parent.context | element.roles&inheritedRoles
	if element.roles.HasAny(platform.RoleMain) { // an unclosed menu before it does not contain it
		element.context &^= platform.RoleForeign | platform.RoleTrail
	}
	if element.roles.HasAny(platform.RoleEntry) && !element.context.HasAny(platform.RoleForeign) {
		p.displayed.entryCount++
	}
	if element.isLink {
		p.openAnchor()
	}
	if p.attributes.hasAnnotations {
		p.parseAnnotations(&element)
	}
	p.openPropertyElement(&element)
	p.stack.pushElement(element)
}

// closeElements closes the element at depth and its open descendants. A depth of 0 closes nothing.
func (p *htmlParser) closeElements(depth int) {
	for depth > 0 && len(p.stack.elements) > depth {
		element := p.stack.popElement()
		if element.capture != nil {
			p.endCapture(element.capture)
		}
		if element.isLink || element.roles != 0 || element.tag.hasFlag(flagBlock|flagWordBreak) {
			p.handleElementEnd(element)
		}
	}
}

// handleElementEnd processes element, which has just been popped.
func (p *htmlParser) handleElementEnd(element *openElement) {
	span := textSpan{element.textOffset, len(p.text.bytes)}
	parent := p.stack.getTop()
	switch {
	case element.isLink:
		p.closeAnchor(element, span)
	case element.roles.HasAny(platform.RoleTrail) && !parent.context.HasAny(platform.RoleTrail):
		p.closeMarkedTrail(span)
	case element.tag.name == "li" && element.context.HasAny(platform.RoleTrail):
		p.closeTrailItem(element, span)
	}
	if len(p.stack.elements) == p.displayed.fieldDepth {
		p.displayed.fieldDepth = 0
	}
	if span.getLength() > 0 {
		parent.hasPagerLink = parent.hasPagerLink || element.hasPagerLink && span.getLength() <= maxPagerBytes
		p.handleElementText(element, span)
	}
}

// handleElementText processes the text in span, which is that of element and is not empty.
func (p *htmlParser) handleElementText(element *openElement, span textSpan) {
	if element.roles != 0 || element.isLink {
		p.closePropertyElement(element, span)
	}
	switch {
	case element.isLink:
		p.page.LinkTextSpans = append(p.page.LinkTextSpans, [2]int{span.start, span.end})
		p.layout.links.count++
		p.layout.links.textBytes += span.getLength()
	case element.tag.name == "button" && span.getLength() <= maxButtonBytes:
		if block := &p.stack.elements[p.stack.getTop().blockDepth]; !block.tag.hasFlag(flagHeading) {
			element.roles |= platform.RoleTemplate
		}
	case element.tag.hasFlag(flagFallback) && element.sameTagAncestorDepth == 0:
		if removeFallbackBoilerplate(&p.text, span.start) {
			p.forgetSpansAfter(span.start)
			return
		}
	}
	p.layout.addElement(element, p.stack.getTop().context, span)
}

// forgetSpansAfter removes the spans that end after offset, because the text from there has been rewritten.
func (p *htmlParser) forgetSpansAfter(offset int) {
	spans := p.page.LinkTextSpans
	for len(spans) > 0 && spans[len(spans)-1][1] > offset {
		spans = spans[:len(spans)-1]
	}
	p.page.LinkTextSpans = spans
	p.layout.truncate(offset)
	p.navigation.previousSpan = textSpan{}
	p.navigation.endUnmarkedTrail()
	trails := p.navigation.unmarkedTrails
	p.navigation.unmarkedTrails = slices.DeleteFunc(
		trails,
		func(unmarked trail) bool { return unmarked.span.end > offset },
	)
}
