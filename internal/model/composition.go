package model

import (
	"slices"

	"harvest/metadata"
)

// A DocumentComposition says how to compose a document from stored sources. It refers to them and copies no text,
// so a page that is taken down leaves none in its members. A document gets a new change number exactly when its
// composition changes.
type DocumentComposition struct {
	// Sources are the document's own sources, the primary one first. It is empty for a node that is not indexed.
	Sources []SourceRevision
	// AncestorKeys are the keys of the document's collections, nearest first.
	AncestorKeys     []string
	IsParentInferred bool
	// OtherPaths has the same for each further collection. For a removed document it has all that it last had.
	OtherPaths   [][]string
	IsCollection bool
	// OutermostFramesetURL is empty for a document that no frameset shows.
	OutermostFramesetURL string
	Inheritances         []Inheritance
	// SeedCollection and SeedSubject are the seed's options, if they apply to the document.
	SeedCollection, SeedSubject string
	Enrichment                  Enrichment
}

// A SourceRevision identifies one state of one source.
type SourceRevision struct {
	SourceID int64
	// Number is incremented when the source's digest changes.
	Number int64
}

// An Inheritance names the values that a document takes from the source of another document.
type Inheritance struct {
	FromURL  string
	SourceID int64
	// Element is the inherited element. It is empty if IsWholeDescription is true.
	Element metadata.Element
	// IsWholeDescription is true for a file, which inherits all descriptive statements of its landing page.
	IsWholeDescription bool
	// Version changes when the inherited values change.
	Version int64
}

// ListPaths returns AncestorKeys, unless it is empty, followed by OtherPaths.
func (c *DocumentComposition) ListPaths() [][]string {
	if len(c.AncestorKeys) == 0 {
		return c.OtherPaths
	}
	return append([][]string{c.AncestorKeys}, c.OtherPaths...)
}

// Equal reports whether c and other compose the same document.
func (c *DocumentComposition) Equal(other *DocumentComposition) bool {
	return slices.Equal(c.Sources, other.Sources) &&
		slices.Equal(c.AncestorKeys, other.AncestorKeys) &&
		c.IsParentInferred == other.IsParentInferred &&
		slices.EqualFunc(c.OtherPaths, other.OtherPaths, slices.Equal) &&
		c.IsCollection == other.IsCollection &&
		c.Enrichment.Equal(&other.Enrichment) &&
		c.OutermostFramesetURL == other.OutermostFramesetURL &&
		slices.Equal(c.Inheritances, other.Inheritances) &&
		c.SeedCollection == other.SeedCollection &&
		c.SeedSubject == other.SeedSubject
}
