package robots

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const (
	wildcardGroup = "User-agent: *\n"
	testAgent     = "harvestbot"
	testOrigin    = "http://example.org"
)

// encodeUTF16 returns text as little-endian UTF-16 with a byte order mark.
func encodeUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// notDisallowed is the value of disallowedBy for a URL that every pass allows.
const notDisallowed Pass = -1

var verdictCases = []struct {
	name, body, path string
	disallowedBy     Pass
	expectedLine     int
}{
	{"no rules", "", "/a", notDisallowed, 0},
	{"longest wins", wildcardGroup + "Disallow: /a\nAllow: /a/b", "/a/b", notDisallowed, 3},
	{"Allow wins a tie", wildcardGroup + "Disallow: /a\nAllow: /a", "/a", notDisallowed, 3},
	{"wildcard is anchored", wildcardGroup + "Disallow: /a*b", "/x/ab", notDisallowed, 0},
	{"literals out of order", wildcardGroup + "Disallow: /*b*a", "/ab", notDisallowed, 0},
	{"end of URL", wildcardGroup + "Disallow: /a$", "/ab", notDisallowed, 0},
	{"dollar inside", wildcardGroup + "Disallow: /a$b", "/a$b", Standard, 2},
	{"bare question mark", wildcardGroup + "Disallow: /*?", "?#x", Standard, 2},
	{"escaped slash", wildcardGroup + "Disallow: /a/b", "/a%2fb", notDisallowed, 0},
	{"invalid percent-encoding", wildcardGroup + "Disallow: /100%25z", "/100%z", Standard, 2},
	{"robots.txt itself", wildcardGroup + "Disallow: /", "/robots.txt", notDisallowed, 0},
	{"line endings", "\uFEFFUser-agent: *\r\r\nDisallow: /a", "/a", Standard, 3},
	{"own empty group", wildcardGroup + "Disallow: /\nUser-agent: HarvestBot/1.0", "/a", notDisallowed, 0},
	{"longer product token", "User-agent: harvestbot-news\nDisallow: /", "/a", notDisallowed, 0},
	{"delay does not end a group", wildcardGroup + "Crawl-delay: 1\nUser-agent: x\nDisallow: /", "/a", Standard, 4},
	{"case", wildcardGroup + "Disallow: /files/", "/Files/a", StandardFolded, 2},
	{"case in the rule", wildcardGroup + "Disallow: /ПАПКА/", "/папка/a", StandardFolded, 2},
	{
		"URL in the query", wildcardGroup + "Disallow: /go?to=https://example.com",
		"/go?to=https%3A%2F%2Fexample.com", StandardFolded, 2,
	},
	{
		"escaped URL in the rule", wildcardGroup + "Disallow: /*?to=http%3A%2F%2F",
		"/go?to=http://example.com", StandardFolded, 2,
	},
	{"case in the query", wildcardGroup + "Disallow: /*/Admin/", "/?q=/admin/users", StandardFolded, 2},
	{
		"Allow in the query", wildcardGroup + "Disallow: /w/\nAllow: /w/*=Category:",
		"/w/?title=Category:Maps", notDisallowed, 3,
	},
	{"UTF-16 without BOM", encodeUTF16(wildcardGroup + "Disallow: /a")[2:], "/a", Repaired, 2},
	{"UTF-16 appended", wildcardGroup + encodeUTF16("Disallow: /a")[2:], "/a", Repaired, 2},
	{"folded Allow", wildcardGroup + "Disallow: /files/\nAllow: /files/pub/", "/Files/pub/a", notDisallowed, 0},
	{"Allow does not widen", wildcardGroup + "Disallow: /\nAllow: /pub", "/PUB", Standard, 2},
	{"UTF-16", encodeUTF16(wildcardGroup + "\r\nDisallow: /a"), "/a", Repaired, 3},
	{"Windows-1252 as bytes", wildcardGroup + "Disallow: /caf\xE9/", "/caf%E9/", Standard, 2},
	{"Windows-1252 as text", wildcardGroup + "Disallow: /caf\xE9/", "/café/", Repaired, 2},
	{"markup", "<PRE class=x>User-agent: *<br/>Disallow: /a<!-- cached", "/a", Repaired, 1},
	{"missing line breaks", "User-agent: * Disallow: /b Disallow: /a", "/a", Repaired, 1},
	{"corrupt BOM", "ï»¿" + wildcardGroup + "Disallow:\u00A0/a", "/a", Repaired, 2},
	{"misspelled and case", "user agent: *\nDissalow: /a", "/A", RepairedFolded, 2},
	{"ACAP", "ACAP-crawler: *\nASCP-disallow-crawl: /a", "/a", Repaired, 2},
	{"no colon", wildcardGroup + "Disallow /a:b", "/a:b", Repaired, 2},
	{"free text", wildcardGroup + "Disallow cookies\nDisallow all of /a", "/cookies", notDisallowed, 0},
	{"list of agents", "User-agent: x, harvestbot\nDisallow: /a", "/a", Repaired, 2},
	{"list of paths", wildcardGroup + "Disallow: /b, /a /c", "/b", Repaired, 2},
	{"space in a path", wildcardGroup + "Disallow: /my files/", "/my", notDisallowed, 0},
	{"full URL", wildcardGroup + "Disallow: HTTPS://www.Example.org:8443/a", "/a", Repaired, 2},
	{"another host's URL", wildcardGroup + "Disallow: http://example.com/a", "/a", notDisallowed, 0},
	{"no slash", wildcardGroup + "Disallow: a", "/a", Repaired, 2},
	{"a repair never allows more", wildcardGroup + "Disallow: /\nAlow: /a", "/a", Standard, 2},
}

