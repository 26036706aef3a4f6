package extract

import (
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

// minListingItems is the number of anonymous items of one type from which they are a listing, not the page itself.
const minListingItems = 3

// An item is the subject of properties in RDFa, microdata, JSON-LD or RDF/XML.
type item struct {
	// id is the unresolved URL of the item. It may be empty although hasID is true.
	id       string
	hasID    bool
	itemType string
	// isNested is true if the item is inside another item, so that it cannot be the page.
	isNested bool
	// parentProperties are the properties whose value is this item. They take its name or URL as their value.
	parentProperties []*property
}

// newItem returns an item, and counts it if it is anonymous and top-level. A nil id means that it has no ID.
func (p *htmlParser) newItem(id, itemType []byte, isNested bool) *item {
	result := &item{id: string(id), hasID: id != nil, itemType: strings.TrimSpace(string(itemType)), isNested: isNested}
	if !result.hasID && !isNested && result.itemType != "" {
		if p.anonymousItemCounts == nil {
			p.anonymousItemCounts = map[string]int{}
		}
		p.anonymousItemCounts[result.itemType]++
	}
	return result
}

// isPageSubject reports whether a property of subject describes the page. A nil subject is the page.
// isDublinCore says whether the property is in the Dublin Core vocabulary.
func (p *htmlParser) isPageSubject(subject *item, base *urlutil.Base, isDublinCore bool) bool {
	switch {
	case subject == nil:
		return true
	case subject.isNested || !isDublinCore && !isCreativeWorkType(subject.itemType):
		return false
	case !subject.hasID || strings.HasPrefix(subject.id, "_:"):
		return p.anonymousItemCounts[subject.itemType] < minListingItems
	case isDublinCore && hasSubresourceFragment(subject.id):
		return false
	}
	return p.isPageURL(subject.id, base) || isDublinCore && p.isOmekaPageItem(subject)
}

// hasSubresourceFragment reports whether the fragment of itemID identifies a part of a page, such as a comment.
// Blog plug-ins identify the page itself with a few conventional fragments.
func hasSubresourceFragment(itemID string) bool {
	_, fragment, _ := strings.Cut(itemID, "#")
	return !slices.Contains([]string{"", "this", "it", "id", "page", "webpage", "article"}, fragment)
}

// isPageURL reports whether reference resolves to the URL or the canonical URL of the page,
// ignoring the scheme and a trailing slash.
func (p *htmlParser) isPageURL(reference string, base *urlutil.Base) bool {
	if reference == "" {
		return true
	}
	resolvedURL, isValid := base.Resolve(reference)
	key := trimSchemeAndSlash(resolvedURL)
	return isValid && (key == trimSchemeAndSlash(p.input.URL) || key == trimSchemeAndSlash(p.page.Canonical))
}

func trimSchemeAndSlash(absoluteURL string) string {
	return strings.TrimSuffix(absoluteURL[strings.Index(absoluteURL, ":")+1:], "/")
}

// isOmekaPageItem reports whether subject is the Omeka S item that the page displays.
// Omeka S identifies an item by its API URL, which ends in the same number as the URL of its page.
func (p *htmlParser) isOmekaPageItem(subject *item) bool {
	urlWithoutQuery, _, _ := strings.Cut(p.input.URL, "?")
	lastSegment := subject.id[max(0, strings.LastIndexByte(subject.id, '/')):]
	return strings.HasPrefix(subject.itemType, omekaTypePrefix) && strings.HasSuffix(urlWithoutQuery, lastSegment)
}

// isPageOrSiteURL reports whether reference identifies the page itself, a home page or a whole site.
func (p *htmlParser) isPageOrSiteURL(reference string, base *urlutil.Base) bool {
	resolvedURL, isValid := base.Resolve(reference)
	isHomePage := isValid && urlutil.GetRequestURI(resolvedURL) == "/"
	return isHomePage || strings.Contains(strings.ToLower(reference), "#website") || p.isPageURL(reference, base)
}
