package metadata

import "strings"

// An Element is one of the fifteen of the Dublin Core Metadata Element Set.
type Element string

// The fifteen elements.
const (
	Title       Element = "title"
	Creator     Element = "creator"
	Subject     Element = "subject"
	Description Element = "description"
	Publisher   Element = "publisher"
	Contributor Element = "contributor"
	Date        Element = "date"
	Type        Element = "type"
	Format      Element = "format"
	Identifier  Element = "identifier"
	// SourceElement and RelationElement have a suffix because [Source] and [Relation] are types.
	SourceElement   Element = "source"
	Language        Element = "language"
	RelationElement Element = "relation"
	Coverage        Element = "coverage"
	Rights          Element = "rights"
)

// ListElements returns the fifteen elements in their customary order.
func ListElements() []Element {
	return []Element{
		Title, Creator, Subject, Description, Publisher, Contributor, Date, Type,
		Format, Identifier, SourceElement, Language, RelationElement, Coverage, Rights,
	}
}

// A Term is a DCMI property in its standard spelling, such as "title" or "isPartOf".
type Term string

// The relations that determine the parent collection of a document.
const (
	IsPartOf  Term = "isPartOf"
	HasPart   Term = "hasPart"
	HasFormat Term = "hasFormat"
)

// refinementsByElement lists the terms that refine each element, and under "" those that refine none.
// They follow DCMI Metadata Terms, except isBasedOn and isBasisFor from the relations working group of 1997.
var refinementsByElement = map[Element][]Term{
	Title:       {"alternative"},
	Description: {"abstract", "tableOfContents"},
	Date: {
		"created", "issued", "modified", "available", "valid", "dateAccepted", "dateCopyrighted", "dateSubmitted",
	},
	Format:     {"extent", "medium"},
	Identifier: {"bibliographicCitation"},
	Coverage:   {"spatial", "temporal"},
	Rights:     {"accessRights", "license"},
	RelationElement: {
		IsPartOf, HasPart, "isVersionOf", "hasVersion", "isFormatOf", HasFormat, "references", "isReferencedBy",
		"isBasedOn", "isBasisFor", "requires", "isRequiredBy", "replaces", "isReplacedBy", "conformsTo",
	},
	"": {
		"audience", "educationLevel", "mediator", "provenance", "rightsHolder", "instructionalMethod",
		"accrualMethod", "accrualPeriodicity", "accrualPolicy",
	},
}

var (
	elementsByTerm       = buildElementsByTerm()
	termsByLowerCaseName = buildTermsByLowerCaseName()
)

func buildElementsByTerm() map[Term]Element {
	elements := map[Term]Element{}
	for _, element := range ListElements() {
		elements[Term(element)] = element
	}
	for element, refinements := range refinementsByElement {
		for _, term := range refinements {
			elements[term] = element
		}
	}
	return elements
}

func buildTermsByLowerCaseName() map[string]Term {
	terms := map[string]Term{}
	for term := range elementsByTerm {
		terms[strings.ToLower(string(term))] = term
	}
	return terms
}

// LookupTerm returns the term called name, ignoring letter case.
func LookupTerm(name string) (Term, bool) {
	term, ok := termsByLowerCaseName[strings.ToLower(name)]
	return term, ok
}

// GetElement returns the element that t is or refines, or "".
func (t Term) GetElement() Element { return elementsByTerm[t] }

// IsDCMIType reports whether value is the name, prefixed name or URL of a class in the DCMI Type Vocabulary.
func IsDCMIType(value string) bool {
	name := strings.ToLower(strings.ReplaceAll(value, " ", ""))
	if separatorIndex := strings.LastIndexAny(name, "/:"); separatorIndex >= 0 {
		namespace := name[:separatorIndex]
		if namespace == "dctype" || strings.HasSuffix(namespace, "dcmitype") {
			name = name[separatorIndex+1:]
		}
	}
	switch name {
	case "collection", "dataset", "event", "image", "interactiveresource", "movingimage",
		"physicalobject", "service", "software", "sound", "stillimage", "text":
		return true
	}
	return false
}
