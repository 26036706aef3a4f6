package web

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"harvest/index"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A termView is the statements of one DCMI term.
type termView struct {
	Name       string
	Statements []statementView
}

type statementView struct {
	metadata.Statement
	// Link is the value itself if that is a URL, or the search for the documents with the same value. It may be empty.
	Link string
	// Origin describes the provenance.
	Origin string
}

// buildTermViews groups statements by term. The order is that of the Dublin Core elements, each before its
// refinements, and then the terms that refine no element.
func (h *recordHandler) buildTermViews(statements []metadata.Statement) []termView {
	elementOrder := append(metadata.ListElements(), "")
	statements = slices.Clone(statements)
	slices.SortStableFunc(statements, func(left, right metadata.Statement) int {
		return cmp.Or(
			slices.Index(elementOrder, left.Element)-slices.Index(elementOrder, right.Element),
			strings.Compare(getRefinement(left), getRefinement(right)),
		)
	})
	var views []termView
	for i, statement := range statements {
		if i == 0 || statement.Term != statements[i-1].Term {
			views = append(views, termView{Name: capitalizeASCII(splitCamelCase(statement.Term))})
		}
		lastView := &views[len(views)-1]
		lastView.Statements = append(lastView.Statements, statementView{
			Statement: statement,
			Link:      h.buildValueURL(statement),
			Origin:    formatOrigin(h.theme.messages, statement),
		})
	}
	return views
}

// buildValueURL returns the link target for the value of statement, or "" if it has none.
func (h *recordHandler) buildValueURL(statement metadata.Statement) string {
	valueURL, err := urlutil.Parse(statement.Value)
	if err == nil && !strings.Contains(statement.Value, " ") {
		return valueURL
	}
	facet := index.Facet(statement.Element)
	if facet != index.FacetSubject && facet != index.FacetCreator && facet != index.FacetType {
		return ""
	}
	documentCount, _ := h.searcher.CountFacetValue(facet, statement.Value) // an error only omits the link
	if documentCount == 0 {
		return ""
	}
	return h.urls.buildFilterURL(facet, statement.Value).String()
}

// getRefinement returns the term of statement, or "" if the term is an unrefined element.
func getRefinement(statement metadata.Statement) string {
	if string(statement.Term) == string(statement.Element) {
		return ""
	}
	return string(statement.Term)
}

// splitCamelCase converts "isPartOf" to "is part of".
func splitCamelCase(term metadata.Term) string {
	var words strings.Builder
	for _, character := range string(term) {
		if unicode.IsUpper(character) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(character))
	}
	return words.String()
}

func formatOrigin(messages *messageCatalog, statement metadata.Statement) string {
	arguments := messageArguments{Name: statement.Name, Value: string(statement.Source)}
	switch {
	case statement.Source == metadata.FromOperator:
		return messages.formatText(messageOperatorOrigin, arguments)
	case statement.Source == metadata.FromOAI:
		return messages.formatText(messageOAIOrigin, arguments)
	case statement.DC:
		return messages.formatText(messageDublinCoreOrigin, arguments)
	}
	return messages.formatText(messageMappedOrigin, arguments)
}

// buildMetaTags returns the Dublin Core meta tags of document, which reference managers such as Zotero read.
func buildMetaTags(document *metadata.Document) []nameValuePair {
	var tags []nameValuePair
	addTag := func(name, value string) {
		if value != "" {
			tags = append(tags, nameValuePair{Name: name, Value: value})
		}
	}
	addTag("DC.title", document.Title)
	addTag("DC.date", document.Date())
	addTag("DC.language", document.Language)
	if urlutil.IsHTTP(document.URL) {
		addTag("DC.identifier", document.URL)
	}
	if document.Collection != nil && !document.IsInferred {
		addTag("DCTERMS.isPartOf", document.Collection.Title)
	}
	// The tags above stand for these elements.
	skippedElements := []metadata.Element{metadata.Title, metadata.Date, metadata.Language, metadata.RelationElement}
	for _, element := range metadata.ListElements() {
		if slices.Contains(skippedElements, element) {
			continue
		}
		for _, value := range document.Values(element) {
			addTag("DC."+string(element), value)
		}
	}
	return tags
}
