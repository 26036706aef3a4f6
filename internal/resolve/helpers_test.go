package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const (
	siteURL = "http://example.org"
	seedKey = siteURL + "/"
)

// buildURL resolves a path against siteURL, and returns an absolute URL unchanged.
func buildURL(pathOrURL string) string {
	if strings.HasPrefix(pathOrURL, "/") {
		return siteURL + pathOrURL
	}
	return pathOrURL
}

type documentOption func(*metadata.Document)

// newPage returns a page with a unique title and text.
func newPage(path string, options ...documentOption) *metadata.Document {
	document := &metadata.Document{
		URL: buildURL(path), Kind: metadata.KindPage, Title: "Page " + path, Text: generateText(path), Seed: seedKey,
	}
	for _, applyOption := range options {
		applyOption(document)
	}
	return document
}

// generateText returns 80 words that end in the last bytes of key.
func generateText(key string) string {
	var builder strings.Builder
	for i := range 80 {
		fmt.Fprintf(&builder, "%d%s ", i, key[max(0, len(key)-8):])
	}
	return builder.String()
}

func withRelation(kind metadata.Term, path string) documentOption {
	return func(document *metadata.Document) {
		document.Relations = append(document.Relations, metadata.Relation{Kind: kind, URL: buildURL(path)})
	}
}

func withParent(path string) documentOption { return withRelation(metadata.IsPartOf, path) }
func withPart(path string) documentOption   { return withRelation(metadata.HasPart, path) }

func withParentLabel(label string) documentOption {
	return func(document *metadata.Document) {
		document.Relations = append(document.Relations, metadata.Relation{Kind: metadata.IsPartOf, Label: label})
	}
}

func withFrame(path string) documentOption {
	return func(document *metadata.Document) { document.Frames = append(document.Frames, buildURL(path)) }
}

func withCanonical(path string) documentOption {
	return func(document *metadata.Document) { document.Canonical = buildURL(path) }
}

func withKind(kind metadata.Kind) documentOption {
	return func(document *metadata.Document) { document.Kind = kind }
}

func withContent(title, text string) documentOption {
	return func(document *metadata.Document) {
		document.Title = title
		document.Text = text
	}
}

func withStatement(element metadata.Element, value string) documentOption {
	return func(document *metadata.Document) {
		document.Statements = append(document.Statements, metadata.Statement{
			Term: metadata.Term(element), Element: element, Value: value, Normalized: value,
			Source: metadata.FromMeta, DC: true,
		})
	}
}

func putSeed(t *testing.T, testStore *store.Store, seed store.Seed) {
	t.Helper()
	storetest.UpdateAndResolve(t, testStore, func(tx *store.Tx) error { return tx.PutSeed(t.Context(), seed) })
}

// readDocuments returns every document by its URL, without the prefix siteURL.
func readDocuments(t *testing.T, testStore *store.Store) map[string]*metadata.Document {
	t.Helper()
	documents := map[string]*metadata.Document{}
	for document, err := range resolve.NewDocumentReader(testStore).IterateAllDocuments(t.Context()) {
		testutil.RequireNoError(t, err)
		documents[strings.TrimPrefix(document.URL, siteURL)] = document
	}
	return documents
}

// formatAncestors returns the titles of a document's collections, nearest first.
func formatAncestors(document *metadata.Document) string {
	var titles []string
	for _, collection := range document.Trail {
		titles = append(titles, collection.Title)
	}
	return strings.Join(titles, " < ")
}

// withHints adds a category hint for each of paths.
func withHints(paths ...string) documentOption {
	return func(document *metadata.Document) {
		for _, path := range paths {
			hint := metadata.ParentHint{
				Evidence: metadata.EvidenceCategory,
				URL:      buildURL(path),
				Label:    "Label " + path,
			}
			document.ParentHints = append(document.ParentHints, hint)
		}
	}
}

// withTrail adds a trail in which a section without a URL is below the page at path.
func withTrail(section, path string) documentOption {
	return func(document *metadata.Document) {
		document.ParentHints = append(document.ParentHints,
			metadata.ParentHint{Evidence: metadata.EvidenceBreadcrumb, Label: section},
			metadata.ParentHint{Evidence: metadata.EvidenceBreadcrumb, URL: buildURL(path), Level: 1})
	}
}

func newListing(path string, options ...documentOption) *model.Source {
	document := newPage(path, options...)
	document.Text = ""
	return &model.Source{Role: model.RoleListing, Document: document}
}
