package extract

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"harvest/internal/platform"
	"harvest/metadata"
)

const (
	// maxDisplayedValueCount limits the values that are read from the displayed text of one page.
	maxDisplayedValueCount = 5000
	maxAuthorBytes         = 120
	maxFieldValueBytes     = 100_000
)

// bylinePrefixPattern matches the words before the name of an author.
var bylinePrefixPattern = regexp.MustCompile(
	`(?i)^((published|posted|written) )?(by|von|par|por):? |^(author|autor): ?`,
)

// A displayedValue is an author, a date, a tag, a field or a category that the text of a page displays.
type displayedValue struct {
	// term is empty for a category, whose link is reference.
	term             metadata.Term
	value, reference string
	source           metadata.Source
	// entryNumber counts the top-level entries from 1. It is 0 outside an entry.
	entryNumber  int
	isInListItem bool
}

// displayedValues collects the microformat properties of a page, and the like in its platform's markup.
type displayedValues struct {
	values     []displayedValue
	entryCount int
	// fieldTerm is the term of the last element that [platform.Markup.FieldIDPrefix] identified, at fieldDepth.
	fieldTerm  metadata.Term
	fieldDepth int
}

// openPropertyElement reads the attributes of element, which is about to be pushed.
func (p *htmlParser) openPropertyElement(element *openElement) {
	displayed := &p.displayed
	element.valueCount = len(displayed.values)
	if prefix := p.getMarkup().FieldIDPrefix; prefix != "" && bytes.HasPrefix(p.attributes.id, []byte(prefix)) {
		displayed.fieldTerm, _ = metadata.LookupTerm(strings.ReplaceAll(string(p.attributes.id[len(prefix):]), "-", ""))
		displayed.fieldDepth = len(p.stack.elements)
	}
	if !element.context.HasAny(platform.RolePublished | platform.RoleUpdated) {
		return
	}
	date := getFirstPresent(p.attributes.datetime, p.attributes.content)
	if element.tag.name == "abbr" {
		date = p.attributes.title
	}
	if len(date) > 0 && len(date) <= maxLabelBytes {
		p.addDisplayedValue(element, getDateTerm(element), string(date))
	}
}

func getDateTerm(element *openElement) metadata.Term {
	if element.context.HasAny(platform.RoleUpdated) && !element.context.HasAny(platform.RolePublished) {
		return "modified"
	}
	return "issued"
}

// closePropertyElement reads the text of element, unless a descendant has given its value.
func (p *htmlParser) closePropertyElement(element *openElement, span textSpan) {
	if element.valueCount < len(p.displayed.values) && !element.roles.HasAny(platform.RoleFieldValue) {
		return
	}
	roles := element.roles
	if element.isLink { // a link inherits the role of its container
		roles |= element.context & (platform.RoleAuthor | platform.RoleTags | platform.RoleCategories)
	}
	switch {
	case element.isLink && (roles.HasAny(platform.RoleCategories) || p.isCategoryLink()):
		p.addDisplayedValue(element, "", p.getLabel(span))
	case roles.HasAny(platform.RoleTags) && !element.tag.hasFlag(flagContainer):
		p.addDisplayedValue(element, "subject", strings.TrimPrefix(p.getLabel(span), "#"))
	case roles.HasAny(platform.RoleAuthor),
		roles.HasAny(platform.RoleName) && element.context.HasAny(platform.RoleAuthor):
		if span.getLength() <= maxAuthorBytes {
			p.addDisplayedValue(element, "creator", bylinePrefixPattern.ReplaceAllString(p.getLabel(span), ""))
		}
	case roles.HasAny(platform.RolePublished|platform.RoleUpdated) && metadata.ReadDate(p.getLabel(span)) != "":
		p.addDisplayedValue(element, getDateTerm(element), p.getLabel(span))
	case roles.HasAny(platform.RoleFieldValue) && p.displayed.fieldDepth > 0 && span.getLength() <= maxFieldValueBytes:
		if term := p.displayed.fieldTerm; term != "" && term.GetElement() != metadata.RelationElement {
			p.addDisplayedValue(element, term, string(p.text.bytes[span.start:span.end]))
		}
	}
}

// isCategoryLink reports whether the open link leads to a collection by the platform's CategoryPattern.
func (p *htmlParser) isCategoryLink() bool {
	pattern := p.getMarkup().CategoryPattern
	return pattern != nil && p.stack.getTop().context.HasAny(platform.RoleMain) && pattern.Match(p.navigation.link.href)
}

func (p *htmlParser) addDisplayedValue(element *openElement, term metadata.Term, value string) {
	displayed := &p.displayed
	if value == "" || element.context.HasAny(platform.RoleForeign) || len(displayed.values) == maxDisplayedValueCount ||
		!p.reserveValueBytes(len(value)+len(p.navigation.link.href)) {
		return
	}
	added := displayedValue{term: term, value: value, source: metadata.FromPlatform, isInListItem: p.stack.isOpen("li")}
	if term == "" {
		added.reference = string(p.navigation.link.href)
	}
	if element.context.HasAny(platform.RoleEntry) {
		added.entryNumber = displayed.entryCount
	}
	if added.entryNumber > 0 || p.detector.GetProfile() == nil {
		added.source = metadata.FromMicroformat
	}
	displayed.values = append(displayed.values, added)
}

// describesOtherItem reports whether value belongs to an item that the page only lists.
func (p *htmlParser) describesOtherItem(value displayedValue) bool {
	kind := p.page.PlatformKind
	isList := kind == platform.KindListing || p.displayed.entryCount > 1 && kind != platform.KindItem
	switch {
	case value.entryNumber > 0:
		return value.entryNumber > 1 || isList
	case p.getMarkup().CategoryPattern != nil: // such a platform marks every item as one
		return kind != platform.KindItem
	default:
		return isList && !value.isCategory() // a category page has categories of its own
	}
}

func (v displayedValue) isCategory() bool { return v.term == "" }

// resolveDisplayedValues adds the values that describe the page to its statements, and returns its category links.
func (p *htmlParser) resolveDisplayedValues() (categoryLinks []crumb) {
	values := slices.DeleteFunc(p.displayed.values, p.describesOtherItem)
	// Beside a list of categories, a link is the list's caption.
	hasCategoryList := slices.ContainsFunc(values, func(value displayedValue) bool {
		return value.isCategory() && value.isInListItem
	})
	isSeen := map[displayedValue]bool{}
	for _, value := range values {
		if value.isCategory() {
			if value.isInListItem == hasCategoryList {
				categoryLinks = append(categoryLinks, crumb{value.reference, value.value, true})
			}
			continue
		}
		key := displayedValue{term: value.term, value: value.value}
		if value.term.GetElement() == metadata.Date && value.source == metadata.FromMicroformat {
			key.value = "" // an entry has one date of each kind
		}
		if statement, ok := metadata.NewStatement(value.term, value.value, value.source, false); ok && !isSeen[key] {
			isSeen[key] = true
			p.page.Statements = append(p.page.Statements, statement)
		}
	}
	return categoryLinks
}
