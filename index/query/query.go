// Package query parses the query language into a tree. It does no I/O. No input is a syntax error:
// text that is not an operator or a known field is searched as words.
package query

import (
	"iter"

	"harvest/index/analysis"
	"harvest/metadata"
)

// The limits of a query.
const (
	MaxLength  = 8000 // bytes
	MaxNesting = 32   // levels of parentheses
)

// A Node is one part of a parsed query. The unexported method closes the set.
type Node interface{ node() }

type (
	// A Word matches the normalized term Text and its stem variants. An empty Field means any field.
	Word struct {
		Field metadata.Element
		Text  string
	}
	// A Prefix matches the terms that start with Text.
	Prefix struct {
		Field metadata.Element
		Text  string
	}
	// A Phrase matches exactly these normalized terms, adjacent and in order.
	Phrase struct {
		Field metadata.Element
		Words []string
	}
	// An Identifier matches a DOI, handle, ISBN or ISSN in its normalized form.
	Identifier struct{ ID string }
	// A DocumentURL matches the document at URL.
	DocumentURL struct{ URL string }
	// A Site matches a host, with its port.
	Site struct{ Name string }
	// A Collection matches the members of the collections whose ID, URL or title is Name.
	Collection struct{ Name string }
	// A Language matches the documents in the language with this code.
	Language struct{ Code string }
	// A DateRange matches the documents whose date overlaps it. The bounds are inclusive, in the form 19970716.
	DateRange struct{ From, To int }

	// And matches the documents that all its operands match.
	And []Node
	// Or matches the documents that any of its operands matches.
	Or []Node
	// Not excludes the documents that Operand matches.
	Not struct{ Operand Node }
)

func (Word) node()        {}
func (Prefix) node()      {}
func (Phrase) node()      {}
func (Identifier) node()  {}
func (DocumentURL) node() {}
func (Site) node()        {}
func (Collection) node()  {}
func (Language) node()    {}
func (DateRange) node()   {}
func (And) node()         {}
func (Or) node()          {}
func (Not) node()         {}

// IteratePositiveLeaves yields, in query order, the leaves of tree that are not under a [Not].
func IteratePositiveLeaves(tree Node) iter.Seq[Node] {
	return func(yield func(Node) bool) { visitPositiveLeaves(tree, yield) }
}

func visitPositiveLeaves(node Node, yield func(Node) bool) bool {
	var operands []Node
	switch node := node.(type) {
	case nil, Not:
	case And:
		operands = node
	case Or:
		operands = node
	default:
		return yield(node)
	}
	for _, operand := range operands {
		if !visitPositiveLeaves(operand, yield) {
			return false
		}
	}
	return true
}

// HasKeyword reports whether tree has a positive [Word] that is not a stop word.
// In a query without one, stop words are ranked and highlighted like any other word.
func HasKeyword(tree Node) bool {
	for leaf := range IteratePositiveLeaves(tree) {
		if word, ok := leaf.(Word); ok && !analysis.IsStopWord(word.Text) {
			return true
		}
	}
	return false
}
