package model

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"harvest/metadata"
)

// GetCollectionID returns the public ID of the collection with the given key. The key of a page is its URL.
func GetCollectionID(key string) string {
	hash := sha256.Sum256([]byte(key))
	return hex.EncodeToString(hash[:8])
}

// NormalizeCollectionName returns name with its white space collapsed and its case folded, in Unicode NFC.
// Collection IDs are derived from the result, so it must not change.
func NormalizeCollectionName(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// A CollectionQuery selects a page of collections, ordered by title.
type CollectionQuery struct {
	// Parent is the ID of the collection whose children are selected, or empty for the root collections.
	Parent string
	// Containing, if set, overrides Parent: it selects the collections of any depth with this substring in their title.
	Containing    string
	Offset, Limit int
}

// A CollectionWithPath is a collection and its position in the hierarchy.
type CollectionWithPath struct {
	metadata.Collection
	// Path holds the IDs from the root collection down to this one.
	Path []string
}

// An InboundRelation is a relation to a URL from the document that URL and Title identify.
type InboundRelation struct {
	Kind       metadata.Term
	URL, Title string
}
