package coverage

import (
	"iter"
	"slices"
	"strings"

	"harvest/metadata"
)

// ListNames describes the names that [Analysis.ListInstances] accepts, for help and error messages.
const ListNames = "boilerplate, unreadable-date, unknown-type, uncoded-language, dead-relation, one-way-relation, " +
	"or with- or without- followed by an element or dc, as in without-subject"

// ListInstances returns the documents in the count with the given name, and a description of them.
// It returns false for an unknown name. A non-empty kind filters the with- and without- lists.
func (a *Analysis) ListInstances(name string, kind metadata.Kind) (iter.Seq[Instance], string, bool) {
	for _, entry := range issueDescriptions {
		if string(entry.issueType) == name {
			return slices.Values(a.instancesByIssue[entry.issueType]), entry.description, true
		}
	}
	prefix, elementName, _ := strings.Cut(name, "-")
	if prefix != "with" && prefix != "without" {
		return nil, "", false
	}
	if elementName == "dc" {
		return a.iterateByElement(anyElementIndex, prefix == "with", kind), "Documents " + prefix + " Dublin Core", true
	}
	elementIndex, ok := elementIndexes[metadata.Element(elementName)]
	if !ok {
		return nil, "", false
	}
	description := "Documents " + prefix + " a Dublin Core " + elementName
	return a.iterateByElement(elementIndex, prefix == "with", kind), description, true
}

// iterateByElement yields the documents of kind (or all, if it is empty) that have the element or, unless isPresent,
// that lack it.
func (a *Analysis) iterateByElement(elementIndex int, isPresent bool, kind metadata.Kind) iter.Seq[Instance] {
	return func(yield func(Instance) bool) {
		for _, document := range a.documents {
			if document.elements.contains(elementIndex) != isPresent || kind != "" && document.kind != kind {
				continue
			}
			if !yield(Instance{URL: document.url}) {
				return
			}
		}
	}
}
