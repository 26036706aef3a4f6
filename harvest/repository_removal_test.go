package harvest_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestRepository_HoldsMassLossUntilRecovery(t *testing.T) {
	allRecords := buildRecordList("", buildNumberRange(30, 1)...)
	for name, outageList := range map[string]string{
		"all marked deleted": buildRecordList("", buildNumberRange(30, -1)...),
		"all blanked":        regexp.MustCompile(`Thesis \d+`).ReplaceAllString(allRecords, "Unavailable"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
				fixture := newFixtureWithStore(t, harvestStore)
				site := NewSite(t, nil)
				setLists(site, "persistent", allRecords, noRecordsMatch)
				fixture.runHarvest(site.URL + oaiSeedSuffix)
				setLists(site, "persistent", outageList, outageList)
				for range 2 {
					AssertEqual(t, "held back", fixture.runHarvest(site.URL+oaiSeedSuffix).HeldBack, 30)
					AssertEqual(t, "title", fixture.loadDocuments(landingSite)["/7"].Title, "Thesis 7")
				}
				// The repository is restored from a backup, so no datestamp moves. Record 30 stays away.
				setLists(site, "persistent", buildRecordList("", buildNumberRange(29, 1)...), noRecordsMatch)
				AssertEqual(t, "state", fixture.harvestSite(site.URL+oaiSeedSuffix).State, store.StateOK)
				fixture.assertDocumentCount(landingSite, 29)
			})
		})
	}
}

func TestRepository_AppliesMassDeletionWhenAllowed(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, nil)
	setLists(site, "persistent", buildRecordList("", 1, 2, 3), noRecordsMatch)
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	setLists(site, "persistent", noRecordsMatch, buildRecordList("", -1, -2, -3))
	AssertEqual(t, "held back", fixture.runHarvest(site.URL+oaiSeedSuffix).HeldBack, 3)
	fixture.options.AllowMassRemoval = true
	fixture.runHarvest(site.URL + oaiSeedSuffix)
	fixture.assertDocumentCount(landingSite, 0)
}

func TestRepository_ReconcilesRecordsDroppedWithoutHeader(t *testing.T) {
	t.Parallel()
	storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
		fixture := newFixtureWithStore(t, harvestStore)
		site := NewSite(t, nil)
		for _, step := range []struct{ listedCount, expectedCount int }{{20, 20}, {15, 15}, {20, 20}, {2, 20}, {19, 19}} {
			setLists(site, "no", buildRecordList("", buildNumberRange(step.listedCount, 1)...), noRecordsMatch)
			fixture.runHarvest(site.URL + oaiSeedSuffix)
			fixture.assertDocumentCount(landingSite, step.expectedCount)
		}
	})
}

func TestRepository_KeepsRecordThatAnotherSeedsSetStillLists(t *testing.T) {
	fixture := newFixture(t)
	site := NewSite(t, nil)
	for _, secondSet := range []string{buildRecordList("", 1, 2, 3), buildRecordList("", 2, 3)} {
		site.SetRoutes(Routes{"/oai": serveRepository("no", func(query url.Values) string {
			if query.Has("from") {
				return noRecordsMatch
			}
			return map[string]string{"first": buildRecordList("", 1), "second": secondSet}[query.Get("set")]
		})})
		fixture.runHarvest(site.URL+oaiSeedSuffix+" set=first", site.URL+oaiSeedSuffix+" set=second")
		fixture.assertIndexedPaths(landingSite, "/1 /2 /3")
	}
}

func TestRepository_RecordFollowsItsHarvestedPage(t *testing.T) {
	t.Parallel()
	storetest.RunOnBothDatabases(t, func(t *testing.T, harvestStore *store.Store) {
		fixture := newFixtureWithStore(t, harvestStore)
		site := NewSite(t, BuildLinkedPages(3))
		records := strings.ReplaceAll(buildRecordList("", 1, 2), landingSite.URL+"/", site.URL+"/p")
		setLists(site, "persistent", records, noRecordsMatch)
		seedLines := []string{site.URL + oaiSeedSuffix, site.URL + "/"}
		fixture.runHarvest(seedLines...)
		site.SetRoutes(Routes{"/p1": nil})
		for range 2 {
			fixture.runHarvest(seedLines...)
			fixture.assertIndexedPaths(site, "/ /p0 /p2")
		}
		site.SetRoutes(BuildLinkedPages(3))
		for range 2 {
			fixture.runHarvest(seedLines...)
		}
		AssertEqual(t, "title from the record", fixture.loadDocuments(site)["/p1"].Title, "Thesis 1")
	})
}
