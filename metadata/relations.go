package metadata

import (
	"strings"

	"harvest/internal/urlutil"
)

// A Relation links a document to a URL or, without one, to a resource named by a free-text label.
type Relation struct {
	Kind  Term   `json:"kind"`
	URL   string `json:"url,omitempty"`
	Label string `json:"label,omitempty"`
}

// NewRelation converts a statement of the relation element to a Relation, resolving its URL against baseURL.
// It reports false for a statement of any other element and for an empty value.
func NewRelation(statement Statement, baseURL string) (Relation, bool) {
	if statement.Element != RelationElement {
		return Relation{}, false
	}
	kind, target := splitRelationKind(statement)
	if statement.Source == FromLink || isURLReference(target) {
		if targetURL, ok := urlutil.NewBase(baseURL).Resolve(target); ok {
			return Relation{Kind: kind, URL: targetURL}, true
		}
	}
	return Relation{Kind: kind, Label: target}, target != ""
}

// splitRelationKind returns the kind and the target of a relation statement.
// The kind of an unqualified relation may be in its scheme or in the first word of its value.
func splitRelationKind(statement Statement) (kind Term, target string) {
	if statement.Term != Term(RelationElement) {
		return statement.Term, statement.Value
	}
	if kind, ok := lookupRelationTerm(statement.Scheme); ok {
		return kind, statement.Value
	}
	firstWord, remainder, _ := strings.Cut(statement.Value, " ")
	if kind, ok := lookupRelationTerm(strings.TrimRight(firstWord, ":=,;")); ok && remainder != "" {
		return kind, strings.Trim(remainder, `"<> `)
	}
	return statement.Term, statement.Value
}

func lookupRelationTerm(name string) (Term, bool) {
	term, ok := LookupTerm(name)
	return term, ok && term.GetElement() == RelationElement
}

// isURLReference distinguishes a value such as "../index.html" from free text such as "Letters, vol. 2" or "AC/DC".
func isURLReference(value string) bool {
	lowerValue := strings.ToLower(value)
	if strings.HasPrefix(lowerValue, "http://") || strings.HasPrefix(lowerValue, "https://") {
		return true
	}
	if strings.Contains(value, " ") {
		return false
	}
	urlPath, _, _ := strings.Cut(lowerValue, "?")
	for _, prefix := range []string{"/", "./", "../"} {
		if strings.HasPrefix(urlPath, prefix) {
			return true
		}
	}
	for _, suffix := range []string{"/", ".html", ".htm", ".shtml", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".pdf"} {
		if strings.HasSuffix(urlPath, suffix) {
			return true
		}
	}
	return urlPath == "." || urlPath == ".."
}
