package web

import "net/http"

// A helpHandler serves the description of the query syntax.
type helpHandler struct {
	theme *theme
}

func (h *helpHandler) servePage(w http.ResponseWriter, _ *http.Request) error {
	view := layoutData{Title: h.theme.messages.getText(messageHelpTitle), Section: "help"}
	return h.theme.renderPage(w, "help.html", view)
}
