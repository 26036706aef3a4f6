package main

import (
	"net/http/cgi"
	"slices"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

func TestDemo_ServesHits(t *testing.T) {
	t.Parallel()
	if countServedHits(t, newFixture(t).startServer("demo"), "library") == 0 {
		t.Error("the demo has no hit for library")
	}
}

func TestServe_HarvestsOnScheduleAndReportsUnusableSeeds(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	serverURL := fixture.startServer(
		"serve",
		"-seeds",
		fixture.writeFile("seeds.txt", site.URL+" delay=0"),
		"-every",
		"1s",
	)
	WaitUntil(t, "the first harvest", func() bool { return countServedHits(t, serverURL, "badger") == 3 })

	fixture.writeFile("seeds.txt", site.URL+" depth=one")
	WaitUntil(t, "the error in the status", func() bool {
		lastRun := fixture.getStatus().LastRun
		return lastRun != nil && strings.Contains(lastRun.Error, "depth") && !lastRun.SucceededAt.IsZero()
	})
	WaitUntil(t, "the error in the metrics", func() bool {
		return strings.Contains(fetchBody(t, serverURL+"/metrics"), "\nharvest_last_run_failed 1\n")
	})
	AssertContains(t, fetchBody(t, serverURL+"/status"), "The last harvest failed")

	site.SetRoutes(Routes{"/p0": nil})
	fixture.writeFile("seeds.txt", site.URL+" delay=0")
	WaitUntil(t, "a later harvest", func() bool { return countServedHits(t, serverURL, "badger") == 2 })
	WaitUntil(t, "a status without the error", func() bool { return fixture.getStatus().LastRun.Error == "" })
}

func TestServe_TakesUpNewSeedWhileHarvestIsBlocked(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	slowSite := NewSite(t, nil)
	requested, _ := blockRoute(slowSite, "/", nil)
	seedsPath := fixture.writeFile("seeds.txt", slowSite.URL)
	serverURL := fixture.startServer("serve", "-seeds", seedsPath, "-every", "1s", "-delay", "0s", "-timeout", "10m")
	<-requested
	fixture.writeFile("seeds.txt", slowSite.URL+"\n"+NewSite(t, BuildLinkedPages(3)).URL)
	WaitUntil(t, "the new site", func() bool { return countServedHits(t, serverURL, "badger") == 3 })
}

func TestServe_IsHarvestedByAnotherHarvest(t *testing.T) {
	t.Parallel()
	origin := newFixture(t)
	aggregator := newFixture(t)
	site := NewSite(t, BuildLinkedPages(600))
	origin.harvestSites(site)
	seed := origin.startServer("serve") + "/oai type=oai"
	listItems := func(fixture *cliFixture) (items []string) {
		for _, row := range fixture.exportCSV() {
			items = append(items, row[0]+" "+row[2]+" "+row[4])
		}
		slices.Sort(items)
		return items
	}
	aggregator.runCommand(seed, "-delay", "0s")
	AssertEqual(t, "URLs, titles and collections", listItems(aggregator), listItems(origin))
	origin.runCommand("remove", site.URL+"/p7")
	aggregator.runCommand(seed, "-delay", "0s")
	AssertEqual(t, "the same after a takedown", listItems(aggregator), listItems(origin))
}

func TestHarvest_ReadsThirdPartyProvider(t *testing.T) {
	t.Parallel()
	RequireProgram(t, "oai_pmh") // it comes with the library that the script uses
	fixture := newFixture(t)
	provider := &cgi.Handler{Path: "/usr/bin/perl", Args: []string{"provider.pl"}, Dir: "testdata"}
	fixture.runCommand(NewSite(t, Routes{"/oai": provider.ServeHTTP}).URL+"/oai type=oai", "-delay", "0s")
	result := fixture.searchDocuments("voles")
	AssertEqual(t, "record count", result.TotalHits, 30)
	AssertEqual(t, "set", result.Groups[0].Collection.Title, "Theses")
}

func TestServe_BeginsFeedWithLatestAccession(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, Routes{"/": ServePage("Modern", BuildMetaTag("DC.date", "1984"), BuildLinks("old"))})
	fixture.harvestSites(site)
	site.SetRoutes(Routes{"/old": ServePage("Ancient", BuildMetaTag("DC.date", "1850"))})
	fixture.harvestSites(site)
	AssertContains(t, fetchBody(t, fixture.startServer("serve")+"/feed?n=1"), "<title>Ancient</title>")
}
