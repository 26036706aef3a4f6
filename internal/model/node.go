package model

import (
	"slices"

	"harvest/metadata"
)

// A Node is the resolver's state for one URL: its inputs when it was last resolved, and what was derived from them.
type Node struct {
	// ID is the permanent document ID. It is 0 for a node that is not stored.
	ID     int64
	URL    string
	Inputs NodeInputs

	// SameAs is the final target of a redirect, a duplicate or a merged record. It is empty for other nodes.
	SameAs string
	Parent Parent
	// OtherParents are the further collections that list the node.
	OtherParents []Parent
	// IsMember is false if the node does not count as a member of Parent, as for the root of a cycle.
	IsMember bool
	// FramesetURL is the frameset that directly contains the node.
	FramesetURL string
	Composition DocumentComposition

	// ChangeNumber is the number of the last change, or 0 if the node was never a document.
	ChangeNumber int64
	// AddedChangeNumber is the number of the change that last added the document to the index.
	AddedChangeNumber int64
	// ChangedAt is the time of the last change, in Unix seconds.
	ChangedAt int64
}

// A Parent identifies the collection that directly contains a node. The zero Parent is none.
type Parent struct {
	// Key is the collection's URL, or a key derived from Label.
	Key string
	// Label is the name that the node gives the collection, if any.
	Label string
	// IsInferred is true if the parent comes from a [metadata.ParentHint].
	IsInferred bool
	// ParentKey is the collection above one that has no URL, as the node's trail shows it.
	ParentKey string
}

// NodeInputs are the sources of one URL and the options of their seed.
type NodeInputs struct {
	Site string
	// Sources has the URL's own source first, if there is one, and then its records.
	Sources                     []NodeSource
	SeedCollection, SeedSubject string
}

// A NodeSource is a source as the resolver reads it, without its statements and text.
type NodeSource struct {
	Revision SourceRevision
	IsRecord bool
	// RepositorySite is the site of the OAI-PMH endpoint of a record.
	RepositorySite string
	Role           Role
	Summary        SourceSummary
}

// Equal reports whether i and other have the same source revisions and seed options.
func (i *NodeInputs) Equal(other *NodeInputs) bool {
	haveSameRevision := func(left, right NodeSource) bool {
		// An unchanged page of an older format gains these fields when it is extracted again.
		return left.Revision == right.Revision && left.RepositorySite == right.RepositorySite &&
			left.Summary.LeadHash == right.Summary.LeadHash &&
			left.Summary.Profile == right.Summary.Profile &&
			left.Summary.IsLanguageUndeclared == right.Summary.IsLanguageUndeclared
	}
	return i.SeedCollection == other.SeedCollection && i.SeedSubject == other.SeedSubject &&
		slices.EqualFunc(i.Sources, other.Sources, haveSameRevision)
}

// FindParent returns the parent with the given key, or the zero Parent.
func (n *Node) FindParent(key string) Parent {
	if index := slices.IndexFunc(n.OtherParents, func(parent Parent) bool { return parent.Key == key }); index >= 0 {
		return n.OtherParents[index]
	}
	if n.Parent.Key == key {
		return n.Parent
	}
	return Parent{}
}

// IsIndexed reports whether n is a document.
func (n *Node) IsIndexed() bool { return len(n.Composition.Sources) > 0 }

// GetPage returns the page or file that was fetched from n.URL, or nil.
func (n *Node) GetPage() *NodeSource { return n.getOwnSource(RoleDocument) }

// IsFile reports whether a file, rather than an HTML page, was fetched from n.URL.
func (n *Node) IsFile() bool {
	page := n.GetPage()
	return page != nil && page.Summary.Kind == metadata.KindFile
}

// GetRedirectURL returns the URL that n.URL redirects to, or "".
func (n *Node) GetRedirectURL() string {
	if redirect := n.getOwnSource(RoleRedirect); redirect != nil {
		return redirect.Summary.RedirectURL
	}
	return ""
}

func (n *Node) getOwnSource(role Role) *NodeSource {
	sources := n.Inputs.Sources
	if len(sources) > 0 && !sources[0].IsRecord && sources[0].Role == role {
		return &sources[0]
	}
	return nil
}

// ListRecords returns the OAI-PMH records that describe n.URL.
func (n *Node) ListRecords() []NodeSource {
	sources := n.Inputs.Sources
	if len(sources) > 0 && !sources[0].IsRecord {
		return sources[1:]
	}
	return sources
}

// ListContentSources returns the sources without a redirect, and without a listing that a record describes.
func (n *Node) ListContentSources() []NodeSource {
	sources := n.Inputs.Sources
	if n.getOwnSource(RoleRedirect) != nil || n.getOwnSource(RoleListing) != nil && len(sources) > 1 {
		return sources[1:]
	}
	return sources
}

// GetPrimarySource returns the source that makes n a document, a listing or a set, or nil if n is none of them.
func (n *Node) GetPrimarySource() *NodeSource {
	sources := n.ListContentSources()
	if n.SameAs != "" || len(sources) == 0 {
		return nil
	}
	return &sources[0]
}
