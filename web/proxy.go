package web

import (
	"net"
	"net/http"
	"strings"

	"harvest/internal/urlutil"
)

// rejectProxiedRequests responds with 404 to a request that has come through a reverse proxy, and so from a visitor.
func rejectProxiedRequests(
	baseURL string, serve func(http.ResponseWriter, *http.Request) error,
) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		if isProxied(r, baseURL) {
			return newNotFoundError(messagePageNotFound)
		}
		return serve(w, r)
	}
}

// isProxied reports whether r has a trace of a reverse proxy. By default nginx adds no header, but it speaks HTTP/1.0.
func isProxied(r *http.Request, baseURL string) bool {
	for name := range r.Header {
		if name == "Forwarded" || name == "Via" || name == "X-Real-Ip" || strings.HasPrefix(name, "X-Forwarded-") {
			return true
		}
	}
	listenerAddress, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	isListenerHost := listenerAddress != nil && r.Host == listenerAddress.String()
	hasPublicHost := baseURL != "" && strings.EqualFold(r.Host, urlutil.GetSite(baseURL+"/")) && !isListenerHost
	return hasPublicHost || !r.ProtoAtLeast(1, 1)
}
