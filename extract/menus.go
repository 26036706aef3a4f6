package extract

import (
	"bytes"
	"slices"

	"harvest/internal/platform"
)

// A menuItem is the start of an open list item: the text and the first link before any nested list.
type menuItem struct {
	href []byte
	// labelEnd is the offset at which the nested list starts, or 0 before that.
	labelEnd int
}

// getMenuItem returns the state of the open list item at depth.
func (p *htmlParser) getMenuItem(depth int) *menuItem {
	for len(p.menuItems) <= depth {
		p.menuItems = append(p.menuItems, menuItem{})
	}
	return &p.menuItems[depth]
}

// maxMenuDepth is the depth of the deepest list item that can be part of a menu.
const maxMenuDepth = 100

// openListElement tracks the start of a list or a list item, which is about to be pushed.
func (p *htmlParser) openListElement(tag *tagInfo) {
	if tag.name == "li" {
		if p.countTrailItems() == 0 {
			p.navigation.itemCrumbCount = len(p.navigation.markedCrumbs)
		}
		if depth := len(p.stack.elements); depth <= maxMenuDepth {
			item := p.getMenuItem(depth)
			*item = menuItem{href: item.href[:0]}
		}
		return
	}
	if depth := p.stack.getListItemDepth(); depth > 0 && depth <= maxMenuDepth {
		if item := p.getMenuItem(depth); item.labelEnd == 0 {
			item.labelEnd = len(p.text.bytes)
		}
	}
}

// addMenuLink records the first link of a list item and, if that is marked as current, the items above it.
func (p *htmlParser) addMenuLink(element *openElement, span textSpan) {
	depth := p.stack.getListItemDepth()
	if depth == 0 || depth > maxMenuDepth {
		return
	}
	href := p.navigation.link.href
	item := p.getMenuItem(depth)
	if item.labelEnd > 0 || len(item.href) > 0 {
		return
	}
	item.href = append(item.href, href...)
	listItem := &p.stack.elements[depth]
	isInPageLink := len(href) > 1 && bytes.IndexByte(href, '#') >= 0
	if !(element.roles | listItem.roles).HasAny(platform.RoleCurrent) || isInPageLink ||
		listItem.sameTagAncestorDepth == 0 || len(p.navigation.menuPaths) >= maxTrailCount {
		return
	}
	path := []crumb{p.buildLinkCrumb(span)}
	for depth = listItem.sameTagAncestorDepth; depth > 0; depth = p.stack.elements[depth].sameTagAncestorDepth {
		path = append(path, p.buildMenuCrumb(depth))
	}
	slices.Reverse(path)
	p.navigation.menuPaths = append(p.navigation.menuPaths, path)
}

// buildMenuCrumb returns the open list item at depth. A link that only opens its nested list leaves a name.
func (p *htmlParser) buildMenuCrumb(depth int) crumb {
	item := p.getMenuItem(depth)
	start := p.stack.elements[depth].textOffset
	end := min(max(start, item.labelEnd), len(p.text.bytes))
	if text := p.text.bytes[start:end]; len(text) > 0 { // some themes repeat the name on a second line
		if lineLength := bytes.IndexByte(text[1:], '\n'); lineLength >= 0 {
			end = start + 1 + lineLength
		}
	}
	hasLink := len(item.href) > 0 && item.href[0] != '#' && !bytes.HasPrefix(item.href, []byte("javascript:"))
	return crumb{reference: string(item.href), label: p.getLabel(textSpan{start, end}), hasLink: hasLink}
}
