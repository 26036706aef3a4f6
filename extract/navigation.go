package extract

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"harvest/internal/platform"
)

const (
	// maxLabelBytes is the length of the longest text that names a collection.
	maxLabelBytes = 300
	// maxTrailCount limits the trails of a page, and maxCrumbCount the crumbs of one trail.
	maxTrailCount = 8
	maxCrumbCount = 16
	// maxTrailBytes is the length of the longest text of a trail.
	maxTrailBytes = 800
	// maxSeparatorBytes is the length of the longest text between two links of an unmarked trail.
	maxSeparatorBytes = 8
)

var (
	upLabelPattern = regexp.MustCompile(`(?i)^[^\pL\pN]*(up|up (one|a) level|parent directory|nach oben eine ebene|` +
		`niveau supérieur|subir un nivel)[^\pL\pN]*$`)
	skipLinkPattern = regexp.MustCompile(`(?i)^(skip|jump|go) (directly )?to |^skip (nav|link)|^(direkt )?zum inhalt|` +
		`^aller au contenu|^(saltar|ir) al contenido`)
)

// A crumb is an unresolved link to another page, or only a name.
type crumb struct {
	reference, label string
	hasLink          bool
}

// A trail is a list of crumbs, from the top of the site down.
type trail struct {
	crumbs []crumb
	// isMarked is false for links that are a trail only by the arrows between them. Those have the text in span.
	isMarked bool
	span     textSpan
}

// An openLink is the anchor that is being parsed. Its buffers are reused for the next.
type openLink struct {
	href, title []byte
	isFollowed  bool
	// isUp is true for rel=up, and hasUpKey for accesskey=u.
	isUp, hasUpKey bool
}

// A navigation collects the links of a page that may lead to its parent.
type navigation struct {
	link openLink
	// upLinks are in order of preference. upKeyLink counts only together with hasPagerKey.
	upLinks     []crumb
	upKeyLink   crumb
	hasPagerKey bool

	markedTrails, unmarkedTrails []trail
	// menuPaths have the items of a menu from the top down to one that is marked as current.
	menuPaths [][]crumb

	markedCrumbs []crumb
	// itemCrumbCount is the length of markedCrumbs when the open list item started.
	itemCrumbCount int
	// previousHref and previousSpan are those of the last link, which may continue run.
	previousHref []byte
	previousSpan textSpan
	run          trail
}

// openAnchor records the attributes of the current start tag, which opens a link.
func (p *htmlParser) openAnchor() {
	attributes := &p.attributes
	link := &p.navigation.link
	link.href = append(link.href[:0], bytes.TrimSpace(attributes.href)...)
	link.title = append(link.title[:0], attributes.title...)
	link.isFollowed = !containsToken(attributes.rel, "nofollow")
	link.isUp = containsToken(attributes.rel, "up")
	link.hasUpKey = containsToken(attributes.accessKey, "u")
	hasPagerKey := containsToken(attributes.accessKey, "n") || containsToken(attributes.accessKey, "p")
	p.navigation.hasPagerKey = p.navigation.hasPagerKey || hasPagerKey
	if hasPagerKey || link.isUp || link.hasUpKey || containsToken(attributes.rel, "next") ||
		containsToken(attributes.rel, "prev") {
		p.stack.elements[p.stack.getTop().blockDepth].hasPagerLink = true
	}
}

// getLabel returns the text in span, or "" if it is too long for a name.
func (p *htmlParser) getLabel(span textSpan) string {
	if span.getLength() > maxLabelBytes {
		return ""
	}
	return strings.ReplaceAll(string(bytes.TrimSpace(p.text.bytes[span.start:span.end])), "\n", " ")
}

func (p *htmlParser) buildLinkCrumb(span textSpan) crumb {
	return crumb{reference: string(p.navigation.link.href), label: p.getLabel(span), hasLink: true}
}

// closeAnchor applies the link element, which has the text in span.
func (p *htmlParser) closeAnchor(element *openElement, span textSpan) {
	link := &p.navigation.link
	text := bytes.TrimSpace(p.text.bytes[span.start:span.end])
	if bytes.HasPrefix(link.href, []byte("#")) && p.layout.links.count < 8 && skipLinkPattern.Match(text) {
		p.layout.templateSpans = append(p.layout.templateSpans, span)
	}
	if !link.isFollowed {
		return
	}
	p.addUpLink(text, span)
	p.addMenuLink(element, span)
	switch {
	case !element.context.HasAny(platform.RoleTrail):
		p.extendUnmarkedTrail(span)
	case len(p.navigation.markedCrumbs) <= maxCrumbCount && p.countTrailItems() <= 1:
		p.navigation.markedCrumbs = append(p.navigation.markedCrumbs, p.buildLinkCrumb(span))
	}
}

