package platform

import "regexp"

// Roles is a set of meanings that an HTML element has.
type Roles uint32

// The roles.
const (
	RoleMain       Roles = 1 << iota // contains the main text
	RoleTemplate                     // is no part of the main text
	RoleMenu                         // is no part of the main text if it consists mostly of links
	RoleTrail                        // is a breadcrumb trail
	RoleCurrent                      // marks the page itself in a menu
	RoleForeign                      // the authors, dates, tags and categories in it are not those of the page
	RoleEntry                        // is an h-entry or hAtom entry
	RoleAuthor                       // its text, or that of a RoleName or a link in it, is an author
	RoleName                         // is the name in an h-card or hCard
	RolePublished                    // it, or a time element in it, has the date of publication
	RoleUpdated                      // has the date of the last change
	RoleTags                         // it is a tag, or its links are
	RoleCategories                   // it is a link to a collection of the page, or its links are
	RoleFieldValue                   // its text is a value of the field that [Markup.FieldIDPrefix] identifies
)

// HasAny reports whether r has at least one of roles.
func (r Roles) HasAny(roles Roles) bool { return r&roles != 0 }

// Markup describes the HTML of a platform.
type Markup struct {
	RolesByClass, RolesByID map[string]Roles
	// KindsByBodyClass gives the kind of a page by a class of its body element.
	KindsByBodyClass map[string]PageKind
	// FieldIDPrefix is followed by a DCMI term in the ID of an element that displays that field.
	FieldIDPrefix string
	// CategoryPattern matches the URLs that, as links in the main text of an item, are its collections.
	CategoryPattern *regexp.Regexp
	// DefaultCategoryPattern matches the URL or name of the category that stands for having none.
	DefaultCategoryPattern *regexp.Regexp
	// ParentPathsByBodyClass has patterns for a URL relative to the root. The first group is the parent's URL.
	ParentPathsByBodyClass map[string]*regexp.Regexp
	// NamespacePattern matches an inline script. The first group is the page's namespace, with colons between levels.
	NamespacePattern *regexp.Regexp
}
