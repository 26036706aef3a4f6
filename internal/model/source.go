// Package model holds the domain types that the crawler, the store, the resolver and the index share.
// It has no SQL and does no I/O.
package model

import "harvest/metadata"

// A Role says how the resolver treats a source.
type Role int

// The roles. Their numbers are stored.
const (
	RoleDocument Role = iota // a page, file or OAI-PMH record
	RoleRedirect             // a URL that redirects to another
	RoleSet                  // an OAI-PMH set: a collection that is not a document
	RoleListing              // a page that is not indexed, kept without text for its title and parents in case it is a collection
)

// Validators let the crawler detect that a page is unchanged without extracting it again.
type Validators struct {
	ETag, LastModified string
	// ExtractionVersion identifies the extractor version and the rules that the page was extracted with.
	ExtractionVersion int64
	BodyHash          int64
}

// A Source is one page, file, OAI-PMH record, redirect or set, as last harvested successfully.
// A URL has at most one source of its own, and any number of records.
type Source struct {
	Role Role
	// Document is the extracted content. Its URL, Seed and FetchedAt identify the source.
	Document *metadata.Document
	// RedirectURL is the target of a source with RoleRedirect.
	RedirectURL string
	// RecordKey identifies an OAI-PMH record among all repositories. It is empty for other sources.
	RecordKey string
	// RawRecord is the OAI-PMH record that Document was mapped from. It is zero for other sources.
	RawRecord  RawRecord
	Validators Validators
}

// A RawRecord is an OAI-PMH record as the repository sent it, stored so that a changed crosswalk needs no new harvest.
type RawRecord struct {
	// MetadataPrefix names the format that was requested, such as "oai_dc".
	MetadataPrefix string
	// XML is the whole record element, with its header, in UTF-8.
	XML []byte
	// CrosswalkVersion is the version of the mapping that produced the stored document.
	CrosswalkVersion int64
}

// NewRedirectSource returns the source of a URL that redirects to targetURL.
// It replaces the page stored for url, and relations to url resolve through it.
func NewRedirectSource(url, targetURL string) *Source {
	return &Source{Role: RoleRedirect, Document: &metadata.Document{URL: url}, RedirectURL: targetURL}
}