func TestCheck_ReportsPassAndLine(t *testing.T) {
	for _, testCase := range verdictCases {
		file := Parse([]byte(testCase.body), testAgent)
		actual := file.Check(testOrigin + testCase.path)
		if actual.Allowed != (testCase.disallowedBy == notDisallowed) || actual.Line != testCase.expectedLine ||
			actual.Pass != max(testCase.disallowedBy, Standard) {
			t.Errorf("%s: Check = %+v, expected pass %d and line %d",
				testCase.name, actual, testCase.disallowedBy, testCase.expectedLine)
		}
		strict := file.CheckStrict(testOrigin + testCase.path)
		if strict.Allowed != (testCase.disallowedBy != Standard) {
			t.Errorf("%s: CheckStrict = %+v, expected the opposite verdict", testCase.name, strict)
		}
	}
}

func TestParse_IgnoresBytesAfterMaxSize(t *testing.T) {
	const lastLine = "\nDisallow: /a"
	body := wildcardGroup + strings.Repeat("#", MaxSize-len(wildcardGroup)-len(lastLine)) + lastLine
	for excess, expectedAllowed := range map[string]bool{"": false, "\nDisallow: /": false, "bc\n": true} {
		file := Parse([]byte(body+excess), testAgent)
		if file.Check("/abc").Allowed != expectedAllowed || !file.Check("/z").Allowed {
			t.Errorf("with %q after MaxSize: Check(/abc) = %+v, Check(/z) = %+v",
				excess, file.Check("/abc"), file.Check("/z"))
		}
	}
}

func TestMatchPath_AgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`[/*][ab*/]{0,6}\$?`).Draw(t, "pattern")
		path := rapid.StringMatching(`/[ab/]{0,7}`).Draw(t, "path")
		expected := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path)
		for _, useOrderedPrefilter := range []bool{false, true} {
			if actual := NewPattern(pattern).exact.matchPath(path, useOrderedPrefilter); actual != expected {
				t.Fatalf("matchPath(%q, %v) = %v, expected %v", path, useOrderedPrefilter, actual, expected)
			}
		}
	})
}

func TestCheck_IsSafeForConcurrentUse(t *testing.T) {
	file := Parse([]byte(wildcardGroup+"Disallow: /*.pdf$"), testAgent)
	var goroutines sync.WaitGroup
	for range 8 {
		goroutines.Go(func() {
			if file.Check("/a.PDF").Allowed {
				t.Error("/a.PDF is allowed, expected it to be disallowed")
			}
		})
	}
	goroutines.Wait()
}

