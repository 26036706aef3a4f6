// Package metadata defines the data model of harvest: Dublin Core terms, statements, relations, and the [Document]
// that holds them. It also normalizes dates, languages and identifiers. It does no I/O.
package metadata

import "time"

// A Kind is the type of resource that a document was extracted from.
type Kind string

// The kinds of document. A page that has been merged with its OAI-PMH record is a page.
const (
	KindPage   Kind = "page"   // HTML
	KindFile   Kind = "file"   // PDF, an office file or plain text
	KindRecord Kind = "record" // an OAI-PMH record
)

// A Document holds the text and metadata of one page, file or record.
type Document struct {
	URL       string    `json:"url"`
	Kind      Kind      `json:"kind,omitempty"`
	MediaType string    `json:"media_type,omitempty"`
	FetchedAt time.Time `json:"fetched_at,omitzero"`
	Seed      string    `json:"seed,omitempty"`
	Platform  string    `json:"platform,omitempty"`

	// Title is the display title: the Dublin Core title, unless that is missing or a placeholder.
	Title string `json:"title"`
	// Language is a lower-case ISO 639 code, of two letters if the language has one.
	Language string `json:"language,omitempty"`
	// IsLanguageUndeclared is true if extraction detected Language from the text, or found none. It is not stored.
	IsLanguageUndeclared bool   `json:"-"`
	Text                 string `json:"text"`

	// RobotsTags are the values of the robots meta tags and X-Robots-Tag headers.
	RobotsTags []string `json:"robots_tags,omitempty"`
	Index      bool     `json:"index"`
	Follow     bool     `json:"follow"`
	// MaxSnippet is the maximum length of a snippet in characters; nil means no limit.
	MaxSnippet *int `json:"max_snippet,omitempty"`

	Statements []Statement `json:"statements,omitempty"`
	Relations  []Relation  `json:"relations,omitempty"`
	// ParentHints are ordered by preference.
	ParentHints []ParentHint `json:"parent_hints,omitempty"`
	// Links are the distinct URLs that a crawler may follow. They are not stored.
	Links     []string `json:"links,omitempty"`
	Frames    []string `json:"frames,omitempty"`
	Canonical string   `json:"canonical,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`

	Membership
}

// Membership is the position of a document in the collection hierarchy.
// It is derived from the relations of all harvested documents, so extraction leaves it empty.
type Membership struct {
	// Collection is the parent collection of the document.
	Collection *Collection `json:"collection,omitempty"`
	// Trail is Collection and its ancestors, nearest first.
	Trail []Collection `json:"trail,omitempty"`
	// IsInferred is true if Collection follows from the structure of the site, and no source states it.
	IsInferred bool `json:"collection_inferred,omitempty"`
	// OtherTrails has a trail for each further collection that lists the document.
	OtherTrails [][]Collection `json:"other_trails,omitempty"`
	// CollectionID is the ID of the document as a collection, if it has members.
	CollectionID string `json:"collection_id,omitempty"`
	// Frameset is the URL of the outermost frameset that displays the document.
	Frameset string `json:"frameset,omitempty"`
}

// ListTrails returns Trail, unless it is empty, followed by OtherTrails.
func (m *Membership) ListTrails() [][]Collection {
	if len(m.Trail) == 0 {
		return m.OtherTrails
	}
	return append([][]Collection{m.Trail}, m.OtherTrails...)
}

// A Collection is a page, a free-text name or an OAI-PMH set that documents are part of.
type Collection struct {
	// ID is derived only from the URL or name, so it is the same in every harvest.
	ID    string `json:"id"`
	Title string `json:"title"`
	// URL is empty for a free-text name and for a set.
	URL         string `json:"url,omitempty"`
	Description string `json:"description,omitempty"`
	// IsInferred is true for a collection that follows from the structure of its site.
	IsInferred bool `json:"inferred,omitempty"`
}
