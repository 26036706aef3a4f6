package web

import "net/http"

// An apiHandler serves the JSON API.
type apiHandler struct {
	searcher Searcher
}

func (h *apiHandler) serveSearch(w http.ResponseWriter, r *http.Request) error {
	request, err := parseSearchRequest(r.URL.Query())
	if err != nil {
		return err
	}
	result, err := h.searcher.SearchDocuments(r.Context(), request)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, result)
}

func (h *apiHandler) serveNotFound(http.ResponseWriter, *http.Request) error {
	return newNotFoundError(messagePageNotFound)
}
