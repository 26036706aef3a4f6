package extract

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
)

// addJSONLDTrail adds the trail in node, if that is a schema.org BreadcrumbList or has one as its breadcrumb.
func (p *htmlParser) addJSONLDTrail(node jsonValue) {
	if breadcrumb, ok := node.findMember("breadcrumb"); ok {
		node = breadcrumb
	}
	list, ok := node.findMember("itemListElement")
	if !ok || !strings.Contains(node.getMemberText("@type"), "BreadcrumbList") || len(list.children) > maxCrumbCount {
		return
	}
	getPosition := func(listItem jsonValue) int {
		position, _ := strconv.Atoi(listItem.getMemberText("position")) // without positions the order is kept
		return position
	}
	comparePositions := func(left, right jsonValue) int { return cmp.Compare(getPosition(left), getPosition(right)) }
	var crumbs []crumb
	for _, listItem := range slices.SortedStableFunc(slices.Values(list.listValues()), comparePositions) {
		target, _ := listItem.findMember("item")
		reference := cmp.Or(target.text, target.getMemberText("url", "@id"), listItem.getMemberText("url"))
		label := html.UnescapeString(cmp.Or(listItem.getMemberText("name"), target.getMemberText("name")))
		crumbs = append(crumbs, crumb{reference: reference, label: label, hasLink: reference != ""})
	}
	p.navigation.addTrail(trail{crumbs: crumbs, isMarked: true})
}
