package platform

import "regexp"

var omekaEndpointPaths = []string{"oai", "oai-pmh-repository/request"}

var omekaClassic = Profile{
	Name:          "Omeka",
	Generator:     "omeka",
	AssetMarkers:  []string{"/application/views/scripts/", "/items/browse?output="},
	EndpointPaths: omekaEndpointPaths,
	URLRules: []URLRule{
		newURLRule(
			KindListing,
			`^(items/browse|(collections|exhibits)(/browse)?)(/page/\d+)?/?(\?page=\d+)?$`,
			`^items/?$`,
		),
		newURLRule(KindAuxiliary,
			`^(items|collections|exhibits)(\?|/browse|/tags|/search|/map)`, `^(items|collections)/show/\d+\?`,
			`^(search|solr-search|admin|users|guest-user|api|geolocation|oai-pmh-repository)([/?]|$)`,
			`^files/show/`, `^exhibits/show/.*/item/\d+`, `[?&]output=`),
	},
	ItemLists: []ItemList{{Path: "items/browse", Format: FormatPage}},
	Markup: Markup{
		RolesByClass: map[string]Roles{"element-text": RoleFieldValue, "item-pagination": RoleTemplate},
		RolesByID: map[string]Roles{
			"content": RoleMain, "item-tags": RoleTags, "item-citation": RoleTemplate,
			"item-output-formats": RoleTemplate, "collection-items": RoleTemplate | RoleForeign,
			"featured-item": RoleTemplate | RoleForeign, "recent-items": RoleTemplate | RoleForeign,
		},
		KindsByBodyClass: map[string]PageKind{"browse": KindListing, "show": KindItem},
		FieldIDPrefix:    "dublin-core-",
		CategoryPattern:  regexp.MustCompile(`/collections/show/\d+$`),
	},
}

// The pages of Omeka S have their Dublin Core as JSON-LD.
var omekaS = Profile{
	Name:          "Omeka",
	AssetMarkers:  []string{"/application/asset/"},
	Extends:       "Omeka",
	RootPattern:   regexp.MustCompile(`^[^?]*?/s/[^/?]+/`),
	EndpointPaths: omekaEndpointPaths,
	URLRules: []URLRule{
		newURLRule(
			KindListing,
			`^(item|item-set|item-set/\d+)/?(\?((page=\d+|sort_by=created|sort_order=desc|sort_\w+_default=)(&|$))+)?$`,
		),
		newURLRule(KindAuxiliary,
			`^(item|item-set|item-set/\d+|item/\d+|media)/?\?`, `^media/`,
			`^(item/search|item-set/search|index/search|search|login|logout|admin|api|guest)([/?]|$)`),
	},
	ItemLists: []ItemList{{Path: "item", Format: FormatPage}},
	Markup: Markup{
		RolesByID: map[string]Roles{
			"content":          RoleMain,
			"item-linked":      RoleTemplate | RoleForeign,
			"linked-resources": RoleTemplate | RoleForeign,
		},
		KindsByBodyClass: map[string]PageKind{"browse": KindListing, "show": KindItem},
		CategoryPattern:  regexp.MustCompile(`/item-set/\d+$`),
	},
}
