package model

import (
	"time"

	"harvest/metadata"
)

// A Change is an entry of the change log: the current state of a document that was added, updated or removed.
type Change struct {
	// Number increases with each change in the store. Changes commit in the order of their numbers.
	Number int64
	// ID is the document's permanent ID.
	ID        int64
	URL       string
	ChangedAt time.Time
	// Document is nil if the document was removed.
	Document *metadata.Document
	// CollectionPaths has the IDs of each collection of the document and of those above it, nearest first.
	// For a removed document they are those that it last had.
	CollectionPaths [][]string
}

// A ChangeQuery selects a page of the change log, for the OAI-PMH provider.
type ChangeQuery struct {
	// After is the exclusive lower bound of [Change.Number].
	After int64
	// Until is the inclusive upper bound of [Change.ChangedAt], with a resolution of one second.
	Until time.Time
	// Collection, if set, is the ID of the collection whose descendants are selected.
	Collection string
	// WithRemoved adds the removed documents that were last in Collection.
	WithRemoved bool
	Limit       int
}

// A RunSummary counts the effect of a run on the index.
type RunSummary struct {
	// Documents is the size of the index, over all sites.
	Documents int `json:"documents"`
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Removed   int `json:"removed"`
	HeldBack  int `json:"held_back"`
}
