package oaiprovider_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"harvest/extract/crosswalk"
	"harvest/internal/app"
	"harvest/internal/oaipmh"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
	"harvest/web/oaiprovider"
)

const origin = "https://example.org/"

func newRepository(documentStore *store.Store) oaiprovider.Repository {
	return oaiprovider.Repository{
		Catalog:    app.NewCatalog(documentStore),
		Name:       "Test repository",
		BaseURL:    origin + "oai",
		AdminEmail: "desk@example.org",
	}
}

// newPopulatedRepository stores a subcollection with 600 members, 600 documents in one collection each,
// and a deleted document. Both the item list and the set list then have more than one page.
func newPopulatedRepository(t *testing.T, documentStore *store.Store) oaiprovider.Repository {
	buildMember := func(name string, parent metadata.Relation) *metadata.Document {
		parent.Kind = metadata.IsPartOf
		return &metadata.Document{
			URL: origin + name, Title: name + " & <co>\x01", Text: name, Relations: []metadata.Relation{parent},
		}
	}
	documents := []*metadata.Document{
		buildMember("inner", metadata.Relation{Label: "Outer"}),
		buildMember("deleted", metadata.Relation{Label: "Outer"}),
	}
	for i := range 600 {
		documents = append(documents,
			buildMember(fmt.Sprint("member", i), metadata.Relation{URL: origin + "inner"}),
			buildMember(fmt.Sprint("single", i), metadata.Relation{Label: fmt.Sprint("Collection ", i)}))
	}
	storetest.PutDocuments(t, documentStore, documents...)
	storetest.DeletePages(t, documentStore, origin+"deleted")
	return newRepository(documentStore)
}

// requestAllPages follows resumption tokens, and returns the records and sets of all pages.
func requestAllPages(t *testing.T, repository oaiprovider.Repository, query string) (oaipmh.Response, error) {
	t.Helper()
	arguments, err := url.ParseQuery(query)
	RequireNoError(t, err)
	var combined oaipmh.Response
	for {
		var body strings.Builder
		RequireNoError(t, repository.WriteResponse(t.Context(), &body, arguments))
		page, err := oaipmh.ParseResponse(strings.NewReader(body.String()))
		if err != nil {
			return combined, err
		}
		combined.Records = append(combined.Records, page.Records...)
		combined.Sets = append(combined.Sets, page.Sets...)
		if page.Token == "" {
			return combined, nil
		}
		arguments = url.Values{"verb": arguments["verb"], "resumptionToken": {page.Token}}
	}
}

func getRecord(t *testing.T, repository oaiprovider.Repository, identifier string) oaipmh.Record {
	t.Helper()
	query := "verb=GetRecord&metadataPrefix=oai_dc&identifier=" + url.QueryEscape(identifier)
	response, err := requestAllPages(t, repository, query)
	RequireNoError(t, err)
	return response.Records[0]
}

func getValues(t *testing.T, record oaipmh.Record, element metadata.Element) []string {
	t.Helper()
	documents, err := crosswalk.MapRecord(record.XML)
	RequireNoError(t, err)
	return documents[0].Values(element)
}

func TestRepository_ListsSetsAndRecords(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, documentStore *store.Store) {
		repository := newPopulatedRepository(t, documentStore)
		setList, err := requestAllPages(t, repository, "verb=ListSets")
		RequireNoError(t, err)
		AssertEqual(t, "set count", len(setList.Sets), 602)

		member := getRecord(t, repository, origin+"member7")
		AssertContains(t, getValues(t, member, metadata.Title)[0], "member7 & <co>")
		AssertEqual(t, "identifiers", getValues(t, member, metadata.Identifier), []string{origin + "member7"})
		AssertEqual(t, "Deleted", getRecord(t, repository, origin+"deleted").Deleted, true)

		innerSetSpec := member.Sets[0]
		outerSetSpec, _, _ := strings.Cut(innerSetSpec, ":")
		for filter, expectedCount := range map[string]int{
			"": 1202, "&from=2001-01-01": 1202, "&set=" + innerSetSpec: 600, "&set=" + outerSetSpec: 601,
		} {
			for _, verb := range []string{"ListRecords", "ListIdentifiers"} {
				itemList, err := requestAllPages(t, repository, "metadataPrefix=oai_dc&verb="+verb+filter)
				RequireNoError(t, err)
				AssertEqual(t, verb+filter, len(itemList.Records), expectedCount)
			}
		}

		_, err = requestAllPages(t, repository, "verb=ListRecords&metadataPrefix=oai_dc&from=2001-01-01&set=theses")
		if !errors.Is(err, oaipmh.NoRecordsMatch) {
			t.Errorf("an unknown set returned %v, expected noRecordsMatch", err)
		}
	})
}

