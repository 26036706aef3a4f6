package model

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/metadata"
)

// A SourceSummary is the part of a source that the resolver needs to relate it to other sources.
type SourceSummary struct {
	Kind  metadata.Kind
	Title string
	// Fingerprint is equal for sources with the same title, text, statements and frames. It is 0 without text.
	// Stored takedowns and edges contain it, so its algorithm must not change.
	Fingerprint int64
	MinHash     MinHash
	RedirectURL string
	// CanonicalURL is empty if the source names its own URL as canonical.
	CanonicalURL string
	// LeadHash is a hash of the start of the content, for [IsCopy]. It is 0 without text.
	LeadHash    uint32
	Relations   []metadata.Relation
	ParentHints []metadata.ParentHint
	Frames      []string
	// Identifiers are the normalized DOIs and handles.
	Identifiers       []string
	InheritableHashes InheritableHashes
	Profile           ProfileMembership
	// DetectedLanguage is set only if IsLanguageUndeclared is true.
	DetectedLanguage     string
	IsLanguageUndeclared bool
}

// InheritableElementCount is the length of [ListInheritableElements].
const InheritableElementCount = 6

// InheritableHashes holds a hash of the values of each element of [ListInheritableElements], or 0 if it has none.
type InheritableHashes [InheritableElementCount]uint32

// ListInheritableElements returns the elements that a member inherits from its collections.
// Append only: an element's index determines its tag in stored summaries.
func ListInheritableElements() [InheritableElementCount]metadata.Element {
	return [...]metadata.Element{
		metadata.Description, metadata.Subject, metadata.Creator,
		metadata.Publisher, metadata.Language, metadata.Rights,
	}
}

// GetInheritableIndex returns the index of element in [ListInheritableElements], or -1.
func GetInheritableIndex(element metadata.Element) int {
	elements := ListInheritableElements()
	return slices.Index(elements[:], element)
}

// NewSourceSummary summarizes document. textHash is the xxHash of document.Text.
func NewSourceSummary(document *metadata.Document, textHash uint64) SourceSummary {
	summary := SourceSummary{
		Kind:              document.Kind,
		Title:             document.Title,
		Fingerprint:       computeFingerprint(document, textHash),
		MinHash:           computeMinHash(document.Text),
		LeadHash:          computeLeadHash(document.Title, document.Text),
		Relations:         document.Relations,
		ParentHints:       document.ParentHints,
		Frames:            document.Frames,
		Identifiers:       listPersistentIdentifiers(document.Statements),
		InheritableHashes: hashInheritableElements(document.Statements),
		Profile:           newProfileMembership(document),
	}
	if document.IsLanguageUndeclared && document.Kind == metadata.KindPage {
		summary.IsLanguageUndeclared = true
		summary.DetectedLanguage = document.Language
	}
	if document.Canonical != document.URL {
		summary.CanonicalURL = document.Canonical
	}
	return summary
}

func computeFingerprint(document *metadata.Document, textHash uint64) int64 {
	if strings.TrimSpace(document.Text) == "" {
		return 0
	}
	hash := MixHash(textHash, document.Title)
	for i := range document.Statements {
		// A statement of the page's own URL, such as og:url, differs between duplicates.
		if statement := &document.Statements[i]; statement.Value != document.URL {
			hash = mixStatement(hash, statement)
		}
	}
	for _, frameURL := range document.Frames {
		hash = MixHash(hash, frameURL)
	}
	return int64(hash | 1)
}

func hashInheritableElements(statements []metadata.Statement) InheritableHashes {
	var hashes InheritableHashes
	for i := range statements {
		if index := GetInheritableIndex(statements[i].Element); index >= 0 {
			hashes[index] = uint32(mixStatement(uint64(hashes[index]), &statements[i])) | 1
		}
	}
	return hashes
}

func listPersistentIdentifiers(statements []metadata.Statement) []string {
	var identifiers []string
	for i := range statements {
		value := statements[i].Normalized
		isPersistent := strings.HasPrefix(value, "doi:") || strings.HasPrefix(value, "hdl:")
		if isPersistent && statements[i].Element == metadata.Identifier {
			identifiers = append(identifiers, value)
		}
	}
	return identifiers
}

func mixStatement(hash uint64, statement *metadata.Statement) uint64 {
	return MixHash(MixHash(hash, string(statement.Term)), statement.Value)
}

// MixHash returns the running hash after value is added to it.
func MixHash(hash uint64, value string) uint64 { return mixInteger(hash, xxhash.Sum64String(value)) }

func mixInteger(hash, value uint64) uint64 {
	return bits.RotateLeft64(hash, 5)*fibonacciMultiplier ^ value
}
