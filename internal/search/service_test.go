package search_test

import (
	"strings"
	"testing"

	"harvest/index"
	"harvest/index/indextest"
	"harvest/internal/searchtest"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestSearchDocuments_BuildsSnippets(t *testing.T) {
	service := searchtest.NewService(t, storetest.NewStore(t,
		indextest.BuildPage("a", `<html lang="en"><title>Zebra</title>`, strings.Repeat("Filler comes first. ", 50),
			"The Catalogues of Malmö are here."),
		indextest.BuildPage("b", "<title>Ant</title>", BuildMetaTag("robots", "nosnippet"), "catalogue secret"),
	))
	hit := indextest.SearchDocuments(t, service, index.Request{Query: "catalogue malmo"}).Groups[0].Hits[0]
	var markedWords []string
	for _, mark := range hit.SnippetMarks {
		markedWords = append(markedWords, hit.Snippet[mark[0]:mark[1]])
	}
	AssertEqual(t, "marked words", markedWords, []string{"Catalogues", "Malmö"})
	hit = indextest.SearchDocuments(t, service, index.Request{Query: "secret"}).Groups[0].Hits[0]
	AssertEqual(t, "snippet under nosnippet", hit.Snippet, "")
}

func TestSearchDocuments_LabelsFacetValues(t *testing.T) {
	service := searchtest.NewService(t, storetest.NewStore(t,
		indextest.BuildPage("a", `<html lang="sv">`, BuildMetaTag("DCTERMS.isPartOf", "Birds"), "heron")))
	facets := indextest.SearchDocuments(t, service, index.Request{Query: "heron"}).Facets
	AssertEqual(t, "language label", facets[index.FacetLanguage][0].Label, "Swedish")
	AssertEqual(t, "collection label", facets[index.FacetCollection][0].Label, "Birds")
	languages, _, err := service.ListFacetValues(index.FacetQuery{Facet: index.FacetLanguage, Limit: 1})
	RequireNoError(t, err)
	AssertEqual(t, "listed languages", languages, facets[index.FacetLanguage])
}

func TestSearchDocuments_OmitsDocumentDeletedAfterIndexing(t *testing.T) {
	documentStore := storetest.NewStore(t, indextest.BuildPage("a", "grey heron"), indextest.BuildPage("b", "heron"))
	service := searchtest.NewService(t, documentStore)
	storetest.DeletePages(t, documentStore, indextest.BaseURL+"a")
	result := indextest.SearchDocuments(t, service, index.Request{Query: "heron"})
	AssertEqual(t, "hits", indextest.ListHitNames(result), []string{"b"})
}
