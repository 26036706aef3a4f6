package platform

import "regexp"

var wordpress = Profile{
	Name:         "WordPress",
	Generator:    "wordpress",
	AssetMarkers: []string{"/wp-json/", "/index.php?rest_route=", "/wp-content/", "/wp-includes/"},
	URLRules: []URLRule{
		newURLRule(KindAuxiliary,
			`^(index\.php/)?(tag|author|type|search)/[^/]+/?(page/\d+/?)?$`,
			`^(index\.php/)?\d{4}/\d\d(/\d\d)?/?(page/\d+/?)?$`,
			`(^|/)(feed(/\w+)?|trackback|embed|comment-page-\d+)/?$`,
			`^(wp-json|wp-admin)(/|$)`, `^(wp-login|wp-signup|xmlrpc)\.php`,
			`^(index\.php)?\?(s|tag|author|m|post_format|attachment_id|feed|rest_route)=`,
			`[?&](replytocom|cpage|like_comment|query(-\d+)?-page)=\d`,
			`[?&](share|feed|embed)=(twitter|facebook|email|linkedin|reddit|rss2?|atom|true)\b`),
		newURLRule(KindListing, `^(index\.php/)?(category/.+/)?page/\d+/?$`, `^(index\.php)?\?(cat|paged)=\d`),
	},
	// This form of the core sitemap's URL works with and without URL rewriting.
	ItemLists: []ItemList{{Path: "?sitemap=index"}},
	Markup: Markup{
		RolesByClass: map[string]Roles{
			"wp-block-post-content":             RoleForeign,
			"wp-block-post":                     RoleForeign | RoleTemplate,
			"wp-block-comments":                 RoleForeign,
			"wp-block-latest-posts":             RoleTemplate,
			"wp-block-latest-comments":          RoleTemplate,
			"post-navigation-link-next":         RoleTemplate,
			"post-navigation-link-previous":     RoleTemplate,
			"post-password-form":                RoleTemplate,
			"comment-reply-link":                RoleTemplate,
			"no-comments":                       RoleTemplate,
			"author-link":                       RoleForeign | RoleTemplate,
			"author-title":                      RoleAuthor,
			"wp-block-post-author__name":        RoleAuthor,
			"wp-block-post-author-name":         RoleAuthor,
			"wp-block-post-date":                RolePublished,
			"wp-block-post-date__modified-date": RoleForeign,
			"entry-date":                        RolePublished,
			"post-date":                         RolePublished,
			"taxonomy-category":                 RoleCategories,
			"cat-links":                         RoleCategories,
			"taxonomy-post_tag":                 RoleTags,
		},
		KindsByBodyClass: map[string]PageKind{
			"blog": KindListing, "archive": KindListing,
			"single": KindItem, "page": KindItem,
			"attachment": KindAuxiliary, "search-results": KindAuxiliary, "search-no-results": KindAuxiliary,
		},
		DefaultCategoryPattern: regexp.MustCompile(`(?i)(^|/)(uncategori[sz]ed|allgemein|non[ -]class[eé]|` +
			`sin[ -]categor[ií]a|sem[ -]categoria|senza[ -]categoria|geen[ -]categorie|okategoriserade|` +
			`ikke[ -]kategoriseret|bez[ -]kategorii|без рубрики|未分類|未分类)/?$`),
		ParentPathsByBodyClass: map[string]*regexp.Regexp{
			"page-child": regexp.MustCompile(`^(.+/)[^/?]*[^/?\d][^/?]*/?$`),
			"category":   regexp.MustCompile(`^(category/.+/)[^/?]*[^/?\d][^/?]*/?$`),
		},
	},
}
