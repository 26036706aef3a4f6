package web

import (
	"fmt"
	"net/http"
)

// robotsFileFormat disallows the routes that have an unbounded number of URLs. Its argument is the base path.
const robotsFileFormat = `User-agent: *
Disallow: %[1]s/search
Disallow: %[1]s/api/
Disallow: %[1]s/feed
Disallow: %[1]s/coverage/
`

// A robotsHandler serves the site's own robots.txt.
type robotsHandler struct {
	basePath string
}

func (h *robotsHandler) serveFile(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, err := fmt.Fprintf(w, robotsFileFormat, h.basePath)
	return err
}
