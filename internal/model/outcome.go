package model

// An Outcome says why a URL is or is not in the index.
type Outcome string

// The outcomes. OutcomeDuplicate is derived from the documents, and OutcomeUnseen is never stored.
const (
	OutcomeIndexed         Outcome = "indexed"
	OutcomeQueued          Outcome = "queued"
	OutcomeRobotsTxt       Outcome = "robots_txt"
	OutcomeNoIndex         Outcome = "noindex"
	OutcomeOutOfScope      Outcome = "out_of_scope"
	OutcomeRedirect        Outcome = "redirect"
	OutcomeDuplicate       Outcome = "duplicate"
	OutcomeGone            Outcome = "gone"
	OutcomeSoft404         Outcome = "soft_404"
	OutcomeTrap            Outcome = "trap"
	OutcomeTooLarge        Outcome = "too_large"
	OutcomeUnsupportedType Outcome = "unsupported_type"
	OutcomeBlocked         Outcome = "blocked"
	OutcomeNeedsJavaScript Outcome = "needs_javascript"
	OutcomeError           Outcome = "error"
	OutcomeRemoved         Outcome = "removed"
	OutcomeUnseen          Outcome = "unseen"
)

// ListOutcomes returns all outcomes.
func ListOutcomes() []Outcome {
	return []Outcome{
		OutcomeIndexed, OutcomeQueued, OutcomeRobotsTxt, OutcomeNoIndex, OutcomeOutOfScope, OutcomeRedirect,
		OutcomeDuplicate, OutcomeGone, OutcomeSoft404, OutcomeTrap, OutcomeTooLarge, OutcomeUnsupportedType,
		OutcomeBlocked, OutcomeNeedsJavaScript, OutcomeError, OutcomeRemoved, OutcomeUnseen,
	}
}

// OutcomeCounts holds the number of URLs with each outcome.
type OutcomeCounts map[Outcome]int
