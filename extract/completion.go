package extract

import "harvest/metadata"

// pageHints holds the facts about a page that are not statements but help to derive its fields.
type pageHints struct {
	// baseURL is the base for the relative URLs of relations.
	baseURL string
	// title is the text of the title element.
	title        string
	firstHeading string
	// siteName is the value of og:site_name.
	siteName string
	// language is the lang attribute of the html element, or else the Content-Language meta tag.
	language string
}

// CompleteDocument derives the title, language, relations and warnings of document from its statements and text.
func CompleteDocument(document *metadata.Document) {
	completeWithHints(document, pageHints{baseURL: document.URL})
}

func completeWithHints(document *metadata.Document, hints pageHints) {
	document.Title = truncateText(selectTitle(document, hints), maxTitleBytes)
	setLanguage(document, hints)
	addRelations(document, hints.baseURL)
	for _, statement := range document.Statements {
		if statement.DC {
			validateStatement(document, statement)
		}
	}
}

// addRelations adds the distinct relations in the statements of document.
// Those in Dublin Core come first, because the first isPartOf relation decides the parent collection.
func addRelations(document *metadata.Document, baseURL string) {
	seen := map[metadata.Relation]bool{}
	relationBytes := 0
	for _, isDublinCore := range []bool{true, false} {
		for _, statement := range document.Statements {
			if statement.DC != isDublinCore || relationBytes > maxStatementBytes {
				continue
			}
			if relation, ok := metadata.NewRelation(statement, baseURL); ok && !seen[relation] {
				document.Relations = append(document.Relations, relation)
				seen[relation] = true
				relationBytes += len(relation.URL)
			}
		}
	}
}