func (p *htmlParser) addUpLink(text []byte, span textSpan) {
	const javadocPackagePage = "package-summary.html"
	link := &p.navigation.link
	hasUpLabel := mayBeUpLabel(text) && upLabelPattern.Match(text)
	isUp := link.isUp || hasUpLabel || string(link.href) == javadocPackagePage
	if !isUp && !link.hasUpKey || len(p.navigation.upLinks) >= maxTrailCount {
		return
	}
	up := p.buildLinkCrumb(span)
	if hasUpLabel || up.label == "Package" {
		up.label = string(link.title)
	}
	if isUp {
		p.navigation.upLinks = append(p.navigation.upLinks, up)
	} else {
		p.navigation.upKeyLink = up
	}
}

// mayBeUpLabel is a fast filter for upLabelPattern.
func mayBeUpLabel(text []byte) bool {
	if len(text) > 24 {
		return false
	}
	text = bytes.TrimLeft(text, "[ ↑^")
	for _, prefix := range [...]string{"up", "parent d", "nach o", "niveau", "subir"} {
		if len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix)) {
			return true
		}
	}
	return false
}

// countTrailItems returns the number of open list items inside the open trail, up to 2. A nested list is a menu.
func (p *htmlParser) countTrailItems() (count int) {
	depth := p.stack.getListItemDepth()
	for ; count < 2 && p.stack.elements[depth].context.HasAny(platform.RoleTrail); count++ {
		depth = p.stack.elements[depth].sameTagAncestorDepth
	}
	return count
}

// closeTrailItem adds the list item of a marked trail as a name, unless it had a link.
func (p *htmlParser) closeTrailItem(item *openElement, span textSpan) {
	navigation := &p.navigation
	if p.countTrailItems() > 0 {
		return
	}
	if item.roles.HasAny(platform.RoleTemplate) { // such as the generator's name at the end of the list
		navigation.markedCrumbs = navigation.markedCrumbs[:min(len(navigation.markedCrumbs), navigation.itemCrumbCount)]
		return
	}
	label := strings.TrimFunc(p.getLabel(span), func(character rune) bool {
		return unicode.IsSpace(character) || strings.ContainsRune(trailSeparators, character)
	})
	hasOwnLink := len(navigation.markedCrumbs) > navigation.itemCrumbCount
	if !hasOwnLink && label != "" && !strings.HasSuffix(label, ":") && len(navigation.markedCrumbs) <= maxCrumbCount {
		navigation.markedCrumbs = append(navigation.markedCrumbs, crumb{label: label})
	}
}

// closeMarkedTrail ends the outermost element that is marked as a trail.
func (p *htmlParser) closeMarkedTrail(span textSpan) {
	if span.getLength() <= maxTrailBytes {
		p.navigation.addTrail(trail{crumbs: p.navigation.markedCrumbs, isMarked: true})
		// A wrapper of a trail often has the page's heading too.
		if !p.layout.hasHeadingAfter(span.start) {
			p.layout.templateSpans = append(p.layout.templateSpans, span)
		}
	}
	p.navigation.markedCrumbs = nil
}

func (n *navigation) addTrail(candidate trail) {
	trails := &n.unmarkedTrails
	if candidate.isMarked {
		trails = &n.markedTrails
	}
	if len(candidate.crumbs) > 0 && len(candidate.crumbs) <= maxCrumbCount && len(*trails) < maxTrailCount {
		*trails = append(*trails, candidate)
	}
}

// trailSeparators are the characters between the links of a trail.
const trailSeparators = ">»›→≫▸▶►❯⟩/"

// extendUnmarkedTrail continues the run of links if only a separator precedes the link in span, or else ends it.
func (p *htmlParser) extendUnmarkedTrail(span textSpan) {
	navigation := &p.navigation
	previous := navigation.previousSpan
	isContinued := previous.getLength() > 0 && previous.end <= span.start &&
		isTrailSeparator(p.text.bytes[previous.end:span.start])
	switch {
	case !isContinued:
		navigation.endUnmarkedTrail()
	case len(navigation.run.crumbs) == 0:
		first := crumb{reference: string(navigation.previousHref), label: p.getLabel(previous), hasLink: true}
		navigation.run = trail{crumbs: []crumb{first, p.buildLinkCrumb(span)}, span: textSpan{previous.start, span.end}}
	case len(navigation.run.crumbs) <= maxCrumbCount:
		navigation.run.crumbs = append(navigation.run.crumbs, p.buildLinkCrumb(span))
		navigation.run.span.end = span.end
	}
	navigation.previousHref = append(navigation.previousHref[:0], navigation.link.href...)
	navigation.previousSpan = span
}

func (n *navigation) endUnmarkedTrail() {
	if n.run.crumbs != nil {
		n.addTrail(n.run)
		n.run = trail{}
	}
}

func isTrailSeparator(text []byte) bool {
	if len(text) > maxSeparatorBytes {
		return false
	}
	text = bytes.TrimSpace(text)
	return len(text) > 0 && (len(bytes.Trim(text, trailSeparators)) == 0 || string(text) == "->")
}
