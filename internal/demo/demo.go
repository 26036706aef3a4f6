// Package demo serves three fictional sites on loopback ports: a library, an archive and a museum.
// Their metadata varies in syntax and completeness, as that of real sites does. The museum states no isPartOf:
// its collections follow from breadcrumbs and frames.
package demo

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"strings"
	"time"
)

//go:embed sample
var sampleFiles embed.FS

// A Server runs the sample sites.
type Server struct {
	httpServers      []*http.Server
	seedsFileContent strings.Builder
}

// StartServer starts each sample site on its own free loopback port.
func StartServer() (*Server, error) {
	server := &Server{}
	for _, siteName := range []string{"library", "archive", "museum"} {
		if err := server.startSite(siteName); err != nil {
			server.Close()
			return nil, fmt.Errorf("starting the sample site %q: %w", siteName, err)
		}
	}
	return server, nil
}

// GetSeedsFile returns the content of a seeds file that lists the sites.
func (s *Server) GetSeedsFile() string { return s.seedsFileContent.String() }

// Close stops the sites.
func (s *Server) Close() {
	for _, httpServer := range s.httpServers {
		_ = httpServer.Close() // fails only if the listener is already closed
	}
}

func (s *Server) startSite(siteName string) error {
	catalog, err := sampleFiles.ReadFile("sample/" + siteName + ".txt")
	if err != nil {
		return err
	}
	pages, err := parseCatalog(bytes.NewReader(catalog))
	if err != nil {
		return err
	}
	handler, err := newSiteHandler(pages)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	httpServer := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = httpServer.Serve(listener) }() // returns after Close
	s.httpServers = append(s.httpServers, httpServer)
	fmt.Fprintf(&s.seedsFileContent, "http://%s/ name=%q\n", listener.Addr(), pages[0].Title)
	return nil
}

// newSiteHandler renders pages once, and returns a handler that serves them with a robots.txt and a sitemap.
func newSiteHandler(pages []*page) (http.Handler, error) {
	templates, err := template.ParseFS(sampleFiles, "sample/page.html")
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	for _, samplePage := range pages {
		body, err := renderPage(templates, samplePage)
		if err != nil {
			return nil, err
		}
		routePattern := samplePage.Path
		if strings.HasSuffix(routePattern, "/") {
			routePattern += "{$}" // matches the directory itself, and no path under it
		}
		mux.HandleFunc(routePattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) })
	}
	mux.HandleFunc("/robots.txt", serveRobotsFile)
	mux.HandleFunc("/sitemap.xml", func(w http.ResponseWriter, r *http.Request) { serveSitemap(w, r, pages) })
	return mux, nil
}

func renderPage(templates *template.Template, samplePage *page) ([]byte, error) {
	templateName := "page"
	if samplePage.Markup == markupFrames {
		templateName = "frameset"
	}
	var body bytes.Buffer
	err := templates.ExecuteTemplate(&body, templateName, samplePage)
	return body.Bytes(), err
}

func serveRobotsFile(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "User-agent: *\nDisallow: /staff/\n\nSitemap: http://%s/sitemap.xml\n", r.Host)
}

func serveSitemap(w http.ResponseWriter, r *http.Request, pages []*page) {
	w.Header().Set("Content-Type", "application/xml")
	fmt.Fprintln(w, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
	for _, samplePage := range pages {
		fmt.Fprintf(w, "<url><loc>http://%s%s</loc></url>\n", template.HTMLEscapeString(r.Host), samplePage.Path)
	}
	fmt.Fprintln(w, "</urlset>")
}
