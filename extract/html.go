package extract

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"harvest/internal/platform"
	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxPooledBufferBytes is the capacity from which a text buffer is not returned to textBufferPool.
const maxPooledBufferBytes = 1 << 20

// textBufferPool holds the byte slices in which the text of a page is accumulated.
var textBufferPool = sync.Pool{New: func() any { return new([]byte) }}

// HTML parses a web page in one pass of the tokenizer.
func HTML(input Input) *Page {
	parser := newHTMLParser(input, input.ContentType)
	parser.canChangeEncoding = !strings.Contains(strings.ToLower(input.ContentType), "charset=")
	parser.parseTokens()
	if parser.restartContentType != "" { // the HTML standard also restarts after a late encoding declaration
		parser = newHTMLParser(input, parser.restartContentType)
		parser.parseTokens()
	}
	page := parser.buildPage()
	if cap(parser.text.bytes) < maxPooledBufferBytes {
		textBufferPool.Put(new(parser.text.bytes[:0]))
	}
	return page
}

// An htmlParser collects the content of one page. Property names and URLs are resolved in buildPage,
// because the prefix declarations and the base element that they depend on may follow them.
type htmlParser struct {
	input         Input
	tokenizer     *html.Tokenizer
	consumedBytes int
	stack         elementStack
	attributes    tagAttributes // of the current start tag
	page          *Page
	hints         pageHints

	// canChangeEncoding is true until the Content-Type header or a meta element has declared an encoding.
	canChangeEncoding bool
	// restartContentType is set if the page must be parsed again with another encoding.
	restartContentType string

	// text is all the text of the page, and layout says which of it is the main text.
	text       textBuffer
	layout     textLayout
	navigation navigation
	// menuItems is indexed by the depth of an open list item.
	menuItems []menuItem
	displayed displayedValues

	detector              platform.Detector
	bodyClasses           string
	rolesByClassAttribute map[string]classRoles

	links         referenceSet
	frames        referenceSet
	baseHref      string
	canonicalHref string
	refreshHref   string

	properties         []*property
	namespacesByPrefix map[string]string
	// capturedText is the text inside the openCaptureCount open elements whose text is a property value.
	capturedText     textBuffer
	openCaptureCount int
	// anonymousItemCounts is the number of top-level items without an ID, by item type.
	anonymousItemCounts map[string]int
	// valueBytes is the total that reserveValueBytes was called with.
	valueBytes          int
	isMetadataTruncated bool
}

func newHTMLParser(input Input, contentType string) *htmlParser {
	return &htmlParser{
		input:                 input,
		tokenizer:             html.NewTokenizer(decodeBody(input.Body, contentType)),
		stack:                 newElementStack(),
		rolesByClassAttribute: map[string]classRoles{},
		text:                  textBuffer{bytes: *textBufferPool.Get().(*[]byte)},
		page: &Page{
			Document: metadata.Document{URL: input.URL, Kind: metadata.KindPage, MediaType: "text/html"},
		},
	}
}

func (p *htmlParser) readToken() html.TokenType {
	tokenType := p.tokenizer.Next()
	p.consumedBytes += len(p.tokenizer.Raw())
	return tokenType
}

// parseTokens reads to the end of the input, or until restartContentType is set.
func (p *htmlParser) parseTokens() {
	for p.restartContentType == "" {
		tokenType := p.readToken()
		switch tokenType {
		case html.ErrorToken:
			p.closeElements(1)
			return
		case html.TextToken:
			p.writeText(p.tokenizer.Text())
		case html.StartTagToken, html.SelfClosingTagToken:
			p.handleStartTag(tokenType == html.SelfClosingTagToken)
		case html.EndTagToken:
			p.handleEndTag()
		case html.CommentToken:
			p.handleComment()
		}
	}
}

func (p *htmlParser) writeText(text []byte) {
	p.text.writeText(text)
	if p.openCaptureCount > 0 {
		p.capturedText.writeText(text)
	}
}

