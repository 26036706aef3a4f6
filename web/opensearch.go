package web

import (
	"encoding/xml"
	"net/http"
	"strings"
)

const (
	openSearchMediaType = "application/opensearchdescription+xml"
	// maxShortNameLength is the limit of OpenSearch 1.1, in characters.
	maxShortNameLength = 16
)

type openSearchDescription struct {
	XMLName       xml.Name        `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName     string          `xml:"ShortName"`
	Description   string          `xml:"Description"`
	InputEncoding string          `xml:"InputEncoding"`
	URLs          []openSearchURL `xml:"Url"`
}

type openSearchURL struct {
	Type     string `xml:"type,attr"`
	Template string `xml:"template,attr"`
}

// An openSearchHandler serves the OpenSearch 1.1 description, with which a browser adds the site as a search engine.
type openSearchHandler struct {
	siteTitle string
	urls      siteURLs
	messages  *messageCatalog
}

func (h *openSearchHandler) serveDescription(w http.ResponseWriter, r *http.Request) error {
	const pagingParameters = "&page={startPage?}&n={count?}"
	baseURL := h.urls.getAbsoluteBaseURL(r)
	titleRunes := []rune(h.siteTitle)
	return writeXML(w, openSearchMediaType, openSearchDescription{
		ShortName:     strings.TrimSpace(string(titleRunes[:min(maxShortNameLength, len(titleRunes))])),
		Description:   h.messages.formatText(messageOpenSearchDescription, messageArguments{Name: h.siteTitle}),
		InputEncoding: "UTF-8",
		URLs: []openSearchURL{
			{Type: "text/html", Template: baseURL + "/search?q={searchTerms}"},
			{Type: atomMediaType, Template: baseURL + "/feed?q={searchTerms}&sort=relevance" + pagingParameters},
			{Type: "application/json", Template: baseURL + "/api/search?q={searchTerms}" + pagingParameters},
		},
	})
}
