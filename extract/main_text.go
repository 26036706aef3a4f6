package extract

import (
	"slices"

	"harvest/internal/platform"
)

const (
	// maxHeadingCount is the number of headings among which the first one of the main text is searched.
	maxHeadingCount = 64
	// A main element without a heading needs minMainShare of the text, and an article always needs minArticleShare.
	minMainShare    = 0.2
	minArticleShare = 0.6
	// A block that is marked as template is kept if it has over maxTemplateShare of the text, over
	// maxTemplateBytes and few links. Its end tag is then probably missing.
	maxTemplateShare = 0.7
	maxTemplateBytes = 1000
	// maxButtonBytes is the length of the longest button text that is a command and not content.
	maxButtonBytes = 24
	// maxPagerBytes is the length of the longest block of links to the previous, next and parent pages.
	maxPagerBytes = 400
	// maxShortMenuBytes is the length up to which a marked menu may have any share of links.
	maxShortMenuBytes = 80
	// maxMenuCaptionBytes limits the text of a menu besides its links and the separators between them.
	maxMenuCaptionBytes   = 200
	maxLinkSeparatorBytes = 3
	// An unmarked menu has at least minMenuLinks links, with at most maxMenuLabelBytes on average.
	minMenuLinks      = 3
	maxMenuLabelBytes = 25
)

// linkTotals counts the links with text, and the bytes of that text.
type linkTotals struct{ count, textBytes int }

// A textLayout records which parts of the text of a page are its main text.
type textLayout struct {
	links linkTotals
	// mainSpans and articleSpans are outermost elements, in order.
	mainSpans, articleSpans []textSpan
	headingSpans            []textSpan
	// templateSpans are always removed, and markedSpans unless they seem to be unclosed.
	templateSpans, markedSpans []textSpan
	// menuSpans are removed unless no text would remain. leadingMenuSpans are removed only before the first heading.
	menuSpans, leadingMenuSpans []textSpan
}

// addElement records the element, which has just been closed and has the text in span.
func (l *textLayout) addElement(element *openElement, parentContext platform.Roles, span textSpan) {
	links := linkTotals{l.links.count - element.links.count, l.links.textBytes - element.links.textBytes}
	isMostlyLinks := 2*links.textBytes >= span.getLength()
	// The captions of a marked menu may be longer than its links.
	isCaptionedMenu := links.count > 1 && !l.hasHeadingAfter(span.start) &&
		(span.getLength() <= maxShortMenuBytes || 3*links.textBytes >= span.getLength())
	// A class such as "content-sidebar-wrap" may be that of a wrapper around a short text and a long menu.
	hasProse := span.getLength()-links.textBytes-maxLinkSeparatorBytes*links.count > maxMenuCaptionBytes
	tag := element.tag
	switch {
	case element.roles.HasAny(platform.RoleMain):
		if !parentContext.HasAny(platform.RoleMain) {
			l.mainSpans = append(l.mainSpans, span)
		}
	case tag.name == "article" && element.sameTagAncestorDepth == 0 && !element.roles.HasAny(platform.RoleTemplate):
		l.articleSpans = append(l.articleSpans, span)
	case tag.name == "template" || tag.name == "select", element.roles.HasAny(platform.RoleTemplate) && isMostlyLinks:
		l.templateSpans = append(l.templateSpans, span)
	case element.roles.HasAny(platform.RoleTemplate):
		l.markedSpans = append(l.markedSpans, span)
	case tag.name == "header" && links.count == 1 && l.hasHeadingAfter(span.start): // a heading that is a link
	case element.roles.HasAny(platform.RoleMenu) && !hasProse && (isMostlyLinks || isCaptionedMenu),
		element.hasPagerLink && isMostlyLinks && span.getLength() <= maxPagerBytes:
		l.menuSpans = append(l.menuSpans, span)
	case tag.hasFlag(flagHeading) && len(l.headingSpans) < maxHeadingCount:
		l.headingSpans = append(l.headingSpans, span)
	case tag.hasFlag(flagContainer) && len(l.headingSpans) == 0 && links.count >= minMenuLinks &&
		4*links.textBytes >= 3*span.getLength() && links.textBytes <= maxMenuLabelBytes*links.count:
		l.leadingMenuSpans = append(l.leadingMenuSpans, span)
	}
}

