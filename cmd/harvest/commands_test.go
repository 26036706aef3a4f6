package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

func TestCommands_ShowHarvestedSite(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	site := NewSite(t, BuildLinkedPages(5))
	site.SetRoutes(
		Routes{"/p3": nil, "/p4": ServePage("=Odd\x1b[2J", BuildMetaTag("DC.subject", "Otters"), "badger otter")},
	)
	seedsPath := fixture.writeFile("seeds.txt", site.URL)
	robotsPath := fixture.writeFile("r.txt", "User-agent: *\nDisalow: /a")
	AssertContains(t, fixture.runCommand("--seeds", seedsPath, "--delay=0s"), "5 documents in the index: 5 added")
	AssertContains(t, fixture.harvestSites(site), "5 unchanged")
	for _, testCase := range []struct {
		commandLine string
		expected    []string
	}{
		{"search badger -facets -explain -per-group 1", []string{"4 hits in 2 groups", "  3 hits", "and 2 more", "1  Otters", "in all"}},
		{"search badger -otter", []string{"3 hits in 1 group"}},
		{"search -filter subject=Otters", []string{"1 hit"}},
		{"search bagder", []string{"Did you mean: badger"}},
		{"why " + site.Host + "/p3", []string{"gone", "404", "linked from " + site.URL}},
		{"list -outcome gone -format csv -site " + site.Host, []string{site.URL + "/p3,gone,"}},
		{"list -format jsonl", []string{`"outcome":"indexed"`}},
		{"status", []string{site.Host + "  ok, 5 documents", "5 indexed, 1 gone"}},
		{"coverage -list with-subject", []string{"/p4"}},
		{"coverage -by platform", []string{"4 of 5 pages"}},
		{"export -format csv otter", []string{"'=Odd"}},
		{"inspect -delay 0s " + site.URL + "/p0", []string{"isPartOf", "DCTERMS.isPartOf"}},
		{"robots " + robotsPath + " /a/b", []string{"forbidden /a/b", "line 2"}},
		{"discover -delay 0s " + site.URL, []string{site.URL + "/  # the pages of "}},
		{"help search", []string{"harvest search", "per-group"}},
		{"reindex", []string{"Rebuilt"}},
		{"version", []string{"harvest "}},
	} {
		output := fixture.runCommand(strings.Fields(testCase.commandLine)...)
		AssertContains(t, output, testCase.expected...)
		if strings.Contains(output, "\x1b") {
			t.Errorf("%s printed a control character", testCase.commandLine)
		}
	}
}

func TestCommands_NameUsageMistakes(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	for commandLine, expected := range map[string]string{
		"serch word":                   "did you mean 'harvest search'",
		"search word -jsno":            "did you mean -json",
		"--version":                    "did you mean 'harvest version'",
		"-every 24h":                   "'harvest serve' has one",
		"serve -port 80":               "did you mean -addr",
		"serve -every 1d":              "24h",
		"serve -title Sea Charts":      "in quotes",
		"crawl example.org":            "leave the word out",
		"–seeds x":                     "plain hyphen",
		"-zebra":                       "here; 'harvest -h'",
		"why north.html":               "whole URL",
		"-sedes x":                     "did you mean -seeds",
		"-seeds absent.txt":            "absent.txt",
		"seeds.txt":                    "-seeds seeds.txt",
		"-depth many example.org":      "-depth takes a number",
		"-per-host 0 example.org":      "at least 1",
		"coverage -format xml":         "text, json, csv, html",
		"why":                          "takes one URL",
		"inspect absent.html":          "absent.html",
		"serve -every 1h":              "-seeds",
		"remove -site example.org/a/":  "whole site",
		"status -store mysql://a:b@c/": "postgres://",
	} {
		AssertContains(t, fixture.runExpectingStatus(exitUsage, strings.Fields(commandLine)...), expected)
	}
	AssertContains(t, fixture.runExpectingStatus(exitFailure, "search", "word"), "-seeds")
	if _, err := os.Stat(fixture.dataDirectory); err == nil {
		t.Error("a usage mistake created the data directory")
	}
}

func TestCommands_HaveExampleInHelp(t *testing.T) {
	t.Parallel()
	for _, command := range newRootCommand().Commands {
		AssertContains(t, newFixture(t).runCommand(command.Name, "-h"), "Example", "harvest "+command.Name)
	}
}

func readGzipFixture(t *testing.T, name string) string {
	file, err := os.Open(filepath.Join("testdata", name))
	RequireNoError(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	RequireNoError(t, err)
	content, err := io.ReadAll(reader)
	RequireNoError(t, err)
	return string(content)
}

// The store in testdata holds a harvest of the demo. No later version may change either file.
func TestCommands_OpenStoreOfFormat1(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	fixture.writeFile("data/harvest.db", readGzipFixture(t, "format1.db.gz"))
	if fixture.runCommand("export") != readGzipFixture(t, "format1.jsonl.gz") {
		t.Error("the export differs from that of format 1")
	}
	AssertContains(t, fixture.runCommand("search", "lighthouse"), "Sea Charts")
	AssertContains(
		t,
		fixture.runCommand("list", "-outcome", "robots_txt"),
		"/staff/",
		"robots.txt disallows the URL on line",
	)
}
