package main

import (
	"os"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

func TestRemove_SaysWhatItDid(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	site.SetRoutes(Routes{"/p0": ServeRedirect("/p1")})
	fixture.harvestSites(site)
	AssertContains(t, fixture.runExpectingStatus(exitUsage, "remove", "https://"+site.Host+"/p2"), site.URL+"/p2 is")
	AssertContains(t, fixture.runCommand("remove", site.URL+"/p0"), "shown as "+site.URL+"/p1")
	fixture.runCommand("remove", site.URL+"/undiscovered")
	fixture.runCommand("remove", "-site", "example.org")
	removed := fixture.runCommand("list", "-outcome", "removed")
	AssertContains(t, removed, "/p0\n", "/p1\n", "/undiscovered\n", " example.org\n")
	AssertEqual(
		t,
		"takedowns of another site",
		fixture.runCommand("list", "-outcome", "removed", "-site", "example.net"),
		"",
	)
}

func TestRemove_KeepsSiteOutOfLaterHarvests(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(3))
	fixture.harvestSites(site)
	fixture.runCommand("remove", "-site", site.Host)
	AssertContains(t, fixture.harvestSites(site), "0 documents")
}

func TestRemove_NamesWhatStillHasTheText(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, Routes{
		"/":     ServePage("Home", `<p>See <a href="/rota">The staff rota</a>.`, BuildLinks("/part")),
		"/rota": ServePage("The staff rota"),
		"/part": ServePage("Part", `<link rel="up" href="/rota">`),
	})
	fixture.harvestSites(site)
	backupDirectory := t.TempDir()
	fixture.runCommand("backup", backupDirectory)
	AssertContains(t, fixture.runCommand("remove", site.URL+"/rota"),
		"parent of 1 part", site.URL+"/ still has", backupDirectory)

	RequireNoError(t, os.RemoveAll(fixture.dataDirectory))
	RequireNoError(t, os.CopyFS(fixture.dataDirectory, os.DirFS(backupDirectory)))
	AssertEqual(t, "documents after the restore", strings.Count(fixture.runCommand("export"), "\n"), 2)
	fixture.runCommand("remove", "-undo", site.URL+"/rota")
	AssertContains(t, fixture.harvestSites(site), "3 documents")
}
