package harvest_test

import (
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"harvest/extract/crosswalk"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestRepository_UpdatesAndDeletesRecords(t *testing.T) {
	fixture := newFixture(t)
	pages := map[string]string{
		"": buildRecordList("more", 1, 2), "more": buildRecordList("", 3), responseDate: buildRecordList("", -2, 4),
	}
	site := newRepository(
		t,
		func(query url.Values) string { return pages[query.Get("from")+query.Get("resumptionToken")] },
	)
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	fixture.assertIndexedPaths(landingSite, "/1 /2 /3")
	trail := fixture.loadDocuments(landingSite)["/1"].Trail
	AssertEqual(t, "nested sets", []string{trail[0].Title, trail[1].Title}, []string{"Zoology", "Theses"})
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	fixture.assertIndexedPaths(landingSite, "/1 /3 /4")
}

func TestRepository_ResumesInterruptedList(t *testing.T) {
	fixture := newFixture(t)
	var startCount, resumeCount atomic.Int32
	site := newRepository(t, func(query url.Values) string {
		if !query.Has("resumptionToken") {
			startCount.Add(1)
			return buildRecordList("more", 1)
		}
		if resumeCount.Add(1) == 1 {
			return "<ListRecords><record><hea"
		}
		return buildRecordList("", 2)
	})
	AssertEqual(t, "state", fixture.harvestSite(site.URL+oaiSeedSuffix).State, store.StateAttention)
	fixture.assertIndexedPaths(landingSite, "/1")
	AssertEqual(t, "state", fixture.harvestSite(site.URL+oaiSeedSuffix).State, store.StateOK)
	fixture.assertIndexedPaths(landingSite, "/1 /2")
	AssertEqual(t, "starts of the list", startCount.Load(), 1)
}

func TestRepository_ObeysRobotsFileUnlessIgnored(t *testing.T) {
	fixture := newFixture(t)
	site := newRepository(t, func(url.Values) string { return buildRecordList("", 1) })
	site.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /oai")})
	AssertContains(t, fixture.harvestSite(site.URL+oaiSeedSuffix).Detail, "robots=ignore")
	AssertEqual(t, "request count", len(site.ListRequests("/oai")), 0)
	fixture.runHarvest(site.URL + oaiSeedSuffix + " robots=ignore")
	fixture.assertIndexedPaths(landingSite, "/1")
}

func TestRepository_RestartsListAfterExpiredToken(t *testing.T) {
	for _, expiredResponse := range []string{noRecordsMatch, "<broken"} {
		t.Run(expiredResponse, func(t *testing.T) {
			fixture := newFixture(t)
			serveList := func(pages map[string]string) func(url.Values) string {
				return func(query url.Values) string { return pages[query.Get("resumptionToken")] }
			}
			site := newRepository(t, serveList(map[string]string{"": buildRecordList("old", 1), "old": "<broken"}))
			fixture.runHarvest(site.URL + oaiSeedSuffix)
			pages := map[string]string{
				"":    buildRecordList("new", 1),
				"old": expiredResponse,
				"new": buildRecordList("", 2),
			}
			site.SetRoutes(Routes{"/oai": serveRepository("persistent", serveList(pages))})
			fixture.runHarvest(site.URL + oaiSeedSuffix)
			fixture.assertIndexedPaths(landingSite, "/1 /2")
		})
	}
}

func TestRepository_AppliesExcludeAndReportsEmptyList(t *testing.T) {
	fixture := newFixture(t)
	site := newRepository(t, func(query url.Values) string {
		if query.Has("from") || query.Has("set") {
			return noRecordsMatch
		}
		return buildRecordList("", 1, 2)
	})
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	AssertEqual(t, "state after an empty update", fixture.harvestSite(site.URL+oaiSeedSuffix).State, store.StateOK)
	fixture.runHarvest(site.URL + oaiSeedSuffix + " exclude=/2")
	fixture.assertIndexedPaths(landingSite, "/1")
	AssertContains(t, fixture.harvestSite(site.URL+oaiSeedSuffix+" set=typo").Detail, "set=typo", "no record")
}

func buildFirstPage(sizeAttribute string) string {
	return strings.Replace(buildRecordList("more", 1), "<resumptionToken", "<resumptionToken "+sizeAttribute, 1)
}

func TestRepository_NoRecordsMatchToTokenLosesNothing(t *testing.T) {
	for sizeAttribute, expected := range map[string]store.SiteState{
		"": store.StateOK, `completeListSize="2"`: store.StateAttention,
	} {
		t.Run(sizeAttribute, func(t *testing.T) {
			fixture := newFixture(t)
			var isFixed atomic.Bool
			site := newRepository(t, func(query url.Values) string {
				switch {
				case query.Has("from") || query.Has("resumptionToken") && !isFixed.Load():
					return noRecordsMatch
				case query.Has("resumptionToken"):
					return buildRecordList("", 2)
				}
				return buildFirstPage(sizeAttribute)
			})
			AssertEqual(t, "state", fixture.harvestSite(site.URL+oaiSeedSuffix).State, expected)
			isFixed.Store(true)
			fixture.runHarvest(site.URL + oaiSeedSuffix)
			fixture.assertIndexedPaths(landingSite, "/1 /2")
		})
	}
}

func TestRepository_NoRecordsMatchAfterAnnouncedSizeEndsList(t *testing.T) {
	fixture := newFixture(t)
	site := newRepository(t, func(query url.Values) string {
		if query.Has("from") || query.Has("resumptionToken") {
			return noRecordsMatch
		}
		return buildFirstPage(`completeListSize="1"`)
	})
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	requests := site.ListRequests("/oai")
	AssertContains(t, requests[len(requests)-1].Path, "from=")
}

func TestRepository_AbandonsListThatRepeatsUnderNewTokens(t *testing.T) {
	fixture := newFixture(t)
	var pageCount atomic.Int32
	site := newRepository(t, func(url.Values) string { return buildRecordList(fmt.Sprint(pageCount.Add(1)), 1, 2) })
	AssertContains(t, fixture.harvestSite(site.URL+oaiSeedSuffix).Detail, "no new records")
	AssertEqual(t, "page count", pageCount.Load(), 12)
	fixture.assertIndexedPaths(landingSite, "/1 /2")
}

func TestRepository_ListsInFullWhenFormatChanges(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, nil)
	setLists(site, "persistent", buildRecordList("", 1), noRecordsMatch)
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	fixture.runHarvest(site.URL + oaiSeedSuffix + " format=simple_dc")
	requests := site.ListRequests("/oai")
	AssertEqual(t, "last request", requests[len(requests)-1].Path, "/oai?verb=ListRecords&metadataPrefix=simple_dc")
}

func TestRepository_RemapsRecordsOfEarlierCrosswalkVersion(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, nil)
	setLists(site, "persistent", buildRecordList("", 1), noRecordsMatch)
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	document := fixture.loadDocuments(landingSite)["/1"]
	storedRecords, err := fixture.store.ListOutdatedRecords(t.Context(), document.Seed, crosswalk.Version+1, 0, 1)
	RequireNoError(t, err)
	outdated := &model.Source{
		Document:  document,
		RecordKey: storedRecords[0].RecordKey,
		RawRecord: storedRecords[0].RawRecord,
	}
	outdated.RawRecord.CrosswalkVersion--
	document.Title = "Mapped by an earlier version"
	storetest.UpdateAndResolve(t, fixture.store, func(tx *store.Tx) error {
		return tx.PutSources(t.Context(), []*store.EncodedSource{store.EncodeSource(outdated)})
	})
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	AssertEqual(t, "title", fixture.loadDocuments(landingSite)["/1"].Title, "Thesis 1")
}
