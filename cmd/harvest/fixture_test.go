package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"harvest/index"
	"harvest/internal/diagnostics"
	. "harvest/internal/testutil"
)

// The environment variables with which the test binary runs as the program, and with a short lease.
const (
	asProgramVariable  = "HARVEST_TEST_AS_PROGRAM"
	shortLeaseVariable = "HARVEST_TEST_SHORT_LEASE"
)

// TestMain lets the test binary stand in for the program, so that tests can signal and kill it.
func TestMain(m *testing.M) {
	if os.Getenv(asProgramVariable) == "" {
		os.Exit(m.Run())
	}
	ctx := context.Background()
	if os.Getenv(shortLeaseVariable) != "" {
		ctx = context.WithValue(ctx, leaseDurationKey{}, 5*time.Second)
	}
	runProgram(ctx)
}

// A cliFixture runs commands on one data directory.
type cliFixture struct {
	t             *testing.T
	dataDirectory string
	flags         []string
	environment   []string
}

// newFixture returns a fixture that adds flags to every command.
func newFixture(t *testing.T, flags ...string) *cliFixture {
	return &cliFixture{t: t, dataDirectory: filepath.Join(t.TempDir(), "data"), flags: flags}
}

func (f *cliFixture) buildArgs(args []string) []string {
	return slices.Concat(args, []string{"-data", f.dataDirectory}, f.flags)
}

func (f *cliFixture) newCommand(args ...string) *exec.Cmd {
	command := exec.CommandContext(f.t.Context(), os.Args[0], f.buildArgs(args)...)
	command.Env = slices.Concat(os.Environ(), f.environment, []string{asProgramVariable + "=1"})
	return command
}

// runExpectingStatus returns the command's standard output if expectedStatus is 0, or else its standard error.
func (f *cliFixture) runExpectingStatus(expectedStatus int, args ...string) string {
	f.t.Helper()
	var stdout, stderr strings.Builder
	command := f.newCommand(args...)
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != expectedStatus {
		f.t.Fatalf("harvest %q: %v, expected exit status %d: %s", args, err, expectedStatus, &stderr)
	}
	if expectedStatus != exitSuccess {
		return stderr.String()
	}
	return stdout.String()
}

func (f *cliFixture) runCommand(args ...string) string {
	f.t.Helper()
	return f.runExpectingStatus(exitSuccess, args...)
}

func buildNoDelayArgs(sites ...*Site) (args []string) {
	for _, site := range sites {
		args = append(args, site.URL)
	}
	return append(args, "-delay", "0s")
}

func (f *cliFixture) harvestSites(sites ...*Site) string {
	f.t.Helper()
	return f.runCommand(buildNoDelayArgs(sites...)...)
}

// A process is a command that runs in the background.
type process struct {
	command *exec.Cmd
	// logPath is the file that has its standard error.
	logPath string
}

func (f *cliFixture) startCommand(args ...string) process {
	logFile, err := os.CreateTemp(f.t.TempDir(), "stderr")
	RequireNoError(f.t, err)
	defer logFile.Close()
	started := process{command: f.newCommand(args...), logPath: logFile.Name()}
	started.command.Stderr = logFile
	RequireNoError(f.t, started.command.Start())
	f.t.Cleanup(func() {
		_ = started.command.Wait() // it has been killed with the test, unless it had ended
		f.t.Log(started.readLog())
	})
	return started
}

func (p process) readLog() string {
	content, _ := os.ReadFile(p.logPath)
	return string(content)
}

func runJSONCommand[T any](f *cliFixture, args ...string) (result T) {
	f.t.Helper()
	RequireNoError(f.t, json.Unmarshal([]byte(f.runCommand(append(args, "-json")...)), &result))
	return result
}

func (f *cliFixture) searchDocuments(query string) index.Result {
	f.t.Helper()
	return runJSONCommand[index.Result](f, "search", query)
}

func (f *cliFixture) getStatus() diagnostics.Status {
	f.t.Helper()
	return runJSONCommand[diagnostics.Status](f, "status")
}

var fetchedAtPattern = regexp.MustCompile(`"fetched_at": ?"[^"]*"`)

// exportDocuments returns the sorted lines of all that is stored and found, without the fetch times.
func (f *cliFixture) exportDocuments() []string {
	f.t.Helper()
	output := f.runCommand("export") + f.runCommand("search", "badger", "-json", "-per-group", "1000")
	return slices.Sorted(strings.Lines(fetchedAtPattern.ReplaceAllString(output, "")))
}

// writeFile writes a file beside the data directory, and returns its path.
func (f *cliFixture) writeFile(name, content string) string {
	path := filepath.Join(filepath.Dir(f.dataDirectory), name)
	RequireNoError(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
	RequireNoError(f.t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

var serverURLPattern = regexp.MustCompile(`http://[0-9.:]+`)

// startServer runs serve or demo in this process until the test ends, and returns its URL.
func (f *cliFixture) startServer(args ...string) string {
	stdoutReader, stdout := io.Pipe()
	ctx, cancel := context.WithCancel(f.t.Context())
	args = append([]string{"harvest"}, f.buildArgs(append(args, "-addr", "127.0.0.1:0"))...)
	var server sync.WaitGroup
	server.Go(func() {
		defer stdout.Close()
		AssertEqual(f.t, "exit status", runCommandLine(ctx, args, stdout, f.t.Output()), exitSuccess)
	})
	f.t.Cleanup(func() {
		cancel()
		server.Wait()
	})
	line, err := bufio.NewReader(stdoutReader).ReadString('\n')
	RequireNoError(f.t, err)
	return serverURLPattern.FindString(line)
}

func fetchBody(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	RequireNoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	RequireNoError(t, err)
	return string(body)
}

func countServedHits(t *testing.T, serverURL, query string) int {
	t.Helper()
	var result index.Result
	RequireNoError(t, json.Unmarshal([]byte(fetchBody(t, serverURL+"/api/search?q="+query)), &result))
	return result.TotalHits
}

// blockRoute makes path wait before it responds with route. The channel requested closes at its first request,
// and the caller closes release to let it respond.
func blockRoute(site *Site, path string, route http.HandlerFunc) (requested, release chan struct{}) {
	requested = make(chan struct{})
	release = make(chan struct{})
	signalRequest := sync.OnceFunc(func() { close(requested) })
	site.SetRoutes(Routes{path: func(w http.ResponseWriter, r *http.Request) {
		signalRequest()
		select {
		case <-release:
			route(w, r)
		case <-r.Context().Done():
		}
	}})
	return requested, release
}
