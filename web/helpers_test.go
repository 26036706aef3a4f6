package web_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"harvest/extract"
	"harvest/internal/app"
	"harvest/internal/searchtest"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
	"harvest/web"
)

const (
	origin          = "https://library.example.edu"
	scriptInjection = `"><script>alert(1)</script>`
)

func buildDocument(path, title string, markup ...string) *metadata.Document {
	body := []byte(BuildHTML(title, markup...))
	input := extract.Input{URL: origin + path, ContentType: "text/html; charset=utf-8", Body: body}
	return &extract.HTML(input).Document
}

// buildSampleDocuments returns 11 documents: two nested collections with five members, a document with a relation,
// a frameset with its frame, and a document with markup in its metadata.
func buildSampleDocuments() []*metadata.Document {
	documents := []*metadata.Document{
		buildDocument("/maps/", "Maps",
			BuildMetaTag("DC.description", "All our maps"), BuildMetaTag("DC.publisher", "Map Room")),
		buildDocument("/maps/atlas/", "Coastal Atlas", BuildMetaTag("DCTERMS.isPartOf", "/maps/")),
		buildDocument("/essay", "An essay",
			BuildMetaTag("DCTERMS.references", "/maps/atlas/North"), BuildMetaTag("DC.date", "soon"), "lighthouse"),
		buildDocument("/frames", "Framed museum", `<frameset><frame src="/frame"></frameset>`),
		buildDocument("/frame", "A frame", "spindle"),
		buildDocument("/injection", scriptInjection,
			BuildMetaTag("DC.subject", scriptInjection), BuildMetaTag("DC.creator", scriptInjection),
			BuildMetaTag("DCTERMS.isPartOf", "javascript:alert(1)"),
			BuildMetaTag("DC.identifier", "javascript:alert(1)"), "lynx"),
	}
	for _, sheet := range []struct{ name, subject, date string }{
		{"North", "Harbours", "1605"},
		{"South", "Tides", "1850"},
		{"East", "Harbours", "1851"},
		{"West", "Tides", "1920s"},
		{"Inland", "Harbours", "1997"},
	} {
		documents = append(documents, buildDocument("/maps/atlas/"+sheet.name, sheet.name+" sheet",
			BuildMetaTag("DCTERMS.isPartOf", "./"), BuildMetaTag("DC.creator", "Ek, Anna"),
			BuildMetaTag("DC.type", "Image"), BuildMetaTag("DC.subject", sheet.subject),
			BuildMetaTag("DC.date", sheet.date), "lighthouses"))
	}
	return documents
}

// addBackends returns options with a Catalog and a Searcher for a new store of documents.
func addBackends(t *testing.T, options web.Options, documents ...*metadata.Document) web.Options {
	documentStore := storetest.NewStore(t, documents...)
	options.Catalog = app.NewCatalog(documentStore)
	options.Searcher = searchtest.NewService(t, documentStore)
	return options
}

func newServer(t *testing.T, options web.Options, documents ...*metadata.Document) *web.Server {
	server, err := web.NewServer(t.Context(), addBackends(t, options, documents...))
	RequireNoError(t, err)
	return server
}

func getResponse(handler http.Handler, requestURI string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, requestURI, nil))
	return response
}

func getBody(handler http.Handler, requestURI string) string {
	return getResponse(handler, requestURI).Body.String()
}
