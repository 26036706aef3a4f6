package extract

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"harvest/internal/platform"
)

// maxCachedClassCount limits the class attributes whose roles one parser remembers.
const maxCachedClassCount = 2000

// entryPropertyRoles have common class names, which count only inside an entry.
const entryPropertyRoles = platform.RoleAuthor | platform.RolePublished | platform.RoleUpdated | platform.RoleTags

// rolesByName has the roles of a class or an ID on any site, in lower case.
var rolesByName = buildRoleTable(map[platform.Roles]string{
	platform.RoleTemplate: "skip-link skiplink skip-links skiplinks skipnav skip-nav skip-to-content " +
		"screen-reader-text sr-only visually-hidden headerlink copiable-anchor navheader navfooter docnav " +
		"sphinxsidebar top-nav sub-nav topnav subnav bottomnav titlearea navrow1 navrow2 msearchbox " +
		"comment-respond comment-form commentform sharedaddy addtoany_share_save_container shariff " +
		"share-buttons social-share onetrust-consent-sdk cybotcookiebotdialog usercentrics-root cc-window " +
		"footer site-footer wy-breadcrumbs-aside",
	platform.RoleTemplate | platform.RoleForeign: "jp-relatedposts related-posts yarpp-related",
	platform.RoleMenu | platform.RoleForeign:     "widget widget-area tagcloud tag-cloud",
	platform.RoleForeign:                         "entry-content e-content comment comments comments-area h-cite",
	platform.RoleTrail:                           "navpath youarehere you-are-here pathway rootline fil-ariane ariane",
	platform.RoleCurrent: "active current selected is-active current-menu-item current_page_item " +
		"md-nav__link--active",
	platform.RoleEntry:     "hentry h-entry",
	platform.RoleAuthor:    "author p-author",
	platform.RoleName:      "fn p-name",
	platform.RolePublished: "published dt-published",
	platform.RoleUpdated:   "updated dt-updated",
	platform.RoleTags:      "p-category",
})

// rolesByWord has the roles of a block whose class or ID has the word among others, as "main-nav" has "nav".
var rolesByWord = buildRoleTable(map[platform.Roles]string{
	platform.RoleMenu: "nav navbar navigation navi menu menubar mainmenu submenu toolbar pagination pager " +
		"header masthead banner footer share sharing social languages toplang bottomlang tabs",
	platform.RoleMenu | platform.RoleForeign: "sidebar related",
	platform.RoleTrail:                       "breadcrumb breadcrumbs crumbs breadcrumbtrail",
})

// rolesByARIARole has the roles of the values of the role attribute.
var rolesByARIARole = buildRoleTable(map[platform.Roles]string{
	platform.RoleMain: "main",
	platform.RoleTemplate | platform.RoleForeign: "navigation search dialog alertdialog menu menubar",
	platform.RoleTemplate:                        "contentinfo",
	platform.RoleMenu:                            "banner toolbar",
	platform.RoleMenu | platform.RoleForeign:     "complementary",
})

func buildRoleTable(namesByRoles map[platform.Roles]string) map[string]platform.Roles {
	table := map[string]platform.Roles{}
	for roles, names := range namesByRoles {
		for name := range strings.FieldsSeq(names) {
			table[name] |= roles
		}
	}
	return table
}

// classRoles are the roles that the names in a class or id attribute give.
type classRoles struct {
	// platformRoles and commonRoles apply to any element, and blockRoles only to a block.
	platformRoles, commonRoles, blockRoles platform.Roles
	// isSection is true for a section of a document, whose ID is derived from its heading and so gives no role.
	isSection bool
}

