package metadata

// A HintEvidence is the kind of markup that a [ParentHint] was read from.
type HintEvidence string

// The kinds of evidence, strongest first.
const (
	EvidenceCategory   HintEvidence = "category"   // a platform's own category, namespace, item set or issue
	EvidenceUpLink     HintEvidence = "up"         // rel=up, or a navigation link that leads up
	EvidenceBreadcrumb HintEvidence = "breadcrumb" // a breadcrumb trail
)

// A ParentHint is a collection that the structure of a site suggests for a page. It is not a statement of the page,
// and never counts as Dublin Core.
type ParentHint struct {
	Evidence HintEvidence `json:"evidence"`
	// URL is empty for a collection that has only a name. Label is the text that the page shows for it.
	URL   string `json:"url,omitempty"`
	Label string `json:"label,omitempty"`
	// Level is 0 for a collection that the page is directly in. In a trail, level 1 is the parent of level 0, and so on.
	Level int `json:"level,omitempty"`
}
