package model

// A Provenance says where a value came from, and so which of two competing values takes precedence.
//
// The order of precedence is curated, stated, inferred, inherited, predicted. Only the levels that a rule produces
// have a constant. The numbers are not stored, so a level can be inserted at its position.
type Provenance int

// The levels, in ascending order of precedence.
const (
	// ProvenanceNone means that there is no value.
	ProvenanceNone Provenance = iota
	// ProvenanceInherited marks a value taken from a landing page, an ancestor collection or the seed.
	ProvenanceInherited
	// ProvenanceInferred marks a value that follows from the structure of the site, such as the scope of a seed.
	ProvenanceInferred
	// ProvenanceStated marks a value that a harvested source states.
	ProvenanceStated
)

// Overrides reports whether a value of provenance p replaces one of provenance other.
// It is false for equal levels, so the first value of a level is kept.
func (p Provenance) Overrides(other Provenance) bool { return p > other }
