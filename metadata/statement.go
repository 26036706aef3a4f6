package metadata

import "harvest/internal/textutil"

// A Source is the syntax or vocabulary that a statement was extracted from.
type Source string

// The sources of statements.
const (
	FromMeta      Source = "meta"
	FromLink      Source = "link"
	FromRDFa      Source = "rdfa"
	FromMicrodata Source = "microdata"
	FromJSONLD    Source = "jsonld"
	FromRDF       Source = "rdf"
	FromXMP       Source = "xmp"
	FromOAI       Source = "oai"
	FromCitation  Source = "citation"
	FromOpenGraph Source = "opengraph"
	FromEPrints   Source = "eprints"
	FromPRISM     Source = "prism"
	// FromHTML marks the plain description, keywords and author tags.
	FromHTML Source = "html"
	// FromMicroformat marks h-entry, hAtom and rel=tag.
	FromMicroformat Source = "microformat"
	// FromPlatform marks a value that a known platform displays in its own markup.
	FromPlatform Source = "platform"
	// FromFile marks the properties of a PDF or office file.
	FromFile Source = "file"
	// FromOperator marks a value from the seeds file.
	FromOperator Source = "operator"
)

// IsBibliographic reports whether s is a vocabulary of meta tags for cataloguing, other than Dublin Core.
// Such tags are more reliable than those for social media.
func (s Source) IsBibliographic() bool {
	return s == FromCitation || s == FromEPrints || s == FromPRISM
}

// A Statement is one value of one DCMI term.
type Statement struct {
	Term Term `json:"term"`
	// Element is the element that Term is or refines. It is empty for the few terms that refine none.
	Element Element `json:"element,omitempty"`
	// Value is the original value, with white space normalized.
	Value string `json:"value"`
	// Normalized is the standard form of a date, language or identifier, or "" if Value is not recognized.
	Normalized string `json:"normalized,omitempty"`
	Scheme     string `json:"scheme,omitempty"`
	Lang       string `json:"lang,omitempty"`
	Source     Source `json:"source"`
	// Name is the property name as the document spells it, such as "DC.Date.Issued".
	Name string `json:"name,omitempty"`
	// DC is true only if the document itself used the Dublin Core vocabulary.
	DC bool `json:"dc"`
	// InheritedFrom is the URL of the collection or landing page that the value is inherited from.
	InheritedFrom string `json:"inherited_from,omitempty"`
}

// NewStatement returns a statement with its Element and Normalized fields set.
// It reports false if value is empty or only white space.
func NewStatement(term Term, value string, source Source, isDublinCore bool) (Statement, bool) {
	value = textutil.NormalizeWhitespace(value)
	statement := Statement{Term: term, Element: term.GetElement(), Value: value, Source: source, DC: isDublinCore}
	switch statement.Element {
	case Date:
		statement.Normalized = ReadDate(value)
	case Language:
		statement.Normalized = ReadLanguageCode(value)
	case Identifier:
		statement.Normalized = ReadIdentifier(value)
	}
	return statement, value != ""
}
