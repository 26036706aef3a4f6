package extract

import (
	"strings"

	"harvest/internal/language"
	"harvest/metadata"
)

// setLanguage sets the language of document from its statements, else from the markup, else from the text.
func setLanguage(document *metadata.Document, hints pageHints) {
	document.Language = findDeclaredLanguage(document, hints)
	document.IsLanguageUndeclared = document.Language == ""
	switch {
	case !document.IsLanguageUndeclared:
	case document.Text != "":
		document.Language = language.Detect(document.Text)
	default:
		values := append(document.Values(metadata.Description), document.Title)
		document.Language = language.Detect(strings.Join(values, " "))
	}
}

// findDeclaredLanguage returns the ISO 639 code from the statements, else from the markup, or "".
func findDeclaredLanguage(document *metadata.Document, hints pageHints) string {
	markupLanguage := metadata.ReadLanguageCode(hints.language)
	for _, statement := range document.GetPreferredStatements(metadata.Language) {
		// The template of a repository has one language and its works have many, so cataloguing overrides the markup.
		overridesMarkup := statement.DC || statement.Source == metadata.FromCitation
		if statement.Normalized != "" && (overridesMarkup || markupLanguage == "") {
			return statement.Normalized
		}
	}
	return markupLanguage
}
