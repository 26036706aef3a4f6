package robots

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

// Each body produces exactly one warning.
var warningCases = []struct {
	body         string
	expectedLine int
	expectedText string
}{
	{encodeUTF16(wildcardGroup + "Disallow: /a"), 0, "save it as UTF-8"},
	{"<!DOCTYPE html>\n<html><p>Not found: sorry</p>", 0, "HTML page"},
	{wildcardGroup + strings.Repeat("#\n", MaxSize), 0, "500 KiB"},
	{wildcardGroup + "Disallow: /*\nDisallow: /a", 0, "every URL is disallowed for harvestbot"},
	{"Sitemap: http://example.org/\xE9", 1, "Windows-1252"},
	{wildcardGroup + "Disallow:\u00A0/a", 2, "no-break"},
	{wildcardGroup + "<!-- cached -->", 2, "markup"},
	{"User-agent: * Disallow: /a", 1, "several directives"},
	{"ï»¿" + wildcardGroup, 1, "invalid characters"},
	{"User-agent: x\nDisalow: /a", 2, `"Disallow: /a"`},
	{"ACAP-crawler: *", 1, `"User-agent: *"`},
	{wildcardGroup + "Disallow /a", 2, "colon"},
	{"User-agent: x, y", 1, "each word"},
	{"User-agent:", 1, "names no crawler"},
	{wildcardGroup + "Disallow: /a /b", 2, "2 paths"},
	{wildcardGroup + "Disallow: a", 2, `"Disallow: /a"`},
	{wildcardGroup + "Disallow: https://www.example.org/a", 2, `write "Disallow: /a"`},
	{wildcardGroup + "Disallow: https://example.com/a", 2, "another host"},
	{wildcardGroup + "Disallow: /å", 2, "/%C3%A5"},
	{"Disallow: /a", 1, "precedes the first"},
	{"Dizallow: /a", 1, "not a known directive"},
	{"keep out", 1, "not a directive"},
	{wildcardGroup + "Crawl-delay: slow", 2, "is invalid"},
	{wildcardGroup + "Crawl-delay: 0.5", 2, `"Crawl-delay: 1"`},
	{wildcardGroup + "Request-rate: 1/1m", 2, "1440 pages a day"},
	{wildcardGroup + "Visit-time: 0100-0200", 2, "01:00-02:00 UTC"},
	{wildcardGroup + "Noindex: /a", 2, "<meta"},
	{"Sitemap: /map.xml", 1, "example.org/map.xml"},
	{"Indexpage: /new", 1, "was ignored"},
	{"Host: https://example.org/", 1, `"Host: example.org"`},
	{"User-agent: x\nCrawl-delay: 5\n" + wildcardGroup + "Disallow: /a", 2, "next group"},
}

func TestWarnings_ReportsEachError(t *testing.T) {
	for _, testCase := range warningCases {
		actual := Warnings([]byte(testCase.body), testAgent, testOrigin)
		if len(actual) != 1 || actual[0].Line != testCase.expectedLine ||
			!strings.Contains(actual[0].Message, testCase.expectedText) {
			t.Errorf("Warnings(%.60q) = %+v, expected %q on line %d",
				testCase.body, actual, testCase.expectedText, testCase.expectedLine)
		}
	}
}

func TestWarnings_AcceptsValidFile(t *testing.T) {
	const body = "\uFEFF# café\n" + wildcardGroup + "crawl-delay: 10\nAllow: /a*.html$ # fine\nDisallow: /\n" +
		"User-agent: x\nDisallow:\nSitemap: " + testOrigin + "/map.xml\nClean-param: a&b /c\n"
	if actual := Warnings([]byte(body), testAgent, testOrigin); len(actual) > 0 {
		t.Errorf("Warnings = %+v, expected none", actual)
	}
}

func TestGetWarning_ExplainsNonStandardVerdicts(t *testing.T) {
	file := Parse([]byte(wildcardGroup+"Disallow: /a\nDisalow: /b"), testAgent)
	for path, expectedText := range map[string]string{
		"/a": "",
		"/c": "",
		"/A": "because letter case is ignored",
		"/b": "because the file was repaired;",
		"/B": "because the file was repaired and letter case is ignored",
	} {
		actual, ok := file.Check(path).GetWarning(path)
		if ok != (expectedText != "") || !strings.Contains(actual.Message, expectedText) {
			t.Errorf("GetWarning(%s) = %+v, %v; expected %q", path, actual, ok, expectedText)
		}
	}
}

func TestCountDirectives_SummarizesAllGroups(t *testing.T) {
	const body = "User agent: x\nDisalow: /\xE9\nDISALLOW: /b\nCrawl-delay: 10\n" +
		"ACAP-crawler: *\ncrawl-delay: 0.5\nContent-Signal: search=yes\nhttp://example.org/"
	expected := DirectiveCounts{
		Encoding:     Windows1252,
		ACAP:         true,
		Directives:   []string{"crawl-delay", "disallow", "user-agent"},
		Misspellings: []string{"disalow", "user agent"},
		Unknown:      []string{"content-signal"},
		Delays:       []time.Duration{time.Second / 2, 10 * time.Second},
	}
	if actual := CountDirectives([]byte(body)); !reflect.DeepEqual(actual, expected) {
		t.Errorf("CountDirectives = %+v, expected %+v", actual, expected)
	}
}