func TestParse_SetsDelay(t *testing.T) {
	for body, expected := range map[string]time.Duration{
		"Crawl-delay: 0,5": 500 * time.Millisecond,
		wildcardGroup + "crawldelay 10s\nCrawl-delay: 2":       10 * time.Second,
		wildcardGroup + "Request-rate: 10/1m 1800-1900":        6 * time.Second,
		wildcardGroup + "Request-rate: 24/d":                   time.Hour,
		wildcardGroup + "Request-rate: 1/5":                    5 * time.Second,
		wildcardGroup + "Request-rate: 0/5\nCrawl-delay: -1":   0,
		wildcardGroup + "Crawl-delay: NaN":                     0,
		wildcardGroup + "Crawl-delay: 99999999999999999999999": 3650 * day,
		"User-agent: x\nCrawl-delay: 9\n" + wildcardGroup:      0,
	} {
		if actual := Parse([]byte(body), testAgent).Delay; actual != expected {
			t.Errorf("%q: Delay = %v, expected %v", body, actual, expected)
		}
	}
}

func TestParse_SetsVisitTimes(t *testing.T) {
	const body = wildcardGroup +
		"Visit-time: 2200-0145\nVisit-time: 8:00 - 09:00\nVisit-time: 1200-1200\nVisit-time: 1300-2500"
	const expectedWindows = "22:00-01:45, 08:00-09:00 UTC"
	windows := Parse([]byte(body), testAgent).VisitTimes
	if actual := windows.String(); actual != expectedWindows {
		t.Errorf("VisitTimes = %q, expected %q", actual, expectedWindows)
	}
	for timeOfDay, expected := range map[string]bool{
		"23:00Z": true, "01:44Z": true, "01:45Z": false, "08:00Z": true, "12:00Z": false, "12:30+04:00": true,
	} {
		instant, err := time.Parse("15:04Z07:00", timeOfDay)
		if err != nil {
			t.Fatal(err)
		}
		if actual := windows.IsOpenAt(instant.AddDate(2020, 0, 0)); actual != expected {
			t.Errorf("IsOpenAt(%s) = %v, expected %v", timeOfDay, actual, expected)
		}
	}
}

func TestCleanURL_RemovesListedParameters(t *testing.T) {
	file := Parse([]byte("Clean-param: ref&sid /item\nUser-agent: x\nClean-param: s"), testAgent)
	for path, expectedPath := range map[string]string{
		"/item?z=1&ref=x&a=2&sid": "/item?z=1&a=2",
		"/item?ref=x#top":         "/item#top",
		"/item?Ref=1&refs=2":      "/item?Ref=1&refs=2",
		"/other?ref=x&s=1":        "/other?ref=x",
		"/item?":                  "/item?",
	} {
		if actual := file.CleanURL(testOrigin + path); actual != testOrigin+expectedPath {
			t.Errorf("CleanURL(%s) = %s, expected the path %s", path, actual, expectedPath)
		}
	}
}

func TestParse_AppliesSiteWideDirectivesAndNoindex(t *testing.T) {
	const body = "User-agent: x\nNoindex: /x\nSitemap: /m.xml\nSitemap /m.xml\nHost: example.org\n" +
		wildcardGroup + "Noindex: /b\n" +
		"Indexpage: " + testOrigin + "/new\nIndexpage: " + testOrigin + "/list/*.html$\nIndexpage: /relative"
	file := Parse([]byte(body), testAgent)
	if !slices.Equal(file.Sitemaps, []string{"/m.xml"}) ||
		!slices.Equal(file.IndexPages, []string{testOrigin + "/new"}) || file.Host != "example.org" {
		t.Errorf("unexpected Sitemaps %q, IndexPages %q or Host %q", file.Sitemaps, file.IndexPages, file.Host)
	}
	for path, expected := range map[string]bool{
		"/new": true, "/newer": false, "/list/1.html": true, "/list/1.html?x": false,
	} {
		if actual := file.IsIndexPage(testOrigin + path); actual != expected {
			t.Errorf("IsIndexPage(%s) = %v, expected %v", path, actual, expected)
		}
	}
	if actual := file.CheckIndex(testOrigin + "/B"); actual.Allowed || actual.Line != 7 {
		t.Errorf("CheckIndex(/B) = %+v, expected line 7 to disallow it", actual)
	}
	if !file.Check(testOrigin+"/b").Allowed || !file.CheckIndex(testOrigin+"/x").Allowed {
		t.Error("Noindex must neither disallow fetching nor apply outside its group")
	}
}

