package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harvest/index"
	"harvest/internal/i18n"
)

// maxPrintedCreators bounds the creators that are printed for one hit.
const maxPrintedCreators = 3

func printSearchResult(output *printer, request index.Request, result *index.Result, includeFacets bool) error {
	if result.TotalHits == 0 {
		printNoHits(output, request, result)
		return output.flush()
	}
	pageCount := (result.TotalGroups + request.PageSize - 1) / request.PageSize
	output.printLine(
		"%s in %s, page %d of %d",
		i18n.FormatCount(
			result.TotalHits,
			"hit",
		),
		i18n.FormatCount(result.TotalGroups, "group"),
		request.Page,
		pageCount,
	)
	for _, group := range result.Groups {
		output.printLine("")
		printGroup(output, group)
	}
	if includeFacets {
		printFacets(output, result)
	}
	return output.flush()
}

func printNoHits(output *printer, request index.Request, result *index.Result) {
	output.printLine("No page has all of: %s", request.Query)
	if result.Suggestion != "" {
		output.printLine("Did you mean: %s", output.applyStyle(styleBold, result.Suggestion))
	}
	if result.AnyHits > 0 {
		output.printLine("With -any there are %s that have some of the words.", i18n.FormatCount(result.AnyHits, "hit"))
	}
}

func printGroup(output *printer, group index.Group) {
	collection := group.Collection
	indent := ""
	if collection != nil {
		hitCount := output.applyStyle(styleFaint, i18n.FormatCount(group.TotalHits, "hit"))
		output.printLine("%s  %s", output.applyStyle(styleCyan, collection.Title), hitCount)
		indent = "  "
	}
	for _, hit := range group.Hits {
		printHit(output, indent, hit)
	}
	if omittedCount := group.TotalHits - len(group.Hits); omittedCount > 0 && collection != nil {
		hint := fmt.Sprintf("and %d more; add collection:%s -flat for all within it", omittedCount, collection.ID)
		output.printLine("  %s", output.applyStyle(styleFaint, hint))
	}
}

func printHit(output *printer, indent string, hit index.Hit) {
	output.printLine("%s%s", indent, highlightMarks(output, styleBold, hit.Title, hit.TitleMarks))
	output.printLine("%s  %s", indent, output.applyStyle(styleGreen, hit.URL))
	details := []string{strings.Join(hit.Creators[:min(maxPrintedCreators, len(hit.Creators))], "; "), hit.Date}
	if hit.Frameset != "" {
		details = append(details, "a frame of "+hit.Frameset)
	}
	details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
	if len(details) > 0 {
		output.printLine("%s  %s", indent, output.applyStyle(styleFaint, strings.Join(details, " · ")))
	}
	if hit.Snippet != "" {
		output.printLine("%s  %s", indent, highlightMarks(output, stylePlain, hit.Snippet, hit.SnippetMarks))
	}
	for _, part := range hit.Explanation {
		output.printLine("%s  %8.3f  %s", indent, part.Score, part.What)
	}
	if len(hit.Explanation) > 0 {
		output.printLine("%s  %8.3f  in all", indent, hit.Score)
	}
}

func highlightMarks(output *printer, baseStyle textStyle, text string, marks []index.Span) (highlighted styledText) {
	for _, segment := range index.SplitAtMarks(text, marks) {
		style := baseStyle
		if segment.Marked {
			style = styleYellow
		}
		highlighted += output.applyStyle(style, segment.Text)
	}
	return highlighted
}

func printFacets(output *printer, result *index.Result) {
	for _, facet := range index.ListFacets() {
		var lines []styledText
		for _, value := range result.Facets[facet] {
			line := fmt.Sprintf("%6d  %s", value.Count, cmp.Or(value.Label, value.Value))
			lines = append(lines, output.applyStyle(stylePlain, line))
		}
		output.printSection(styleBold, string(facet), lines)
	}
}
