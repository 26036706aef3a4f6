package web

import (
	"io"
	"net/http"
)

// serveHealth is the liveness check. It does not check the database, because searching works without it.
func serveHealth(w http.ResponseWriter, _ *http.Request) error {
	_, err := io.WriteString(w, "ok\n")
	return err
}
