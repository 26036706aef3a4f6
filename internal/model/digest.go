package model

import "harvest/metadata"

// ComputeDigest returns a hash that is equal for sources that give the same document. textHash is the xxHash of
// source.Document.Text. When a source's digest changes, its document gets a new change number and OAI-PMH datestamp.
//
// Each field is hashed with a number of its own, and an empty field is not hashed at all. A field added later therefore
// changes no digest until it has a value. Digests are stored, so a field's number never changes.
//
// The fetch time, the validators, the raw XML and the warnings are excluded: they can differ for the same content.
func ComputeDigest(source *Source, textHash uint64) int64 {
	if source.Role == RoleRedirect {
		return int64(MixHash(0, source.RedirectURL))
	}
	hasher := fieldHasher{hash: textHash}
	hasher.addDocument(source.Document)
	return int64(hasher.hash)
}

// A fieldHasher computes a running hash of numbered fields. All structs share one sequence of numbers.
type fieldHasher struct{ hash uint64 }

func (h *fieldHasher) addDocument(document *metadata.Document) {
	h.addString(1, document.Seed)
	h.addString(2, string(document.Kind))
	h.addString(3, document.MediaType)
	h.addString(4, document.Platform)
	h.addString(5, document.Title)
	h.addString(6, document.Language)
	h.addStrings(7, document.RobotsTags)
	h.addBool(8, document.Index)
	h.addBool(9, document.Follow)
	if document.MaxSnippet != nil {
		h.addFieldNumber(10)
		h.hash = mixInteger(h.hash, uint64(*document.MaxSnippet))
	}
	for i := range document.Statements {
		h.addFieldNumber(11)
		h.addStatement(&document.Statements[i])
	}
	for i := range document.Relations {
		h.addFieldNumber(12)
		h.addRelation(&document.Relations[i])
	}
	h.addStrings(13, document.Frames)
	h.addString(14, document.Canonical)
	for i := range document.ParentHints {
		h.addFieldNumber(15)
		h.addParentHint(&document.ParentHints[i])
	}
}

func (h *fieldHasher) addStatement(statement *metadata.Statement) {
	h.addString(101, string(statement.Term))
	h.addString(102, string(statement.Element))
	h.addString(103, statement.Value)
	h.addString(104, statement.Normalized)
	h.addString(105, statement.Scheme)
	h.addString(106, statement.Lang)
	h.addString(107, string(statement.Source))
	h.addString(108, statement.Name)
	h.addBool(109, statement.DC)
}

func (h *fieldHasher) addRelation(relation *metadata.Relation) {
	h.addString(201, string(relation.Kind))
	h.addString(202, relation.URL)
	h.addString(203, relation.Label)
}

func (h *fieldHasher) addParentHint(hint *metadata.ParentHint) {
	h.addString(301, string(hint.Evidence))
	h.addString(302, hint.URL)
	h.addString(303, hint.Label)
	if hint.Level != 0 {
		h.addFieldNumber(304)
		h.hash = mixInteger(h.hash, uint64(hint.Level))
	}
}

func (h *fieldHasher) addFieldNumber(fieldNumber uint64) { h.hash = mixInteger(h.hash, fieldNumber) }

func (h *fieldHasher) addString(fieldNumber uint64, value string) {
	if value != "" {
		h.addFieldNumber(fieldNumber)
		h.hash = MixHash(h.hash, value)
	}
}

func (h *fieldHasher) addStrings(fieldNumber uint64, values []string) {
	for _, value := range values {
		h.addFieldNumber(fieldNumber)
		h.hash = MixHash(h.hash, value)
	}
}

func (h *fieldHasher) addBool(fieldNumber uint64, value bool) {
	if value {
		h.addFieldNumber(fieldNumber)
	}
}
