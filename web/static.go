package web

import (
	"bytes"
	"net/http"
	"time"
)

// A staticHandler serves the stylesheet, images and fonts of the theme.
type staticHandler struct {
	files   themeFiles
	version string
}

func (h *staticHandler) serveFile(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	content, ok := h.files[name]
	if !ok {
		return newNotFoundError(messageFileNotFound)
	}
	if r.URL.Query().Get("v") == h.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("ETag", `W/"`+h.version+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
