//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

var (
	shellBlockPattern   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	commandPattern      = regexp.MustCompile(`(?m)^ *(?:harvest|go run \./cmd/harvest) (.*?)(?: +#.*)?$`)
	exampleSitePattern  = regexp.MustCompile(` (?:https?://)?(?:[a-z]+\.)*example\.(?:edu|org|net|com)`)
	exampleStorePattern = regexp.MustCompile(`postgres://\S+`)
)

// minManualCommandCount fails the test if its patterns stop matching the manual.
const minManualCommandCount = 30

// Each page's commands run in order, in a directory that has a harvest. A loopback site stands in for every example URL.
func TestManual_CommandsRun(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../../docs/*.md")
	RequireNoError(t, err)
	commandCount := 0
	for _, path := range append(paths, "../../README.md") {
		page, err := os.ReadFile(path)
		RequireNoError(t, err)
		shellBlocks := strings.Join(shellBlockPattern.FindAllString(string(page), -1), "\n")
		commands := commandPattern.FindAllStringSubmatch(shellBlocks, -1)
		commandCount += len(commands)
		if len(commands) > 0 {
			t.Run(filepath.Base(path), func(t *testing.T) { runManualCommands(t, commands) })
		}
	}
	if commandCount < minManualCommandCount {
		t.Errorf("found %d commands in the manual, expected at least %d", commandCount, minManualCommandCount)
	}
}

func runManualCommands(t *testing.T, commands [][]string) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(2))
	fixture.writeFile("robots.txt", "User-agent: *\nDisallow: /private/")
	fixture.writeFile("item.html", BuildHTML("Item"))
	fixture.writeFile("saved/index.html", BuildHTML("Saved"))
	fixture.writeFile("crawl.warc.gz", "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://example.org/\r\n"+
		"Content-Type: text/plain\r\nContent-Length: 4\r\n\r\nword\r\n\r\n")
	directory := filepath.Dir(fixture.writeFile("seeds.txt", site.URL+" delay=0\n"))
	runInShell(t, directory, "-seeds seeds.txt")
	createDatabase := sync.OnceValue(func() string { return storetest.CreatePostgresDatabase(t) })
	for _, command := range commands {
		arguments := exampleSitePattern.ReplaceAllLiteralString(command[1], " "+site.URL)
		arguments = exampleStorePattern.ReplaceAllStringFunc(
			arguments,
			func(string) string { return "'" + createDatabase() + "'" },
		)
		output := runInShell(t, directory, arguments)
		if _, outputPath, isRedirected := strings.Cut(
			strings.Replace(arguments, " >> ", " > ", 1),
			" > ",
		); isRedirected {
			content, err := os.ReadFile(filepath.Join(directory, outputPath))
			RequireNoError(t, err)
			output = string(content)
		}
		if output == "" && !strings.Contains(arguments, "list") { // a list may be empty
			t.Errorf("harvest %s printed nothing", arguments)
		}
	}
}

// runInShell runs harvest with arguments, and returns its standard output. A server is stopped after one search.
func runInShell(t *testing.T, directory, arguments string) string {
	isServer := strings.HasPrefix(arguments, "serve") || strings.HasPrefix(arguments, "demo")
	if isServer {
		arguments += " -addr 127.0.0.1:0"
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", `exec "$0" `+arguments, os.Args[0])
	command.Dir = directory
	command.Env = append(os.Environ(), asProgramVariable+"=1")
	command.Stderr = t.Output()
	stdout, err := command.StdoutPipe()
	RequireNoError(t, err)
	RequireNoError(t, command.Start())
	var output strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		output.WriteString(lines.Text() + "\n")
		if isServer {
			AssertContains(t, fetchBody(t, serverURLPattern.FindString(lines.Text())+"/search?q=page"), "<title>page")
			RequireNoError(t, command.Process.Signal(syscall.SIGTERM))
		}
	}
	if err := command.Wait(); err != nil {
		t.Errorf("harvest %s: %v", arguments, err)
	}
	return output.String()
}
