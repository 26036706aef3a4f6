package model

import "harvest/metadata"

// An Edge is a reference from a [Node] to a URL or to a key that several nodes may share.
type Edge struct {
	SourceNodeID int64
	Kind         EdgeKind
	Target       string
}

// An EdgeSource is the origin of an edge, as seen from its target.
type EdgeSource struct {
	Kind EdgeKind
	URL  string
}

// An EdgeKind is the term of a relation, or one of the constants that begin with a symbol. The values are stored.
type EdgeKind string

// The kinds of edge that the resolver acts on.
const (
	EdgeIsPartOf  = EdgeKind(metadata.IsPartOf)
	EdgeHasPart   = EdgeKind(metadata.HasPart)
	EdgeHasFormat = EdgeKind(metadata.HasFormat)

	// EdgeParentHint sorts before the terms, like the kinds with a colon, but does not affect its target.
	EdgeParentHint EdgeKind = "^hint"

	EdgeFrame            EdgeKind = ":frame"
	EdgeRedirect         EdgeKind = ":redirect"
	EdgeCanonical        EdgeKind = ":canonical"
	EdgeContent          EdgeKind = ":content" // the target is a hash of a fingerprint and a site
	EdgeVariant          EdgeKind = ":variant" // the target is a hash of a canonical URL, a title and a lead
	EdgePageIdentifier   EdgeKind = ":page"    // the target is a DOI or handle of a page or file
	EdgeRecordIdentifier EdgeKind = ":record"  // the target is a DOI or handle of a record
)

// AffectsTarget reports whether an edge of kind k can change how its target is resolved.
// EdgeIsPartOf cannot, so resolving a large collection does not read its members.
func (k EdgeKind) AffectsTarget() bool { return k[0] == ':' || k == EdgeHasPart || k == EdgeHasFormat }
