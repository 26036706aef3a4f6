package platform

import (
	"html"
	"regexp"
)

// dokuwikiNamespaceFeed lists the pages of the namespace that is appended to it. The wiki's own index page lists
// the namespaces too, but is marked nofollow.
const dokuwikiNamespaceFeed = "feed.php?type=rss2&mode=list&linkto=current&ns="

var dokuwiki = Profile{
	Name:         "DokuWiki",
	Generator:    "dokuwiki",
	AssetMarkers: []string{"/lib/exe/css.php", "/lib/exe/js.php"},
	URLRules: []URLRule{
		newURLRule(KindAuxiliary,
			`[?&](do|idx|rev|at|difftype)=`, `^feed\.php`, `^_(export|detail)/`,
			`^lib/exe/(detail|ajax|opensearch|taskrunner|indexer|mediamanager|manifest)\.php`,
			// The manual and the sandbox that every installation comes with.
			`(^|[=/])(wiki[:/](syntax|dokuwiki|welcome)|playground[:/]playground)$`),
	},
	ItemLists: []ItemList{
		{Path: "doku.php?do=sitemap"},
		{Path: "lib/exe/ajax.php?call=index", Format: FormatAPI, Parse: parseDokuWikiList},
	},
	NamespaceList: ItemList{Path: dokuwikiNamespaceFeed, Format: FormatAPI, Parse: parseDokuWikiList},
	Markup: Markup{
		RolesByClass: map[string]Roles{
			"pageId": RoleTemplate, "docInfo": RoleTemplate, "secedit": RoleTemplate, "a11y": RoleTemplate,
			"trace": RoleTemplate | RoleForeign,
		},
		RolesByID: map[string]Roles{
			"dokuwiki__content": RoleMain, "dw__toc": RoleTemplate, "dokuwiki__pagetools": RoleTemplate,
		},
		NamespacePattern: regexp.MustCompile(`\bvar NS='([^']+)'`),
	},
}

var (
	hrefPattern           = regexp.MustCompile(`(?:<a href="|<link>)([^"<]+)`)
	indexNamespacePattern = regexp.MustCompile(`[?&]idx=([^&]+)`)
)

// parseDokuWikiList parses the index of the top level, or the feed of a namespace.
func parseDokuWikiList(body []byte) (itemReferences, listReferences []string, err error) {
	for _, match := range hrefPattern.FindAllSubmatch(body, -1) {
		reference := html.UnescapeString(string(match[1]))
		if namespace := indexNamespacePattern.FindStringSubmatch(reference); namespace != nil {
			listReferences = append(listReferences, "../../"+dokuwikiNamespaceFeed+namespace[1])
		} else {
			itemReferences = append(itemReferences, reference)
		}
	}
	return itemReferences, listReferences, nil
}