// addTagSeparator adds the line break or space that a start or end tag implies, if any.
func (p *htmlParser) addTagSeparator(tag *tagInfo) {
	switch {
	case tag.hasFlag(flagBlock):
		p.text.addSeparator('\n')
	case tag.hasFlag(flagWordBreak):
		p.text.addSeparator(' ')
	default:
		return
	}
	p.capturedText.addSeparator(' ')
}

func (p *htmlParser) handleStartTag(isSelfClosing bool) {
	tag, rawAttributes := p.stack.parseTagName(p.tokenizer.Raw()[len("<"):])
	if isSelfClosing || tag.hasFlag(flagFallback) {
		p.tokenizer.NextIsNotRawText()
	}
	p.closeElements(p.stack.findClosedByStartTag(tag))
	p.addTagSeparator(tag)
	p.attributes = tagAttributes{}
	if tag.hasFlag(flagNeedsAttributes) || !p.attributes.readNames(rawAttributes) {
		p.attributes.readFromTokenizer(p.tokenizer)
	}
	isContentConsumed := p.handleElement(tag, isSelfClosing)
	if isContentConsumed {
		return
	}
	p.pushElement(tag)
	if isSelfClosing || tag.hasFlag(flagVoid) {
		p.closeElements(len(p.stack.elements) - 1)
	}
}

func (p *htmlParser) handleEndTag() {
	tag, _ := p.stack.parseTagName(p.tokenizer.Raw()[len("</"):])
	p.closeElements(p.stack.findClosedByEndTag(tag))
	p.addTagSeparator(tag)
}

// handleComment parses RDF/XML in a comment, where blogs and Creative Commons put it to hide it from browsers.
func (p *htmlParser) handleComment() {
	comment := p.tokenizer.Raw()
	if rdfOffset := bytes.Index(comment, []byte("<rdf:RDF")); rdfOffset >= 0 {
		p.parseEmbeddedRDF(comment[rdfOffset:])
	}
}

func (p *htmlParser) addWarningf(format string, args ...any) {
	addWarning(&p.page.Document, fmt.Sprintf(format, args...))
}

func (p *htmlParser) buildPage() *Page {
	base := urlutil.NewBase(p.input.URL)
	p.hints.baseURL = p.input.URL
	if baseURL, ok := base.Resolve(p.baseHref); ok && p.baseHref != "" && len(baseURL) <= maxURLBytes {
		base = urlutil.NewBase(baseURL)
		p.hints.baseURL = baseURL
	}
	p.resolveReferences(base)
	p.resolvePlatform(base)
	p.resolveProperties(base)
	p.resolveParentHints(base, p.resolveDisplayedValues())
	p.resolveMainText()
	completeWithHints(&p.page.Document, p.hints)
	p.page.applyRobotsTags(p.input)
	return p.page
}

func (p *htmlParser) resolveMainText() {
	spans := p.layout.selectMainText(len(p.text.bytes))
	if heading, ok := p.layout.findFirstHeading(spans); ok {
		headingText, _ := joinSpans(p.text.bytes, intersectSpans(spans, []textSpan{heading}), nil)
		p.hints.firstHeading = textutil.NormalizeWhitespace(headingText)
	}
	p.page.Text, p.page.LinkTextSpans = joinSpans(p.text.bytes, spans, p.page.LinkTextSpans)
}

func (p *htmlParser) resolveReferences(base *urlutil.Base) {
	if p.canonicalHref != "" {
		p.page.Canonical, _ = base.Resolve(p.canonicalHref)
	}
	if p.refreshHref != "" {
		p.page.RefreshURL, _ = base.Resolve(p.refreshHref)
	}
	p.page.Links = p.links.resolveURLs(base, p.getLinkByteLimit())
	p.page.Frames = p.frames.resolveURLs(base, baseLinkBytes)
	if p.links.isTruncated {
		p.addWarningf("The page has more than %d links, or %d MB of them; the rest are not followed. "+
			"Split the page or list the links in a sitemap.", maxLinks, p.getLinkByteLimit()>>20)
	}
}
