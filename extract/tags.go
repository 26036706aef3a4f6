package extract

import (
	"strings"

	"harvest/internal/platform"
)

// A tagInfo describes the elements of one name.
type tagInfo struct {
	name string
	// id is the index of the tag in elementStack.innermostDepths.
	id    int
	flags tagFlags
	roles platform.Roles
}

type tagFlags uint16

const (
	flagBlock           tagFlags = 1 << iota // starts and ends a line
	flagWordBreak                            // starts and ends a word
	flagVoid                                 // has no end tag
	flagContainer                            // may contain a menu or a dialog
	flagRoot                                 // its classes describe the page, and give it no role
	flagFallback                             // contains markup for browsers that lack a feature
	flagHeading                              // h1 to h6
	flagNeedsAttributes                      // its attributes are always decoded
	flagClosesSibling                        // its start tag closes an open element of the same name
)

// hasFlag reports whether the tag has at least one of flags.
func (t *tagInfo) hasFlag(flags tagFlags) bool { return t.flags&flags != 0 }

// knownTags has the common HTML tags by name. It is not modified after initialization.
var knownTags = buildKnownTags()

var listItemTag = knownTags["li"]

var rolesByTagName = buildRoleTable(map[platform.Roles]string{
	platform.RoleMain:                            "main",
	platform.RoleTemplate:                        "footer select",
	platform.RoleTemplate | platform.RoleForeign: "nav template dialog",
	platform.RoleMenu:                            "header",
	platform.RoleMenu | platform.RoleForeign:     "aside",
})

func buildKnownTags() map[string]*tagInfo {
	tags := map[string]*tagInfo{}
	for flag, names := range map[tagFlags]string{
		0: "b i u s em strong span code tt font small big sub sup abbr cite q kbd var samp mark svg title script style " +
			"template",
		flagBlock: "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset " +
			"figcaption figure footer form frameset h1 h2 h3 h4 h5 h6 head header hgroup hr br html legend li main " +
			"menu nav noframes ol p pre section summary table tbody tfoot thead tr ul xmp",
		flagWordBreak: "td th option optgroup select button label textarea img input iframe noscript noembed object",

		flagVoid: "area base br col embed frame hr img input link meta param source track wbr basefont isindex",

		flagContainer:       "aside center div dl fieldset footer form header menu nav ol p section table td tr ul",
		flagRoot:            "html body",
		flagFallback:        "noframes noscript iframe noembed",
		flagHeading:         "h1 h2 h3 h4 h5 h6",
		flagNeedsAttributes: "a area base frame html iframe img link meta script time abbr",
		flagClosesSibling:   "a li p dt dd td th tr option",
	} {
		for name := range strings.FieldsSeq(names) {
			if tags[name] == nil {
				tags[name] = &tagInfo{name: name, id: len(tags)}
			}
			tags[name].flags |= flag
		}
	}
	for name, roles := range rolesByTagName {
		tags[name].roles = roles
	}
	return tags
}
