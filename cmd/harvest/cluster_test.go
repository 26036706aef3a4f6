//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func TestCluster_WorkersShareHarvest(t *testing.T) {
	t.Parallel()
	databaseURL := storetest.CreatePostgresDatabase(t)
	routes := BuildLinkedPages(30)
	sites := []*Site{NewSite(t, routes), NewSite(t, routes), NewSite(t, routes)}
	requested, release := blockRoute(sites[0], "/p29", routes["/p29"])
	firstWorker := newFixture(t, "-store", databaseURL).startCommand(buildNoDelayArgs(sites...)...)
	<-requested
	secondWorker := newFixture(t, "-store", databaseURL).startCommand(buildNoDelayArgs(sites...)...)
	WaitUntil(t, "both workers", func() bool { return storetest.CountWorkers(t, databaseURL) == 2 })
	close(release)
	RequireNoError(t, firstWorker.command.Wait())
	RequireNoError(t, secondWorker.command.Wait())
	for _, site := range sites {
		AssertEqual(t, "requests for pages", len(site.ListRequests("/p")), 30)
	}
	embedded := newFixture(t)
	embedded.harvestSites(sites...)
	AssertEqual(t, "documents", newFixture(t, "-store", databaseURL).exportDocuments(), embedded.exportDocuments())
}

func TestCluster_PausedWorkerLosesItsSites(t *testing.T) {
	t.Parallel()
	databaseURL := storetest.CreatePostgresDatabase(t)
	site := NewSite(t, BuildLinkedPages(40))
	requested, release := blockRoute(site, "/p20", ServePage("Stale", "weasel"))
	pausedFixture := newFixture(t, "-store", databaseURL, "-timeout", "5m")
	pausedFixture.environment = []string{shortLeaseVariable + "=1"}
	pausedWorker := pausedFixture.startCommand(buildNoDelayArgs(site)...).command
	<-requested
	RequireNoError(t, pausedWorker.Process.Signal(syscall.SIGSTOP))
	site.SetRoutes(BuildLinkedPages(40))
	close(release)
	fixture := newFixture(t, "-store", databaseURL)
	fixture.harvestSites(site)
	requestCount := len(site.ListRequests("/"))
	RequireNoError(t, pausedWorker.Process.Signal(syscall.SIGCONT))
	RequireNoError(t, pausedWorker.Wait())
	AssertEqual(t, "requests under the lost lease", len(site.ListRequests("/"))-requestCount, 0)
	AssertEqual(t, "hits for the current pages", fixture.searchDocuments("badger").TotalHits, 40)
	AssertEqual(t, "hits for the stale page", fixture.searchDocuments("weasel").TotalHits, 0)
}

// startPrivatePostgres starts a server that the test may stop, and returns its URL and a function that runs pg_ctl.
func startPrivatePostgres(t *testing.T) (databaseURL string, runControl func(action string)) {
	programDirectories, _ := filepath.Glob("/usr/lib/postgresql/*/bin")
	if len(programDirectories) == 0 {
		SkipMissingDependency(t, "Debian's postgresql package")
	}
	var commandPrefix []string
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		commandPrefix = []string{RequireProgram(t, "runuser"), "-u", "postgres", "--"}
	}
	directory, err := os.MkdirTemp("", "harvest-postgres-")
	RequireNoError(t, err)
	RequireNoError(t, os.Chmod(directory, 0o777))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	RequireNoError(t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	RequireNoError(t, listener.Close())
	runProgram := func(name string, args ...string) {
		args = slices.Concat(
			commandPrefix,
			[]string{filepath.Join(programDirectories[0], name), "-D", directory + "/data"},
			args,
		)
		command := exec.Command(args[0], args[1:]...)
		command.Dir = directory
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", name, err, output)
		}
	}
	runControl = func(action string) {
		serverOptions := fmt.Sprintf("-c listen_addresses=127.0.0.1 -p %d -k %s", port, directory)
		runProgram("pg_ctl", "-w", "-l", directory+"/log", "-o", serverOptions, action)
	}
	runProgram("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	runControl("start")
	t.Cleanup(func() {
		runControl("stop")
		RequireNoError(t, os.RemoveAll(directory))
	})
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres", port), runControl
}

func TestCluster_SurvivesAndReportsDatabaseRestart(t *testing.T) {
	t.Parallel()
	databaseURL, runControl := startPrivatePostgres(t)
	site := NewSite(t, BuildLinkedPages(60))
	requested, release := blockRoute(site, "/p30", BuildLinkedPages(60)["/p30"])
	worker := newFixture(t, "-store", databaseURL).startCommand(buildNoDelayArgs(site)...)
	<-requested
	serverURL := newFixture(t, "-store", databaseURL).startServer("serve")
	WaitUntil(t, "the first pages", func() bool { return countServedHits(t, serverURL, "badger") == 30 })
	AssertContains(t, fetchBody(t, serverURL+"/metrics"), "\nharvest_store_up 1\n")

	runControl("stop")
	close(release)
	AssertEqual(t, "hits while the database is unavailable", countServedHits(t, serverURL, "badger"), 30)
	AssertContains(t, fetchBody(t, serverURL+"/metrics"), "\nharvest_store_up 0\n")
	AssertContains(t, fetchBody(t, serverURL+"/status"), "database is temporarily unavailable")
	WaitUntil(t, "the worker to notice", func() bool { return strings.Contains(worker.readLog(), "waiting to join") })
	runControl("start")
	RequireNoError(t, worker.command.Wait())
	WaitUntil(t, "the other pages", func() bool { return countServedHits(t, serverURL, "badger") == 60 })
}

func TestBackup_MovesEmbeddedStoreIntoPostgres(t *testing.T) {
	t.Parallel()
	databaseURL := storetest.CreatePostgresDatabase(t)
	embedded := newFixture(t)
	site := NewSite(t, BuildLinkedPages(40))
	site.SetRoutes(Routes{"/robots.txt": ServeText("User-agent: *\nDisallow: /p39")})
	embedded.harvestSites(site)
	embedded.runCommand("remove", site.URL+"/p1")
	embedded.runCommand("backup", databaseURL)
	AssertContains(t, embedded.runExpectingStatus(exitFailure, "backup", databaseURL), "already holds")
	shared := newFixture(t, "-store", databaseURL)
	AssertEqual(t, "documents", shared.exportDocuments(), embedded.exportDocuments())
	for _, command := range []string{"list", "status", "coverage"} {
		AssertEqual(t, command, shared.runCommand(command), embedded.runCommand(command))
	}
	site.SetRoutes(Routes{"/p2": ServePage("Changed", BuildLinks("new")), "/new": ServePage("New")})
	AssertContains(t, shared.harvestSites(site), "1 added, 1 changed, 38 unchanged, 0 removed")
}
