package seeds_test

import (
	"testing"

	"harvest/harvest/seeds"
	. "harvest/internal/testutil"
)

func TestFindLabelConflict_FindsSeedsThatShareURLs(t *testing.T) {
	for content, expected := range map[string]bool{
		"example.org/a.html collection=A\nexample.org/b.html collection=B":             true,
		"example.org/a collection=A\nexample.org/b":                                    true,
		"example.org/a/ subject=A scope=host\nexample.org/b/ scope=host":               true,
		"a.example.org subject=A scope=domain\nb.example.org scope=domain":             true,
		"example.org/a/ subject=A include=/files/\nexample.org/b/ include=/files/":     true,
		"example.org/a/ collection=A\nexample.org/b/ collection=B\nexample.org/":       false,
		"example.org/a.html collection=A\nexample.org/b.html collection=A":             false,
		"example.org/a.html collection=A depth=0\nexample.org/b.html collection=B":     false,
		"example.org/oai type=oai set=a subject=A\nexample.org/oai type=oai subject=B": false,
	} {
		seedList, err := seeds.Parse([]byte(content), seeds.GetDefaults())
		RequireNoError(t, err)
		AssertEqual(t, content, seeds.NewScopeMap(seedList).FindLabelConflict(seedList) != nil, expected)
	}
}

func TestFindLabelConflict_AppliesRedirects(t *testing.T) {
	seedList, err := seeds.Parse([]byte("example.org/a/ subject=A\nexample.org/b/ subject=B"), seeds.GetDefaults())
	RequireNoError(t, err)
	scopes := seeds.NewScopeMap(seedList)
	const targetURL = "https://example.org/b/a.html"
	scopes.SetRedirects(seedList[0], seeds.Redirects{Chain: []string{targetURL}, FinalURL: targetURL})
	AssertEqual(t, "has a conflict", scopes.FindLabelConflict(seedList) != nil, true)
}

func TestFindSeed_PrefersSeedThatFollowsLinks(t *testing.T) {
	seedList, err := seeds.Parse([]byte("example.org/a.html depth=0\nexample.org/b.html"), seeds.GetDefaults())
	RequireNoError(t, err)
	AssertEqual(t, "seed", seeds.NewScopeMap(seedList).FindSeed("https://example.org/c.html").URL, seedList[1].URL)
}
