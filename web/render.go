package web

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
)

const htmlContentType = "text/html; charset=utf-8"

// layoutData is the data of layout.html. Every page view embeds it, so that templates can write .Title.
type layoutData struct {
	Title string
	// Section identifies the current entry of the navigation menu.
	Section string
	Box     searchBox
}

// A pageView is the data of one page template. Only the types that embed layoutData implement it.
type pageView interface{ isPageView() }

func (layoutData) isPageView() {}

// A searchBox is the search form in the page header.
type searchBox struct {
	Query       string
	Placeholder string
	// Hidden are the hidden inputs, which preserve the current filters.
	Hidden []nameValuePair
}

// A link is a hyperlink to a page of this site.
type link struct {
	Label string
	URL   string
	// Count is the number of documents at URL, in lists that show one.
	Count int
	// Current is true for the selected option of a list.
	Current bool
}

// renderPage writes the page template with the given file name, inside the layout.
func (t *theme) renderPage(w http.ResponseWriter, fileName string, view pageView) error {
	w.Header().Set("Content-Type", htmlContentType)
	return t.pages[fileName].ExecuteTemplate(w, "layout", view)
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(value)
}

func writeXML[T any](w http.ResponseWriter, mediaType string, document T) error {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(document)
}
