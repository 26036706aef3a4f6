package seeds_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"harvest/harvest/seeds"
	. "harvest/internal/testutil"
)

// parseToLines parses content, and returns its seeds as canonical lines.
func parseToLines(content string) (string, error) {
	seedList, err := seeds.Parse([]byte(content), seeds.GetDefaults())
	var lines []string
	for _, seed := range seedList {
		lines = append(lines, seed.String())
	}
	return strings.Join(lines, "\n"), err
}

func TestParse_AcceptsCommonFileFormats(t *testing.T) {
	const first, second = "https://example.org/a/", "https://example.net/"
	utf16Encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16Content, err := utf16Encoder.String(first + "\r\n" + second + "\r\n")
	RequireNoError(t, err)
	for _, testCase := range []struct{ name, content string }{
		{"comments and duplicates", "# ours\n\n  " + first + "  # maps\nexample.net\n" + first},
		{"BOM and CRLF", "\ufeff" + first + "\r\n" + second + "\r\n"},
		{"CR", first + "\r" + second},
		{"UTF-16", utf16Content},
		{"one column", "URL\n\"" + first + "\"\n\n" + second},
		{"commas", "Library,Address,Notes\n\"Maps, old\"," + first + ",\n,,\nArchive," + second + ",ask first"},
		{"semicolons", "sep=;\nOur sites;;\nAddress;Owner\n" + first + ";Ek\n" + second + ";"},
		{"tabs", "URL\tOwner\n" + first + "\tMaps\n" + second + "\tArchive"},
		{"quoted email", "> - <" + first + ">\n> - " + second + "\u00a0"},
		{
			"URL in a note",
			"URL,Notes\nexample.org/a/,See also: https://example.com/\n" + second + ",Moved from: https://example.com/",
		},
		{"multiline cell", "Address,Notes\n" + first + ",\"ask\nfirst\"\n" + second + ","},
		{"# in a name", "Library,Address\n#N/A," + first + "\n#Closed,https://example.com/\nArchive," + second},
		{"left-to-right mark", "\u200e" + first + "\n" + second},
		{"comment before rows", "# Our sites, collections, and so on\nURL,OAI\n" + first + ",ask first\n" + second + ",no"},
		{"name with host syntax", "Owner,URL\nArchive.example,<" + first + ">\nTown," + second},
		{"brackets", "* <" + first + ">\n2. (" + second + ")."},
		{"row numbers", "1," + first + "\n2," + second},
		{"numbered list", "1. " + first + "\n2) " + second},
	} {
		actual, err := parseToLines(testCase.content)
		if err != nil || actual != first+"\n"+second {
			t.Errorf("%s: Parse = %q, %v; expected %s and %s", testCase.name, actual, err, first, second)
		}
	}
}

func TestParse_AppliesOptions(t *testing.T) {
	for _, testCase := range []struct{ content, expected string }{
		{`example.org/a,b depth=3 exclude=/x#y`, `https://example.org/a,b depth=3 exclude="/x#y"`},
		{
			`example.org collection=“Harbour photographs” delay=2`,
			`https://example.org/ delay=2s collection="Harbour photographs"`,
		},
		{`example.org/oai?verb=Identify type=OAI set=a:b`, `https://example.org/oai type=oai set=a:b`},
		{"url,depth\n(text),(links)\nexample.org,3.0", `https://example.org/ depth=3`},
		{"#,url,Max pages,Subjects\n1,example.org,2,Maps", `https://example.org/ max-pages=2 subject=Maps`},
		{"# caf\xe9\nexample.org name=Göteborg", `https://example.org/ name=Göteborg`},
		{"example.org exclude=/*;", `https://example.org/ exclude="/*;"`},
		{"url,depth\nexample.org,2", `https://example.org/ depth=2`},
	} {
		actual, err := parseToLines(testCase.content)
		RequireNoError(t, err)
		AssertEqual(t, testCase.content, actual, testCase.expected)
	}
}

func TestParse_ReportsLineAndCause(t *testing.T) {
	for line, expected := range map[string]string{
		"gopher://example.org/":              "only http",
		"example.net deep=3":                 `no option "deep"`,
		"example.net depth=many":             "a number",
		`example.net name="Open`:             "not closed",
		"example.net example.com":            "second URL",
		"example.net robots=ignore":          "only for type=oai",
		"example.org depth=1":                "also on line 1",
		"https://user:secret@example.net/":   "password",
		"example.net type=oai set=a set=b":   "given twice",
		"example.net exclude=/a,/b":          "one path at a time",
		"example.net exclude=/a, depth=1":    "one path at a time",
		"https://example.net/ - example.com": "after the dash",
		"Archive: example.net":               "URL first",
		"not https://example.net/":           "URL first",
		"these are our sites":                "not a URL",
	} {
		_, err := parseToLines("example.org\n\n" + line)
		if err == nil || strings.Contains(err.Error(), "secret") {
			t.Fatalf("%s: error = %v, expected an error that contains no password", line, err)
		}
		AssertContains(t, err.Error(), "line 3", expected)
	}
}

func TestParse_RejectsRowThatMayBeComment(t *testing.T) {
	_, err := parseToLines("Library,Address\n#1 Maps,https://example.org/\nArchive,https://example.net/")
	AssertContains(t, fmt.Sprint(err), "line 2", "name or a comment")
}

func TestParse_RejectsFileWithoutSeeds(t *testing.T) {
	for content, expected := range map[string]string{
		"# only a comment": "contains no URL",
		"PK\x03\x04":       "spreadsheet",
		"e\x00x\x00":       "UTF-16 without a byte order mark",
	} {
		_, err := parseToLines(content)
		AssertContains(t, fmt.Sprint(err), expected)
	}
}

// The store keeps each seed as its line, so String and ParseLine must round-trip.
func FuzzParse(f *testing.F) {
	f.Add("example.org depth=1 name=\"A \"\"b\"\"\" # c\nURL;name\n> <https://example.net/>")
	f.Add("url,exclude\nexample.org/a,/b")
	f.Fuzz(func(t *testing.T, content string) {
		seedList, _ := seeds.Parse([]byte(content), seeds.GetDefaults())
		for _, seed := range seedList {
			actual, err := seeds.ParseLine(seed.String(), seeds.GetDefaults())
			if err != nil || actual.String() != seed.String() {
				t.Errorf("ParseLine(%q) = %v, %v; expected the same seed", seed, actual, err)
			}
		}
	})
}

func TestParse_RejectsFreeTextBesideURL(t *testing.T) {
	for _, content := range []string{
		"\nDo not harvest:\nhttps://example.net/",
		"example.org\nDo not harvest: https://example.net/",
		"example.org\nhttps://example.net/ - DO NOT HARVEST, the owner objected",
		"example.org\nEj skörda <https://example.net/>",
		"example.org\n* [Closed](https://example.net/)",
		"example.org\nhttps://example.net/ (closed)",
		"example.org,\nhttps://example.net/,closed",
		"example.org\t\nhttps://example.net/\tclosed",
		"URL,Notes\nhttps://example.net/,Don't crawl this",
		"URL,Status\nhttps://example.net/,excluded",
		"URL,Harvest?\nhttps://example.net/,no",
	} {
		_, err := parseToLines(content)
		AssertContains(t, content+": "+fmt.Sprint(err), "line 2", "#")
	}
}
