package seeds_test

import (
	"testing"

	"harvest/harvest/seeds"
	. "harvest/internal/testutil"
)

func buildScopeMap(t *testing.T, content string) (*seeds.ScopeMap, []*seeds.Seed) {
	t.Helper()
	seedList, err := seeds.Parse([]byte(content), seeds.GetDefaults())
	RequireNoError(t, err)
	return seeds.NewScopeMap(seedList), seedList
}

// assertSeedNames checks the name of the seed that each URL belongs to. An empty name means no seed.
func assertSeedNames(t *testing.T, scopes *seeds.ScopeMap, expectedByURL map[string]string) {
	t.Helper()
	for url, expected := range expectedByURL {
		var actual string
		if seed := scopes.FindSeed(url); seed != nil {
			actual = seed.Name
		}
		AssertEqual(t, url, actual, expected)
	}
}

func TestFindSeed_SelectsMostSpecificSeed(t *testing.T) {
	scopes, _ := buildScopeMap(t, `
example.org/start/ scope=domain name=domain
www.example.org/start/ scope=host name=host
www.example.org/maps/ include=/images/ name=maps
www.example.org/maps/old/index.html name=old
example.net/oai type=oai name=repository`)
	assertSeedNames(t, scopes, map[string]string{
		"https://www.example.org/maps/old/1": "old",
		"https://www.example.org/maps/1":     "maps",
		"https://www.example.org/images/1":   "maps",
		"https://www.example.org/news":       "host",
		"https://archive.example.org/":       "domain",
		"https://example.net/oai":            "",
		"https://example.com/":               "",
	})
}

func TestFindSeed_FollowsRedirects(t *testing.T) {
	scopes, seedList := buildScopeMap(t, "example.org/history name=history")
	assertSeedNames(t, scopes, map[string]string{
		"https://example.org/history/1": "history",
		"https://example.org/a":         "",
	})

	const finalURL = "https://example.net/new/index.html"
	chain := []string{"https://example.com/login/", finalURL}
	scopes.SetRedirects(seedList[0], seeds.Redirects{Chain: chain, FinalURL: finalURL})
	assertSeedNames(t, scopes, map[string]string{
		"https://example.com/login/":  "history",
		"https://example.com/login/1": "",
		"https://example.net/new/1":   "history",
		"https://example.net/other":   "",
	})
}

// Existing stores contain these strings or their hashes.
func TestStoredText_IsStable(t *testing.T) {
	scopes, seedList := buildScopeMap(t, `example.org/b/ subject=S collection=C name=N noindex=/n exclude=/e `+
		"include=/i delay=2 max-pages=5 depth=1 scope=host\nexample.org/a robots=ignore set=s type=oai\n")
	const patternsAndNames = " include=/i exclude=/e noindex=/n name=N collection=C subject=S"
	AssertEqual(t, "line", seedList[0].String(),
		"https://example.org/b/ scope=host depth=1 max-pages=5 delay=2s"+patternsAndNames)
	AssertEqual(t, "web key", seedList[0].GetKey(), "https://example.org/b/")
	AssertEqual(t, "OAI-PMH key", seedList[1].GetKey(), "https://example.org/a set=s")
	AssertEqual(t, "site rules", scopes.FormatSiteRules("example.org"),
		"https://example.org/a type=oai set=s robots=ignore delay=0s\n"+
			"https://example.org/b/ scope=host depth=1 max-pages=5 delay=0s"+patternsAndNames)
}
