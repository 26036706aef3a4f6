// Package extract parses a page into main text, links, frames, parents and metadata statements. It reads Dublin Core
// in meta and link tags, RDFa, microdata, JSON-LD and RDF/XML, and maps other vocabularies onto Dublin Core.
// It does no I/O, and parsing never fails: invalid markup becomes a warning that says how to fix it.
//
// PDF and office files have their own subpackages, so that a program links only the formats it imports.
package extract

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"harvest/harvest/robots"
	"harvest/internal/platform"
	"harvest/internal/textutil"
	"harvest/metadata"
)

// ExtractorVersion is incremented whenever the same input would yield a different document,
// so that stored pages are extracted again. The wording of warnings does not count as a difference.
const ExtractorVersion = 3

// defaultAgent is used if [Input.Agent] is empty.
const defaultAgent = "harvestbot"

// An Input is the HTTP response for one page or file.
type Input struct {
	// URL is the base for relative URLs.
	URL         string
	ContentType string
	Body        []byte
	// Agent is the product token of the crawler. Robots tags for it apply in addition to those for all crawlers.
	Agent string
	// RobotsHeaders are the values of the X-Robots-Tag header.
	RobotsHeaders []string
}

// getProductToken returns Agent without its version.
func (i Input) getProductToken() string {
	productToken, _, _ := strings.Cut(cmp.Or(i.Agent, defaultAgent), "/")
	return productToken
}

// A Page is a document with the additional facts that a crawler needs to classify the response.
type Page struct {
	metadata.Document
	// HasScripts is true if the page has an executable script, which may generate its text in a browser.
	HasScripts bool `json:"-"`
	// RefreshURL is the target of an immediate meta refresh.
	RefreshURL string `json:"-"`
	// LinkTextSpans has the start and end offsets in Text of the anchor text of each link.
	LinkTextSpans [][2]int `json:"-"`
	// Installation is the platform that serves the page, if it is a known one. PlatformKind is what the markup
	// says that the page is there.
	Installation platform.Installation `json:"-"`
	PlatformKind platform.PageKind     `json:"-"`
	// Namespace is the namespace of a wiki page.
	Namespace string `json:"-"`
}

// ParsePlainText parses a plain text file.
func ParsePlainText(input Input) *Page {
	text, _ := io.ReadAll(decodeBody(input.Body, input.ContentType)) // reading from memory cannot fail
	return NewFilePage(input, "text/plain", string(text), nil)
}

// NewFilePage builds a page from the text and the statements extracted from a file. It normalizes white space.
func NewFilePage(input Input, mediaType, text string, statements []metadata.Statement) *Page {
	var normalizedText textBuffer
	for line := range strings.Lines(strings.ToValidUTF8(text, "\ufffd")) {
		normalizedText.writeText([]byte(line))
		normalizedText.addSeparator('\n')
	}
	page := &Page{Document: metadata.Document{
		URL:        input.URL,
		Kind:       metadata.KindFile,
		MediaType:  mediaType,
		Text:       normalizedText.String(),
		Statements: statements,
	}}
	CompleteDocument(&page.Document)
	page.applyRobotsTags(input)
	return page
}

// applyRobotsTags sets Index, Follow and MaxSnippet from p.RobotsTags and input.RobotsHeaders.
func (p *Page) applyRobotsTags(input Input) {
	directives := robots.ReadTags(input.getProductToken(), p.RobotsTags, input.RobotsHeaders)
	p.Index = !directives.NoIndex
	p.Follow = !directives.NoFollow
	p.MaxSnippet = directives.MaxSnippet
	for _, header := range input.RobotsHeaders {
		p.RobotsTags = append(p.RobotsTags, textutil.NormalizeWhitespace(header))
	}
}

// decodeBody converts body to UTF-8, detecting its encoding as a browser does.
func decodeBody(body []byte, contentType string) io.Reader {
	reader, err := charset.NewReader(bytes.NewReader(body), contentType)
	if err != nil { // only an empty body fails
		return strings.NewReader("")
	}
	return reader
}
