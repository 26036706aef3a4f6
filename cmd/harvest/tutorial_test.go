package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

var (
	consoleBlockPattern = regexp.MustCompile("(?s)```console\n\\$ harvest (.*?)\n(.*?)```")
	timePattern         = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`)
)

func TestTutorial_ShowsActualOutput(t *testing.T) {
	t.Parallel()
	const tutorialURL = "http://127.0.0.1:8000"
	tutorial, err := os.ReadFile("../../docs/tutorial.md")
	RequireNoError(t, err)
	server := httptest.NewServer(http.FileServer(http.Dir("../../docs/tutorial")))
	t.Cleanup(server.Close)
	fixture := newFixture(t)
	blocks := consoleBlockPattern.FindAllStringSubmatch(
		strings.ReplaceAll(string(tutorial), tutorialURL, server.URL),
		-1,
	)
	AssertEqual(t, "command count", len(blocks), 4)
	for _, block := range blocks {
		args := strings.Fields(block[1])
		if strings.HasPrefix(args[0], "http") {
			args = append(args, "-delay", "0s")
		}
		actual := fixture.runCommand(args...)
		AssertEqual(t, block[1], timePattern.ReplaceAllString(actual, ""), timePattern.ReplaceAllString(block[2], ""))
	}
}
