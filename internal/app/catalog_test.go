package app

import (
	"errors"
	"testing"

	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

func TestCatalog_ReturnsResolvedDocuments(t *testing.T) {
	const memberURL = "https://example.org/maps/north"
	parent := metadata.Relation{Kind: metadata.IsPartOf, Label: "Maps"}
	member := &metadata.Document{URL: memberURL, Title: "North", Relations: []metadata.Relation{parent}}
	catalog := NewCatalog(storetest.NewStore(t, member))

	document, err := catalog.GetDocument(t.Context(), memberURL)
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "collection title", document.Collection.Title, "Maps")

	change, err := catalog.GetLastChange(t.Context(), memberURL)
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "collection of the change", change.Document.Collection, document.Collection)

	unknownDocument, err := catalog.GetDocument(t.Context(), "https://example.org/unknown")
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "unknown document", unknownDocument, nil)
}

func TestCatalog_ListsSitesAndLabels(t *testing.T) {
	documentStore := storetest.NewStore(t, &metadata.Document{URL: "https://example.org/", Title: "Home"})
	storetest.UpdateAndResolve(t, documentStore, func(tx *store.Tx) error {
		putSeed := func(path, name string) error {
			seed := store.Seed{Key: "https://example.org" + path, Site: "example.org", Name: name}
			return tx.PutSeed(t.Context(), seed)
		}
		return errors.Join(putSeed("/a/", ""), putSeed("/b/", "First name"), putSeed("/c/", "Second name"))
	})
	catalog := NewCatalog(documentStore)

	sites, err := catalog.ListSites(t.Context())
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "sites", sites, []PublicSite{{Name: "example.org", State: "ok", DocumentCount: 1}})

	labels, err := catalog.GetSiteLabels(t.Context())
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "labels", labels, map[string]string{"example.org": "First name"})
}