func (l *textLayout) hasHeadingAfter(offset int) bool {
	return len(l.headingSpans) > 0 && l.headingSpans[len(l.headingSpans)-1].end > offset
}

// truncate forgets the spans that end after offset, because the text after it has been rewritten.
func (l *textLayout) truncate(offset int) {
	for _, spans := range []*[]textSpan{
		&l.mainSpans, &l.articleSpans, &l.headingSpans, &l.templateSpans, &l.markedSpans, &l.menuSpans,
		&l.leadingMenuSpans,
	} {
		for len(*spans) > 0 && (*spans)[len(*spans)-1].end > offset {
			*spans = (*spans)[:len(*spans)-1]
		}
	}
}

// selectMainText returns the spans of the main text, in order, within a text of textLength bytes.
func (l *textLayout) selectMainText(textLength int) []textSpan {
	removed := l.templateSpans
	for _, span := range l.markedSpans {
		if span.getLength() <= maxTemplateBytes || float64(span.getLength()) <= maxTemplateShare*float64(textLength) {
			removed = append(removed, span)
		}
	}
	wholePage := []textSpan{{0, textLength}}
	withMenus := subtractSpans(wholePage, l.limitToMainStart(removed))
	menus := l.menuSpans
	if len(l.headingSpans) > 0 {
		menus = append(menus, l.leadingMenuSpans...)
	}
	content := subtractSpans(withMenus, l.limitToMainStart(menus))
	if len(withMenus) == 0 && len(l.headingSpans) > 0 { // the end tag of a menu is missing
		return wholePage
	}
	if len(content) == 0 {
		return withMenus
	}
	if mainText := intersectSpans(content, l.mainSpans); l.isMainText(mainText, content) {
		return l.addPrecedingHeading(mainText, content)
	}
	if len(l.articleSpans) == 1 {
		if article := intersectSpans(content, l.articleSpans); getShare(article, content) >= minArticleShare {
			return l.addPrecedingHeading(article, content)
		}
	}
	return content
}

// limitToMainStart ends each of spans where the main text starts, if that is inside it: its end tag is missing.
func (l *textLayout) limitToMainStart(spans []textSpan) []textSpan {
	for i, span := range spans {
		if len(l.mainSpans) > 0 && span.start <= l.mainSpans[0].start && l.mainSpans[0].end <= span.end {
			spans[i].end = l.mainSpans[0].start
		}
	}
	return spans
}

func (l *textLayout) isMainText(candidate, content []textSpan) bool {
	_, hasHeading := l.findFirstHeading(candidate)
	return len(candidate) > 0 && (hasHeading || getShare(candidate, content) >= minMainShare)
}

// addPrecedingHeading adds the last heading of content before mainText, unless that starts with its own.
func (l *textLayout) addPrecedingHeading(mainText, content []textSpan) []textSpan {
	if heading, ok := l.findFirstHeading(mainText); ok && heading.start == mainText[0].start {
		return mainText
	}
	for _, heading := range slices.Backward(l.headingSpans) {
		if heading.end <= mainText[0].start {
			return append(intersectSpans(content, []textSpan{heading}), mainText...)
		}
	}
	return mainText
}

// findFirstHeading returns the first heading that starts within spans.
func (l *textLayout) findFirstHeading(spans []textSpan) (textSpan, bool) {
	for _, heading := range l.headingSpans {
		if slices.ContainsFunc(spans, func(span textSpan) bool { return span.containsOffset(heading.start) }) {
			return heading, true
		}
	}
	return textSpan{}, false
}