// findRoles returns the roles of the element that the current start tag opens inside an element with parentContext.
func (p *htmlParser) findRoles(tag *tagInfo, parentContext platform.Roles) platform.Roles {
	attributes := &p.attributes
	if tag.hasFlag(flagRoot) {
		return 0
	}
	roles := tag.roles
	if attributes.class != nil || attributes.id != nil {
		roles |= p.findNameRoles(tag, parentContext)
	}
	if attributes.role != nil {
		roles |= rolesByARIARole[strings.ToLower(string(attributes.role))]
	}
	if attributes.ariaCurrent != nil && string(attributes.ariaCurrent) != "false" {
		roles |= platform.RoleCurrent
	}
	if attributes.ariaLabel != nil || attributes.hasAnnotations {
		if slices.ContainsFunc([][]byte{
			attributes.ariaLabel, attributes.itemType, attributes.typeOf, attributes.itemProp,
		}, namesTrail) {
			roles |= platform.RoleTrail
		}
	}
	if attributes.rel != nil {
		roles |= findLinkTypeRoles(attributes.rel, parentContext)
	}
	return roles
}

func (p *htmlParser) findNameRoles(tag *tagInfo, parentContext platform.Roles) platform.Roles {
	markup := p.getMarkup()
	names, isCached := p.rolesByClassAttribute[string(p.attributes.class)]
	if !isCached {
		for class := range strings.FieldsSeq(string(p.attributes.class)) {
			names.addName(class, markup.RolesByClass)
		}
		if len(p.rolesByClassAttribute) < maxCachedClassCount {
			p.rolesByClassAttribute[string(p.attributes.class)] = names
		}
	}
	if p.attributes.id != nil && tag.hasFlag(flagContainer) && tag.name != "section" && !names.isSection {
		names.addName(string(p.attributes.id), markup.RolesByID)
	}
	roles := names.commonRoles
	if !parentContext.HasAny(platform.RoleEntry) {
		roles &^= entryPropertyRoles
	}
	if tag.hasFlag(flagContainer) {
		roles |= names.blockRoles
	}
	return roles | names.platformRoles
}

func (r *classRoles) addName(name string, rolesByPlatformName map[string]platform.Roles) {
	r.platformRoles |= rolesByPlatformName[name]
	name = strings.ToLower(name)
	r.commonRoles |= rolesByName[name]
	r.isSection = r.isSection || strings.HasPrefix(name, "sect") || name == "chapter"
	var hasConsentWord, hasNoticeWord bool
	var roles platform.Roles
	for word := range strings.FieldsFuncSeq(name, func(character rune) bool { return !unicode.IsLetter(character) }) {
		switch word {
		case "has", "no", "with", "without", "tag", "category": // a state of the page, or a topic
			return
		case "cookiebanner", "cookiebar", "cookienotice", "cookieconsent":
			hasConsentWord, hasNoticeWord = true, true
		case "consent":
			hasConsentWord, hasNoticeWord = true, hasNoticeWord || hasConsentWord
		case "cookie", "cookies", "gdpr":
			hasConsentWord = true
		case "banner", "bar", "notice", "dialog", "popup", "modal", "overlay", "warning", "message", "compliance":
			hasNoticeWord = true
		}
		roles |= rolesByWord[word]
	}
	if hasConsentWord && hasNoticeWord {
		roles |= platform.RoleTemplate
	}
	r.blockRoles |= roles
}

// namesTrail reports whether an ARIA label, a type or a property name says that its element is a breadcrumb trail.
func namesTrail(value []byte) bool {
	if len(value) == 0 {
		return false
	}
	value = bytes.ToLower(value)
	return slices.ContainsFunc(
		[]string{"breadcrumb", "you are here", "d'ariane", "d’ariane", "brotkr", "sie sind hier", "migas de pan"},
		func(name string) bool { return bytes.Contains(value, []byte(name)) },
	)
}

func findLinkTypeRoles(rel []byte, parentContext platform.Roles) platform.Roles {
	switch {
	case containsToken(rel, "category"):
		return platform.RoleCategories
	case containsToken(rel, "tag") && !parentContext.HasAny(platform.RoleCategories):
		return platform.RoleTags
	case containsToken(rel, "author") && parentContext.HasAny(platform.RoleEntry):
		return platform.RoleAuthor
	}
	return 0
}