func TestReadTags_MergesRestrictions(t *testing.T) {
	// A "|" separates the values of several meta elements or header lines.
	for _, testCase := range []struct{ metaContents, headerValues, expected string }{
		{"all|NoIndex", "", "noindex"},
		{"noindex nofollow", "", "noindex nofollow"},
		{"max-image-preview: none, max-snippet:-1", "", ""},
		{"max-snippet: 50|max-snippet:20 nofollow", "max-snippet:30", "nofollow 20"},
		{"nosnippet, max-snippet:9", "", "0"},
		{"", "HarvestBot: none", "noindex nofollow"},
		{"", "otherbot: noindex, nosnippet|nofollow", "nofollow"},
		{"", "otherbot: nofollow, harvestbot:noindex, 360spider: nosnippet", "noindex"},
		{"", "unavailable_after: Wednesday, 03-Nov-2010 15:00:00 GMT, noindex", "noindex"},
	} {
		metaContents := strings.Split(testCase.metaContents, "|")
		tags := ReadTags(testAgent, metaContents, strings.Split(testCase.headerValues, "|"))
		var restrictions []string
		if tags.NoIndex {
			restrictions = append(restrictions, "noindex")
		}
		if tags.NoFollow {
			restrictions = append(restrictions, "nofollow")
		}
		if tags.MaxSnippet != nil {
			restrictions = append(restrictions, fmt.Sprint(*tags.MaxSnippet))
		}
		if actual := strings.Join(restrictions, " "); actual != testCase.expected {
			t.Errorf("ReadTags(%q, %q) = %q, expected %q",
				testCase.metaContents, testCase.headerValues, actual, testCase.expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, testCase := range verdictCases {
		f.Add([]byte(testCase.body), testOrigin+testCase.path)
	}
	for _, testCase := range warningCases {
		f.Add([]byte(testCase.body[:min(len(testCase.body), 200)]), testOrigin+"/a?ref=1")
	}
	f.Fuzz(func(t *testing.T, body []byte, url string) {
		file := Parse(body, testAgent)
		verdict := file.Check(url)
		if verdict.Allowed && !file.CheckStrict(url).Allowed {
			t.Errorf("Check = %+v for a URL that CheckStrict disallows", verdict)
		}
		if !verdict.Allowed && (verdict.Line < 1 || verdict.Rule == "") {
			t.Errorf("Check = %+v, expected a line number and a rule", verdict)
		}
		if file.Delay < 0 {
			t.Errorf("Delay = %v, expected at least 0", file.Delay)
		}
		if normalized := normalizePath(url, false); normalizePath(normalized, false) != normalized {
			t.Errorf("normalizePath is not idempotent for %q", normalized)
		}
		if cleaned := file.CleanURL(url); len(cleaned) > len(url) {
			t.Errorf("CleanURL = %q, which is longer than its argument", cleaned)
		}
		file.CheckIndex(url)
		file.IsIndexPage(url)
		Warnings(body, testAgent, url)
		CountDirectives(body)
		ReadTags(testAgent, []string{url}, []string{string(body)})
	})
}

func BenchmarkCheck(b *testing.B) {
	body := wildcardGroup + "Disallow: /*?sort=\nDisallow: /*.json$\n"
	for i := range 40 {
		body += fmt.Sprintf("Disallow: /directory%d/\n", i)
	}
	file := Parse([]byte(body), testAgent)
	for b.Loop() {
		file.Check(testOrigin + "/items/1234/full?page=2")
	}
}

// BenchmarkWildcards parses a file of MaxSize bytes, and checks one URL.
func BenchmarkWildcards(b *testing.B) {
	for _, testCase := range []struct{ name, patternFormat, path string }{
		{"no match", "/*a*a*a*a*a*a*a*a*b%d$", strings.Repeat("a", 2000)},
		{"wrong order", "/*b*a*a*a*%d*b", "b" + strings.Repeat("a", 2000) + "0123456789"},
		{"match", "/*a*a*a*a*a*a*a*a*%d", strings.Repeat("a", 2000) + "7"},
	} {
		body := []byte(wildcardGroup)
		for i := 0; len(body) < MaxSize; i++ {
			body = fmt.Appendf(body, "Disallow: "+testCase.patternFormat+"\n", i)
		}
		b.Run(testCase.name, func(b *testing.B) {
			for b.Loop() {
				Parse(body, testAgent).Check("/" + testCase.path)
			}
		})
	}
}
