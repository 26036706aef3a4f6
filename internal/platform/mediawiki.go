package platform

import (
	"encoding/json"
	"net/url"
)

const mediawikiPageListPath = "api.php?action=query&format=json&formatversion=2&generator=allpages" +
	"&gapfilterredir=nonredirects&gaplimit=500&prop=info&inprop=url"

// Namespaces have local names. One that the URL rules lack is recognized by its body class, after one request.
var mediawiki = Profile{
	Name:               "MediaWiki",
	Generator:          "mediawiki",
	AssetMarkers:       []string{"/api.php?action=rsd", "/load.php?lang="},
	HasURLsOutsideRoot: true,
	URLRules: []URLRule{
		newURLRule(KindAuxiliary,
			`(/|[?&]title=)(Special|Spezial|Spécial|Especial|Speciale|Speciaal|Specjalna|Speciální|Speciel|Spesial|`+
				`Toiminnot|Служебная|特別|特殊|User|Benutzer|Utilisateur|Usuario|Utente|Gebruiker|Template|Vorlage|`+
				`Modèle|Plantilla|Sjabloon|MediaWiki|Module|Talk|Diskussion|Discussion|Discusión|Discussione|Overleg|`+
				`Dyskusja|Обсуждение|[^/:?]+_(talk|Diskussion)):[^_]`,
			`[?&]title=[^&]*&(.*&)?(oldid|diff|printable|redirect|mobileaction|veaction|useskin|uselang|feed)=`,
			`[?&]action=(edit|history|info|raw|purge|watch|credits|formedit|pagevalues|render)(&|$)`,
			`/(api|load|rest|opensearch_desc|thumb)\.php`, `/index\.php\?(search|curid|oldid|diff)=`),
	},
	ItemLists: []ItemList{{Path: mediawikiPageListPath, Format: FormatAPI, Parse: parseMediaWikiPageList}},
	Markup: Markup{
		RolesByClass: map[string]Roles{
			"mw-body": RoleMain, "mw-editsection": RoleTemplate, "mw-jump-link": RoleTemplate,
			"printfooter": RoleTemplate, "mw-indicators": RoleTemplate, "navbox": RoleTemplate,
			"mw-cite-backlink": RoleTemplate, "vector-page-toolbar": RoleTemplate, "vector-dropdown": RoleTemplate,
			"mw-parser-output": RoleForeign, "subpages": RoleTrail,
		},
		RolesByID: map[string]Roles{
			"mw-normal-catlinks": RoleCategories, "catlinks": RoleTemplate, "siteSub": RoleTemplate,
			"contentSub": RoleTemplate, "siteNotice": RoleTemplate, "jump-to-nav": RoleTemplate, "toc": RoleTemplate,
		},
		KindsByBodyClass: map[string]PageKind{
			"ns-14":      KindListing,
			"ns-special": KindAuxiliary, "ns-talk": KindAuxiliary,
			// The namespaces User, MediaWiki, Template and Module.
			"ns-2": KindAuxiliary, "ns-8": KindAuxiliary, "ns-10": KindAuxiliary, "ns-828": KindAuxiliary,
		},
	},
}

func parseMediaWikiPageList(body []byte) (itemReferences, listReferences []string, err error) {
	var response struct {
		Continue struct {
			Title string `json:"gapcontinue"`
		} `json:"continue"`
		Query struct {
			Pages []struct {
				URL string `json:"fullurl"`
			} `json:"pages"`
		} `json:"query"`
	}
	err = json.Unmarshal(body, &response)
	for _, page := range response.Query.Pages {
		itemReferences = append(itemReferences, page.URL)
	}
	if nextTitle := response.Continue.Title; nextTitle != "" {
		listReferences = []string{mediawikiPageListPath + "&gapcontinue=" + url.QueryEscape(nextTitle)}
	}
	return itemReferences, listReferences, err
}
