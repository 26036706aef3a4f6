package platform_test

import (
	"testing"

	"harvest/internal/platform"
	"harvest/internal/testutil"
	"harvest/internal/urlutil"
)

const origin = "https://example.org"

func detectInstallation(pagePath, assetURL string) platform.Installation {
	var detector platform.Detector
	detector.AddAssetURL([]byte(assetURL))
	return detector.GetInstallation(origin+pagePath, urlutil.NewBase(origin+pagePath))
}

func TestClassifyURL_AppliesRulesUnderRoot(t *testing.T) {
	const unknown, listing, auxiliary = platform.KindUnknown, platform.KindListing, platform.KindAuxiliary
	for _, testCase := range []struct {
		pagePath, assetURL string
		expectedByPath     map[string]platform.PageKind
	}{
		{"/blog/", "/blog/wp-content/a.css", map[string]platform.PageKind{
			"/blog/2020/05/": auxiliary, "/blog/2020/05/tides/": unknown, "/blog/2020/": unknown, "/tag/maps/": unknown,
			"/blog/tag/maps/": auxiliary, "/blog/tides/?replytocom=4": auxiliary, "/blog/page/2/": listing,
		}},
		{"/wiki/A", "/w/api.php?action=rsd", map[string]platform.PageKind{
			"/wiki/Sp%C3%A9cial:Recherche": auxiliary, "/wiki/User_talk:Ek": auxiliary, "/wiki/Talk:_A_Film": unknown,
			"/w/index.php?title=A&oldid=3": auxiliary, "/w/index.php?title=A": unknown, "/shop?action=view": unknown,
		}},
		{"/", "/lib/exe/css.php", map[string]platform.PageKind{
			"/doku.php?id=a&do=edit": auxiliary, "/doku.php?id=maps:coast": unknown,
		}},
		{"/", "/application/views/scripts/a.js", map[string]platform.PageKind{
			"/items/browse?page=2": listing, "/items/browse?tags=a": auxiliary, "/items/show/1": unknown,
		}},
		{"/s/coast/page/home", "/application/asset/a.js", map[string]platform.PageKind{
			"/s/coast/item?page=2": listing, "/s/coast/item?sort_by=title": auxiliary, "/s/coast/item/7": unknown,
		}},
		{"/", "https://example.net/wp-content/a.css", map[string]platform.PageKind{"/tag/maps/": unknown}},
	} {
		installation := detectInstallation(testCase.pagePath, testCase.assetURL)
		for path, expected := range testCase.expectedByPath {
			testutil.AssertEqual(t, path, installation.ClassifyURL(origin+path), expected)
		}
	}
}
