package extract

import "harvest/internal/platform"

// An openElement is an entry of an elementStack. A depth is an index in that stack, and 0 means none.
type openElement struct {
	tag *tagInfo
	// sameTagAncestorDepth is the depth of the nearest ancestor with the same tag.
	sameTagAncestorDepth int
	// blockDepth is the depth of the nearest block element, which may be this one.
	blockDepth int
	// textOffset is the offset in the text of the page at which the text of the element starts.
	textOffset int
	// roles are those of the element. context also has those that it inherits.
	roles, context platform.Roles
	// links and valueCount are the totals of the page at the start of the element.
	links      linkTotals
	valueCount int
	isLink     bool
	// hasPagerLink is true if the element contains a link to the previous, next or parent page.
	hasPagerLink bool
	// scope is the RDFa and microdata context for the descendants.
	scope *annotationScope
	// capture is set if the text of the element is a property value.
	capture *textCapture
}

// An elementStack tracks the open elements in constant time per tag. It implements only as much of
// HTML tree construction as text and property extraction need.
type elementStack struct {
	// elements[0] represents the document.
	elements []openElement
	// innermostDepths has the depth of the innermost open element, by tag ID.
	innermostDepths []int
	// unknownTags has the tags of this page that are not in knownTags.
	unknownTags map[string]*tagInfo
}

func newElementStack() elementStack {
	documentElement := openElement{tag: &tagInfo{}, scope: &annotationScope{}}
	return elementStack{
		elements:        append(make([]openElement, 0, 32), documentElement),
		innermostDepths: make([]int, len(knownTags)),
	}
}

// parseTagName returns the tag at the start of rawTag, which is markup without its "<" or "</",
// and the markup after the name. It does not allocate for a tag that it has seen before.
func (s *elementStack) parseTagName(rawTag []byte) (tag *tagInfo, rawAttributes []byte) {
	var nameBuffer [24]byte
	name := nameBuffer[:0]
	for _, character := range rawTag {
		if character <= ' ' || character == '>' || character == '/' {
			break
		}
		if 'A' <= character && character <= 'Z' {
			character += 'a' - 'A'
		}
		name = append(name, character)
	}
	tag = knownTags[string(name)]
	if tag == nil {
		tag = s.unknownTags[string(name)]
	}
	if tag == nil {
		tag = s.addUnknownTag(string(name))
	}
	return tag, rawTag[len(name):]
}

func (s *elementStack) addUnknownTag(name string) *tagInfo {
	if s.unknownTags == nil {
		s.unknownTags = map[string]*tagInfo{}
	}
	tag := &tagInfo{name: name, id: len(s.innermostDepths)}
	s.unknownTags[name] = tag
	s.innermostDepths = append(s.innermostDepths, 0)
	return tag
}

func (s *elementStack) getTop() *openElement { return &s.elements[len(s.elements)-1] }

// isOpen reports whether an element named tagName is open. tagName must be in knownTags.
func (s *elementStack) isOpen(tagName string) bool {
	return s.innermostDepths[knownTags[tagName].id] > 0
}

// getListItemDepth returns the depth of the innermost open list item, or 0.
func (s *elementStack) getListItemDepth() int { return s.innermostDepths[listItemTag.id] }

func (s *elementStack) pushElement(element openElement) {
	depth := len(s.elements)
	element.sameTagAncestorDepth = s.innermostDepths[element.tag.id]
	element.blockDepth = s.getTop().blockDepth
	if element.tag.hasFlag(flagBlock) {
		element.blockDepth = depth
	}
	s.innermostDepths[element.tag.id] = depth
	s.elements = append(s.elements, element)
}

// popElement returns an element that is valid until the next push.
func (s *elementStack) popElement() *openElement {
	element := s.getTop()
	s.innermostDepths[element.tag.id] = element.sameTagAncestorDepth
	s.elements = s.elements[:len(s.elements)-1]
	return element
}

// findClosedByEndTag returns the depth of the element that an end tag closes, or 0. The end tag of an inline
// element is ignored while a block is open inside it, unless the element is a link, has a role or opens a scope.
func (s *elementStack) findClosedByEndTag(tag *tagInfo) int {
	depth := s.innermostDepths[tag.id]
	if depth == 0 || depth >= s.getTop().blockDepth {
		return depth
	}
	element := &s.elements[depth]
	opensScope := element.scope != s.elements[depth-1].scope
	if tag.hasFlag(flagBlock|flagWordBreak) || tag.name == "a" || element.roles != 0 || opensScope {
		return depth
	}
	return 0
}

// findClosedByStartTag returns the depth of the element that a start tag closes implicitly, or 0.
// For example, <li> closes the previous list item.
func (s *elementStack) findClosedByStartTag(tag *tagInfo) int {
	blockDepth := s.getTop().blockDepth
	blockName := s.elements[blockDepth].tag.name
	switch {
	case blockName == "p" && tag.hasFlag(flagBlock) && !tag.hasFlag(flagVoid):
		return blockDepth
	case isDefinitionListItem(blockName) && isDefinitionListItem(tag.name):
		return blockDepth
	case tag.hasFlag(flagClosesSibling) && s.innermostDepths[tag.id] >= blockDepth:
		return s.innermostDepths[tag.id]
	}
	return 0
}

func isDefinitionListItem(tagName string) bool { return tagName == "dt" || tagName == "dd" }
