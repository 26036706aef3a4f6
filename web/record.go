package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// The limits of one record page.
const (
	maxStatements = 2000
	maxRelations  = 100 // in each direction
)

// recordView is the data of record.html.
type recordView struct {
	layoutData
	Document *metadata.Document
	// Trail is the ancestor collections, from the top level down.
	Trail []metadata.Collection
	// Target is the URL that opens the document: its frameset, or its own.
	Target       string
	SiteName     string
	LanguageName string
	Terms        []termView
	// Givers holds the titles of the collections that statements can be inherited from, by URL.
	Givers map[string]string
	// Tags are the Dublin Core meta tags of the record page itself.
	Tags []nameValuePair
	// Parts is the first members, if the document is a collection. PartsURL lists all PartCount members.
	Parts     []groupView
	PartCount int
	PartsURL  string
	// Outgoing are the document's own relations, and Incoming are those of other documents to it.
	Outgoing []relationView
	Incoming []relationView
}

// A recordHandler serves the metadata of one document.
type recordHandler struct {
	searcher  Searcher
	documents documentReader
	sites     *siteDirectory
	hits      *hitPresenter
	urls      siteURLs
	theme     *theme
}

func (h *recordHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	document, err := h.loadDocument(ctx, r.URL.Query().Get("url"))
	if err != nil {
		return err
	}
	view := h.buildView(ctx, document)
	if err := h.addMembers(ctx, &view); err != nil {
		return err
	}
	view.Outgoing, err = h.listOutgoingRelations(ctx, document)
	if err != nil {
		return err
	}
	view.Incoming, err = h.listIncomingRelations(ctx, document.URL)
	if err != nil {
		return err
	}
	return h.theme.renderPage(w, "record.html", view)
}

// loadDocument returns the document at rawURL, truncated to maxStatements and maxRelations.
func (h *recordHandler) loadDocument(ctx context.Context, rawURL string) (*metadata.Document, error) {
	documentURL := textutil.NormalizeWhitespace(rawURL)
	// Parsing fails for the URL of an OAI-PMH record without a landing page, which is looked up unchanged.
	if normalizedURL, err := urlutil.Parse(documentURL); err == nil {
		documentURL = normalizedURL
	}
	document, err := h.documents.GetDocument(ctx, documentURL)
	if err != nil {
		return nil, err
	}
	if document == nil {
		return nil, newNotFoundError(messageDocumentNotFound)
	}
	document.Statements = document.Statements[:min(maxStatements, len(document.Statements))]
	document.Relations = document.Relations[:min(maxRelations, len(document.Relations))]
	return document, nil
}

func (h *recordHandler) buildView(ctx context.Context, document *metadata.Document) recordView {
	ancestors := slices.Clone(document.Trail)
	slices.Reverse(ancestors)
	ancestorTitles := map[string]string{}
	for _, ancestor := range document.Trail {
		ancestorTitles[ancestor.URL] = ancestor.Title
	}
	siteName := cmp.Or(urlutil.GetSite(document.URL), urlutil.GetSite(document.Seed))
	return recordView{
		layoutData:   layoutData{Title: cmp.Or(document.Title, document.URL)},
		Document:     document,
		Trail:        ancestors,
		Target:       cmp.Or(document.Frameset, document.URL),
		SiteName:     h.sites.getLabels(ctx).getLabel(siteName),
		LanguageName: metadata.GetLanguageName(document.Language),
		Terms:        h.buildTermViews(document.Statements),
		Givers:       ancestorTitles,
		Tags:         buildMetaTags(document),
	}
}

// addMembers sets the member list of view, if its document is a collection. The list omits the document itself.
func (h *recordHandler) addMembers(ctx context.Context, view *recordView) error {
	document := view.Document
	if document.CollectionID == "" {
		return nil
	}
	members, err := h.hits.loadMemberPreview(ctx, document.CollectionID)
	if err != nil {
		return err
	}
	view.Parts = slices.DeleteFunc(members.groups, func(group groupView) bool {
		return group.Hits[0].URL == document.URL
	})
	view.PartCount = members.documentCount
	view.PartsURL = members.searchURL
	return nil
}
