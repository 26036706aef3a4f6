package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// maxURLBytes limits a request URI and a form body. It fits the longest valid query, percent-encoded.
const maxURLBytes = 32 << 10

const contentSecurityPolicy = "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// setSecurityHeaders sets the default headers of every response. The middleware of a route group may replace them.
func setSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // hides the visitor's query from the harvested sites
		next.ServeHTTP(w, r)
	})
}

// limitURLLength responds with status 414 to a request URI of more than maxURLBytes.
func limitURLLength(messages *messageCatalog, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(r.RequestURI) > maxURLBytes {
			http.Error(w, messages.getText(messageURLTooLong), http.StatusRequestURITooLong)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// stripBasePath removes basePath from the request paths that start with it, and passes other paths unchanged.
// Some reverse proxies forward the prefix, and others remove it.
func stripBasePath(basePath string, next http.Handler) http.Handler {
	if basePath == "" {
		return next
	}
	decodedPath, _ := url.PathUnescape(basePath) // basePath comes from url.URL.EscapedPath, so it is valid
	strippingHandler := http.StripPrefix(decodedPath, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.EscapedPath(), basePath+"/") {
			strippingHandler.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// bufferRequestBody reads a request's body, of at most maxURLBytes, before the request takes a slot of the limiter.
// A client that sends its body slowly then delays no other request.
func bufferRequestBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength != 0 {
			body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxURLBytes))
			// The handler gets the same bytes and the same error as from the connection.
			r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body), failingReader{cmp.Or(err, io.EOF)}))
		}
		next.ServeHTTP(w, r)
	})
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
