package web

import (
	"net/http"
	"slices"
)

// A handlerFunc writes a response, or returns an error for its group's errorWriter to respond with.
type handlerFunc func(w http.ResponseWriter, r *http.Request) error

// An errorWriter writes the error response for err.
type errorWriter func(w http.ResponseWriter, r *http.Request, err error)

// A middleware wraps next, the handler of the route with the given pattern.
type middleware func(pattern string, next http.Handler) http.Handler

type route struct {
	// pattern has the syntax of [http.ServeMux].
	pattern string
	handler handlerFunc
}

// A routeGroup is a set of routes that share their middleware and their error format.
type routeGroup struct {
	routes []route
	// middleware is ordered from outermost to innermost.
	middleware []middleware
	writeError errorWriter
}

func newRouter(groups []routeGroup) http.Handler {
	mux := http.NewServeMux()
	for _, group := range groups {
		for _, route := range group.routes {
			handler := adaptHandler(route.handler, group.writeError)
			for _, wrapHandler := range slices.Backward(group.middleware) {
				handler = wrapHandler(route.pattern, handler)
			}
			mux.Handle(route.pattern, handler)
		}
	}
	return mux
}

// adaptHandler returns an [http.Handler] that calls handler and passes its error to writeError.
func adaptHandler(handler handlerFunc, writeError errorWriter) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		if response, ok := w.(*bufferedResponse); ok {
			response.discardBody() // so that the error page does not follow a partial page
		}
		writeError(w, r, err)
	})
}
