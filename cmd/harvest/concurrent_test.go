package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "harvest/internal/testutil"
)

const secretWord = "Q7ZX9KW2VJ"

// A blockedHarvest is a harvest of 50 pages that waits at the 41st, with the earlier ones searchable.
type blockedHarvest struct {
	fixture *cliFixture
	site    *Site
	command *exec.Cmd
	release chan struct{}
}

func startBlockedHarvest(t *testing.T) blockedHarvest {
	t.Parallel()
	harvest := blockedHarvest{fixture: newFixture(t), site: NewSite(t, BuildLinkedPages(50))}
	harvest.site.SetRoutes(Routes{"/p0": ServePage("Private", secretWord)})
	requested, release := blockRoute(harvest.site, "/p40", ServePage("Late", "badger"))
	harvest.release = release
	harvest.command = harvest.fixture.startCommand(buildNoDelayArgs(harvest.site)...).command
	<-requested
	WaitUntil(
		t,
		"hits during the harvest",
		func() bool { return harvest.fixture.searchDocuments("badger").TotalHits == 39 },
	)
	return harvest
}

func (h blockedHarvest) finish() {
	close(h.release)
	RequireNoError(h.fixture.t, h.command.Wait())
}

func (f *cliFixture) hasInStoreFiles(word string) bool {
	database, _ := os.ReadFile(filepath.Join(f.dataDirectory, "harvest.db"))
	writeAheadLog, _ := os.ReadFile(filepath.Join(f.dataDirectory, "harvest.db-wal"))
	return bytes.Contains(append(database, writeAheadLog...), []byte(word))
}

func TestHarvest_RefusesSecondHarvestInDirectory(t *testing.T) {
	harvest := startBlockedHarvest(t)
	output := harvest.fixture.runExpectingStatus(exitFailure, buildNoDelayArgs(harvest.site)...)
	AssertContains(t, output, "another harvest is running")
	AssertEqual(t, "last run", harvest.fixture.getStatus().LastRun, nil)
}

func TestStatus_TellsRunningFromInterrupted(t *testing.T) {
	harvest := startBlockedHarvest(t)
	AssertContains(t, harvest.fixture.runCommand("status"), "unfinished", "is running, with 10 URLs queued")
	RequireNoError(t, harvest.command.Process.Kill())
	_ = harvest.command.Wait() // it reports the kill
	AssertContains(t, harvest.fixture.runCommand("status"), "unfinished", "was interrupted with 10 URLs queued")
}

func TestBackup_DuringHarvestResumes(t *testing.T) {
	harvest := startBlockedHarvest(t)
	backup := newFixture(t)
	harvest.fixture.runCommand("backup", backup.dataDirectory)
	AssertContains(t, harvest.fixture.runExpectingStatus(exitFailure, "backup", backup.dataDirectory), "already holds")
	harvest.finish()
	AssertEqual(t, "hits in the backup", backup.searchDocuments("badger").TotalHits, 39)
	backup.harvestSites(harvest.site)
	AssertEqual(t, "documents of the resumed backup", backup.exportDocuments(), harvest.fixture.exportDocuments())
}

func TestRemove_DuringHarvestHoldsUntilUndone(t *testing.T) {
	harvest := startBlockedHarvest(t)
	fixture, site := harvest.fixture, harvest.site
	AssertEqual(t, "the text is stored", fixture.hasInStoreFiles(secretWord), true)
	fixture.runCommand("remove", site.URL+"/p0")
	fixture.runCommand("remove", site.URL+"/p45")
	AssertEqual(t, "groups shown for the removed page", len(fixture.searchDocuments(secretWord).Groups), 0)
	AssertEqual(t, "the text is stored after the takedown", fixture.hasInStoreFiles(secretWord), false)
	harvest.finish()
	AssertEqual(t, "hit count", fixture.searchDocuments("badger").TotalHits, 48)

	fixture.runCommand("remove", "-undo", site.URL+"/p0")
	fixture.runCommand("remove", "-undo", site.URL+"/p45")
	fixture.harvestSites(site)
	untouched := newFixture(t)
	untouched.harvestSites(site)
	AssertEqual(t, "documents after -undo", fixture.exportDocuments(), untouched.exportDocuments())
}
