package platform

import "regexp"

var drupalURLRules = []URLRule{
	newURLRule(KindAuxiliary,
		`(^|/|\?q=)(user/(login|logout|register|password)|comment/(reply/|\d+)|book/export/|filter/tips)`,
		`(^|/|\?q=)node/\d+/(edit|delete|revisions|track|print)`, `(^|/|\?q=)search/(node|site|user)\b`,
		`(^|/|\?q=)(taxonomy/term/\d+(/\w+)?/feed|rss\.xml)$`, `^(print|printmail|printpdf|jsonapi)/`,
		`[?&](destination|_format|_wrapper_format|f\[\d*\])=`, `[?&]order=[^&]*&sort=(asc|desc)`),
	newURLRule(KindListing, `(^|/|\?q=)taxonomy/term/\d+`, `^node(\?page=\d+)?$`, `^\?page=\d+$`),
}

// The names with double hyphens are those of Drupal 8 and later, and the others those of Drupal 7.
var drupalMarkup = Markup{
	RolesByClass: map[string]Roles{
		"node--view-mode-teaser": RoleForeign, "node-teaser": RoleForeign, "views-row": RoleForeign,
		"field--name-body": RoleForeign, "field-name-body": RoleForeign,
		"node__links": RoleTemplate, "book-navigation": RoleTemplate, "feed-icon": RoleTemplate,
		"element-invisible": RoleTemplate,
		"field--name-uid":   RoleAuthor, "username": RoleAuthor,
		"field--name-created": RolePublished, "node__meta": RolePublished,
		"field--name-field-tags": RoleTags, "field-name-field-tags": RoleTags,
		"field--name-field-category": RoleCategories, "field-name-field-category": RoleCategories,
		"field--name-field-categories": RoleCategories, "field--name-field-member-of": RoleCategories,
	},
	KindsByBodyClass: map[string]PageKind{"path-taxonomy": KindListing, "page-taxonomy": KindListing},
}

var drupal = Profile{Name: "Drupal", Generator: "drupal", URLRules: drupalURLRules, Markup: drupalMarkup}

var islandora = Profile{
	Name:          "Islandora",
	Generator:     "islandora",
	AssetMarkers:  []string{"/islandora"},
	Extends:       "Drupal",
	URLRules:      drupalURLRules,
	Markup:        drupalMarkup,
	EndpointPaths: []string{"oai/request", "oai2"},
	SeedOptions:   "exclude=/search exclude=/user/",
	// The asset marker is the name of a module, which does not follow the root.
	RootPattern: regexp.MustCompile(`^https?://[^/]+/`),
}
