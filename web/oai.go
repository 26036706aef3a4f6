package web

import (
	"net/http"
	"strings"

	"harvest/internal/urlutil"
	"harvest/web/oaiprovider"
)

// An oaiHandler serves the OAI-PMH endpoint.
type oaiHandler struct {
	catalog   oaiprovider.Catalog
	siteTitle string
	contact   string
	urls      siteURLs
}

func (h *oaiHandler) serveRequest(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		r.Form.Set("unreadable", "1") // no verb allows this argument, so the response is a protocol error
	}
	baseURL := h.urls.getAbsoluteBaseURL(r)
	repository := oaiprovider.Repository{
		Catalog:    h.catalog,
		Name:       h.siteTitle,
		BaseURL:    baseURL + "/oai",
		AdminEmail: selectAdminEmail(h.contact, baseURL),
	}
	w.Header().Set("Content-Type", "text/xml; charset=utf-8")
	return repository.WriteResponse(r.Context(), w, r.Form)
}

// selectAdminEmail returns an email address without a display name and with a dot in its domain, as the OAI-PMH
// schema requires. If contact has none (it may be a URL), it uses the RFC 2142 webmaster mailbox of baseURL's host.
func selectAdminEmail(contact, baseURL string) string {
	for _, candidate := range []string{contact, "webmaster@" + urlutil.GetHost(baseURL+"/")} {
		emailAddress := urlutil.ExtractEmailAddress(candidate)
		domain := emailAddress[strings.LastIndex(emailAddress, "@")+1:]
		if strings.Contains(domain, ".") {
			return emailAddress
		}
	}
	return "webmaster@example.invalid"
}
