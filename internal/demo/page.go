package demo

import (
	"strings"

	"harvest/metadata"
)

// The values of page.Markup that the Go code depends on. sample/page.html implements all values.
const (
	markupFrames = "frames"
	markupJSONLD = "jsonld"
)

// A page is one page of a sample site, and the data of the templates in sample/page.html.
type page struct {
	Path string
	// Markup selects the syntax in which the page embeds its metadata.
	Markup                                               string
	Title, Creator, Date, Type, Subjects, Language, Text string
	// Collection is the page of the parent directory, or nil if that is the home page.
	Collection *page
	Children   []*page
}

// setParent adds p to the directory page parent, which is nil for the home page.
func (p *page) setParent(parent *page) {
	if parent == nil {
		return
	}
	parent.Children = append(parent.Children, p)
	if parent.Path != "/" {
		p.Collection = parent
	}
	if p.Markup == "" && parent.Markup != markupFrames {
		p.Markup = parent.Markup
	}
}

// ListStatements returns the page's Dublin Core statements.
func (p *page) ListStatements() []metadata.Statement {
	var statements []metadata.Statement
	addStatement := func(element metadata.Element, value string) {
		if value != "" {
			statements = append(statements, metadata.Statement{Element: element, Value: value})
		}
	}
	addStatement(metadata.Title, p.Title)
	addStatement(metadata.Creator, p.Creator)
	addStatement(metadata.Date, p.Date)
	addStatement(metadata.Type, p.Type)
	for subject := range strings.SplitSeq(p.Subjects, "; ") {
		addStatement(metadata.Subject, subject)
	}
	addStatement(metadata.Language, p.Language)
	if len(p.Children) > 0 || p.Markup == markupJSONLD {
		addStatement(metadata.Description, p.Text)
	}
	if p.Type == "Collection" && p.Collection == nil {
		addStatement(metadata.Rights, "Free to use for any purpose")
	}
	return statements
}

// BuildJSONLD returns the page's statements as a JSON-LD node object, whose values have several JSON types.
func (p *page) BuildJSONLD() map[string]any {
	node := map[string]any{"@context": map[string]string{"dcterms": "http://purl.org/dc/terms/"}}
	for _, statement := range p.ListStatements() {
		key := "dcterms:" + string(statement.Element)
		values, _ := node[key].([]string)
		node[key] = append(values, statement.Value)
	}
	return node
}
