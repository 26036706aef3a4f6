package web

import (
	"net/http"
	"strings"
)

// fieldInputPrefix precedes the query field in the name of a form input, as in "in.title".
const fieldInputPrefix = "in."

// advancedSearchView is the data of advanced.html.
type advancedSearchView struct {
	layoutData
	Fields []formInput
}

type formInput struct {
	Label string
	Name  string
}

// An advancedSearchHandler serves the search form that has an input for each field.
type advancedSearchHandler struct {
	theme *theme
}

func (h *advancedSearchHandler) servePage(w http.ResponseWriter, _ *http.Request) error {
	view := advancedSearchView{
		layoutData: layoutData{Title: h.theme.messages.getText(messageAdvancedTitle), Section: "advanced"},
	}
	for _, field := range listFormFields() {
		view.Fields = append(view.Fields, formInput{Label: capitalizeASCII(field), Name: fieldInputPrefix + field})
	}
	return h.theme.renderPage(w, "advanced.html", view)
}

// listFormFields returns the query fields that have an input in the advanced search form.
func listFormFields() []string {
	return []string{
		"title", "creator", "subject", "description", "publisher", "type", "identifier", "language", "site",
	}
}

// convertFormSubmission rewrites the inputs of the advanced search form and the year range form as the equivalent
// "q" and "year" parameters. It reports whether searchURL has any of those inputs.
func convertFormSubmission(searchURL urlBuilder) (convertedURL urlBuilder, isSubmission bool) {
	convertedURL = searchURL
	consumeInput := func(name string) string {
		if !searchURL.query.Has(name) {
			return ""
		}
		isSubmission = true
		convertedURL = convertedURL.removeParameter(name)
		return strings.TrimSpace(strings.ReplaceAll(searchURL.query.Get(name), `"`, " "))
	}
	clauses := []string{searchURL.query.Get("q")}
	phrase := consumeInput("phrase")
	if phrase != "" {
		clauses = append(clauses, `"`+phrase+`"`)
	}
	alternatives := strings.Fields(consumeInput("either"))
	if len(alternatives) > 0 {
		clauses = append(clauses, "("+strings.Join(alternatives, " OR ")+")")
	}
	excludedWords := consumeInput("without")
	for word := range strings.FieldsSeq(excludedWords) {
		clauses = append(clauses, "-"+word)
	}
	for _, field := range listFormFields() {
		fieldWords := consumeInput(fieldInputPrefix + field)
		for word := range strings.FieldsSeq(fieldWords) {
			clauses = append(clauses, field+":"+word)
		}
	}
	fromYear := consumeInput("from")
	toYear := consumeInput("to")
	if fromYear != "" || toYear != "" {
		convertedURL = convertedURL.setParameter("year", fromYear+".."+toYear)
	}
	return convertedURL.setParameter("q", strings.TrimSpace(strings.Join(clauses, " "))), isSubmission
}
