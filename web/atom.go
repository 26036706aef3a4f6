package web

import (
	"encoding/xml"
	"strings"
	"time"

	"harvest/internal/urlutil"
)

const atomMediaType = "application/atom+xml"

// An atomFeed is an RFC 4287 feed with the response elements of OpenSearch 1.1.
type atomFeed struct {
	XMLName      xml.Name        `xml:"http://www.w3.org/2005/Atom feed"`
	ID           string          `xml:"id"`
	Title        string          `xml:"title"`
	Updated      time.Time       `xml:"updated"`
	Author       atomPerson      `xml:"author"`
	Links        []atomLink      `xml:"link"`
	TotalResults int             `xml:"http://a9.com/-/spec/opensearch/1.1/ totalResults"`
	StartIndex   int             `xml:"http://a9.com/-/spec/opensearch/1.1/ startIndex"`
	ItemsPerPage int             `xml:"http://a9.com/-/spec/opensearch/1.1/ itemsPerPage"`
	Query        openSearchQuery `xml:"http://a9.com/-/spec/opensearch/1.1/ Query"`
	Entries      []atomEntry     `xml:"entry"`
}

// An openSearchQuery echoes the request, so that an OpenSearch client can repeat it.
type openSearchQuery struct {
	Role        string `xml:"role,attr"`
	SearchTerms string `xml:"searchTerms,attr"`
	StartPage   int    `xml:"startPage,attr"`
	Count       int    `xml:"count,attr"`
}

type atomEntry struct {
	ID      string       `xml:"id"`
	Title   string       `xml:"title"`
	Updated time.Time    `xml:"updated"`
	Authors []atomPerson `xml:"author"`
	Link    atomLink     `xml:"link"`
	Summary string       `xml:"summary,omitempty"`
}

type atomPerson struct {
	Name string `xml:"name"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr,omitempty"`
	Href string `xml:"href,attr"`
}

var iriEscaper = strings.NewReplacer(
	"[", "%5B", `\`, "%5C", "]", "%5D", "^", "%5E", "`", "%60", "{", "%7B", "|", "%7C", "}", "%7D",
)

// convertToIRI percent-encodes the characters that browsers leave unescaped in a URL but that an IRI cannot contain.
// An Atom id and link must be IRIs (RFC 4287, sections 4.2.6 and 4.2.7.1).
func convertToIRI(url string) string {
	return urlutil.GetOrigin(url) + iriEscaper.Replace(urlutil.GetRequestURI(url))
}