func TestRepository_ReturnsProtocolErrors(t *testing.T) {
	const listRecords = "verb=ListRecords&metadataPrefix=oai_dc"
	repository := newRepository(storetest.NewStore(t))
	for expected, queries := range map[oaipmh.ErrorCode][]string{
		oaipmh.BadVerb: {"", "verb=X", "verb=Identify&verb=Identify"},
		oaipmh.BadArgument: {
			"verb=Identify&set=a",
			"verb=ListRecords",
			"verb=ListRecords&metadataPrefix=a:b",
			"verb=GetRecord&metadataPrefix=oai_dc",
			listRecords + "&resumptionToken=x",
			listRecords + "&set=a&set=b",
			listRecords + "&set=a+b",
			listRecords + "&from=2001",
			listRecords + "&from=2001-01-01T1:00:00Z",
			listRecords + "&from=2001-01-01&until=2002-01-01T00:00:00Z",
			listRecords + "&from=2002-01-01&until=2001-01-01",
			"verb=ListMetadataFormats&identifier=100%25",
			"verb=ListMetadataFormats&identifier=http://example.org:x/",
		},
		oaipmh.BadResumptionToken: {
			"verb=ListRecords&resumptionToken=x",
			"verb=ListSets&resumptionToken=x",
			"verb=ListRecords&resumptionToken=500_253402300799_false_c9f2c",
		},
		oaipmh.CannotDisseminateFormat: {"verb=ListRecords&metadataPrefix=marc"},
		oaipmh.IDDoesNotExist: {
			"verb=ListMetadataFormats&identifier=x",
			"verb=GetRecord&metadataPrefix=oai_dc&identifier=x",
		},
		oaipmh.NoRecordsMatch: {listRecords, listRecords + "&until=2001-01-01"},
		oaipmh.NoSetHierarchy: {"verb=ListSets", listRecords + "&set=0123456789abcdef"},
	} {
		for _, query := range queries {
			if _, actual := requestAllPages(t, repository, query); !errors.Is(actual, expected) {
				t.Errorf("%q returned %v, expected %s", query, actual, expected)
			}
		}
	}
}

func TestRepository_EncodesIdentifiersAsURIs(t *testing.T) {
	documentURLs := []string{origin + "find?f[0]=a|b%20c", origin + "find?f%5B0%5D=a%7Cb%20c", "http://[2001:db8::1]/"}
	documentStore := storetest.NewStore(t)
	for _, documentURL := range documentURLs {
		storetest.PutDocuments(t, documentStore, &metadata.Document{URL: documentURL, Title: documentURL})
	}
	repository := newRepository(documentStore)
	headerList, err := requestAllPages(t, repository, "verb=ListIdentifiers&metadataPrefix=oai_dc")
	RequireNoError(t, err)
	var identifiers []string
	for i, header := range headerList.Records {
		identifiers = append(identifiers, header.Identifier)
		record := getRecord(t, repository, header.Identifier)
		AssertEqual(t, "titles", getValues(t, record, metadata.Title), []string{documentURLs[i]})
	}
	expected := []string{"url:https:%2F%2Fexample.org%2Ffind%3Ff%5B0%5D=a%7Cb%2520c", documentURLs[1], documentURLs[2]}
	AssertEqual(t, "identifiers", identifiers, expected)
}

func TestRepository_WorksWithThirdPartyClient(t *testing.T) {
	clientPath := RequireProgram(t, "oai_pmh")
	repository := newPopulatedRepository(t, storetest.NewStore(t))
	site := NewSite(t, nil)
	repository.BaseURL = site.URL + "/oai"
	site.SetRoutes(Routes{"/oai": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/xml")
		if err := errors.Join(r.ParseForm(), repository.WriteResponse(r.Context(), w, r.Form)); err != nil {
			t.Error(err)
		}
	}})
	setSpec := getRecord(t, repository, origin+"member7").Sets[0]
	for expectedCount, flags := range map[int][]string{1201: nil, 600: {"--set", setSpec}} {
		arguments := slices.Concat(flags, []string{"--metadataPrefix", "oai_dc", repository.BaseURL})
		output, err := exec.Command(clientPath, arguments...).Output()
		RequireNoError(t, err)
		actualCount := strings.Count(string(output), "</dc:title>")
		AssertEqual(t, fmt.Sprint("record count with ", flags), actualCount, expectedCount)
	}
}
