package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	. "harvest/internal/testutil"
)

var killCount = flag.Int("kills", 5, "the number of harvests that the crash test kills")

// killDuringHarvest kills a harvest of sites once they have received requestCount more requests, and a moment has passed.
// It reports whether the process was still running.
func (f *cliFixture) killDuringHarvest(requestCount int, delay time.Duration, sites ...*Site) bool {
	countRequests := func() (count int) {
		for _, site := range sites {
			count += len(site.ListRequests("/"))
		}
		return count
	}
	requestCount += countRequests()
	harvest := f.startCommand(buildNoDelayArgs(sites...)...).command
	WaitUntil(f.t, "the requests before the kill", func() bool { return countRequests() >= requestCount })
	time.Sleep(delay)
	_ = harvest.Process.Kill() // the exit code shows whether it had ended
	_ = harvest.Wait()
	return harvest.ProcessState.ExitCode() != exitSuccess
}

// The sites respond slowly enough for kills to fall between commits, and the delay lets some hit resolving and indexing.
func TestHarvest_KilledEndsAsUninterruptedDoes(t *testing.T) {
	t.Parallel()
	const pageCount = 100
	routes := BuildLinkedPages(pageCount)
	for path, route := range routes {
		routes[path] = func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(5 * time.Millisecond)
			route(w, r)
		}
	}
	sites := []*Site{NewSite(t, routes), NewSite(t, routes)}
	uninterrupted := newFixture(t)
	uninterrupted.harvestSites(sites...)
	expected := uninterrupted.exportDocuments()
	random := rand.New(rand.NewPCG(5, 6))
	interruptedCount := 0
	for range *killCount {
		fixture := newFixture(t)
		requestCount := min(2*pageCount, random.IntN(2*pageCount+pageCount/2))
		if fixture.killDuringHarvest(requestCount, time.Duration(random.IntN(40))*time.Millisecond, sites...) {
			interruptedCount++
		}
		fixture.harvestSites(sites...)
		AssertEqual(
			t,
			fmt.Sprint("documents after a kill at request ", requestCount),
			fixture.exportDocuments(),
			expected,
		)
	}
	t.Logf("%d of %d kills interrupted a harvest", interruptedCount, *killCount)
	if 2*interruptedCount < *killCount {
		t.Error("fewer than half of the kills interrupted a harvest")
	}
}

func TestHarvest_LosesNothingOnFullDisk(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	smallSite := NewSite(t, BuildLinkedPages(3))
	largeSite := NewSite(t, BuildLinkedPages(1000))
	fixture.harvestSites(smallSite)
	command := fixture.newCommand(buildNoDelayArgs(largeSite)...)
	command.Path = RequireProgram(t, "sh")
	// No file may grow past 500 kB.
	command.Args = append([]string{"sh", "-c", `ulimit -f 1000 && exec "$@"`, "sh"}, command.Args...)
	output, _ := command.CombinedOutput()
	AssertEqual(t, "exit status", command.ProcessState.ExitCode(), exitFailure)
	AssertContains(t, string(output), "disk is full")
	AssertEqual(t, "earlier hits", fixture.searchDocuments("badger site:"+smallSite.Host).TotalHits, 3)
	fixture.harvestSites(largeSite)
	AssertEqual(t, "hits once there is space", fixture.searchDocuments("badger").TotalHits, 1003)
}
