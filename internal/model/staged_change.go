package model

// A ChangeAction is what a [StagedChange] would do to a stored page or record. Its values are stored.
type ChangeAction string

// The actions.
const (
	// ActionReplace stores new content.
	ActionReplace ChangeAction = "replace"
	// ActionNoIndex deletes a page whose new content has a noindex tag.
	ActionNoIndex ChangeAction = "noindex"
	// ActionDelete deletes a page that is gone, or a record that is deleted or no longer listed.
	ActionDelete ChangeAction = "delete"
	// ActionRestrict deletes a page that responds with 401, 403 or 451.
	ActionRestrict ChangeAction = "restrict"
	// ActionRedirect replaces a page with a permanent redirect.
	ActionRedirect ChangeAction = "redirect"
	// ActionTemporaryRedirect replaces a page with a temporary redirect.
	ActionTemporaryRedirect ChangeAction = "temporary_redirect"
	// ActionAdd notes a page that a refresh found. The page is stored at once, and deleted if the change is rejected.
	ActionAdd ChangeAction = "add"
	// ActionRestore stores a page at a URL that gave none when it was last requested.
	ActionRestore ChangeAction = "restore"
)

// IsAddition reports whether a replaces no stored content.
func (a ChangeAction) IsAddition() bool { return a == ActionAdd || a == ActionRestore }

// A Decision is the removal policy's verdict on a [StagedChange]. Its values are stored.
type Decision string

// The decisions.
const (
	// DecisionWait leaves the change staged until a later pass gives more evidence.
	DecisionWait Decision = "wait"
	// DecisionRecheck leaves a change of an earlier pass staged, and has its URL fetched first in the next pass.
	DecisionRecheck Decision = "recheck"
	// DecisionApply carries the change out.
	DecisionApply Decision = "apply"
	// DecisionHold keeps the stored content because most of the site would be lost. The site needs attention.
	DecisionHold Decision = "hold"
	// DecisionReject keeps the stored content because the new content is an error page. The site needs attention.
	DecisionReject Decision = "reject"
)

// ChangeEvidence describes what a URL or record returns now, compared with what is stored.
type ChangeEvidence struct {
	// Signature is equal for responses that differ only in tokens such as a request ID or a time. 0 means unknown.
	Signature int64
	// PreviousSignature is the signature of the stored content. It is set only for a minor edit.
	PreviousSignature int64
	// TitleHash and MinHash let similar responses be clustered. They are set only for a major change.
	TitleHash int64
	MinHash   MinHash
	// IsUnrelated is true where neither the title nor the text resembles the stored one.
	IsUnrelated bool
	// Fingerprint and PreviousFingerprint are [SourceSummary.Fingerprint] of the new and the stored content.
	Fingerprint, PreviousFingerprint int64
}

// A StagedChange is a change to a stored page or record that waits for the removal policy.
type StagedChange struct {
	// Key is the page's URL, or the record's key.
	Key    string
	Action ChangeAction
	// RedirectURL is the target of a redirect.
	RedirectURL string
	Evidence    ChangeEvidence

	// The fields below are derived when the change is loaded.

	// PassCount is the number of consecutive passes that staged this action for Key.
	PassCount int
	// IsFromCurrentPass is false where the change has waited since an earlier pass, or its URL is due again.
	IsFromCurrentPass bool
	// IsDuplicate is true where the stored page is a duplicate, or has a duplicate that stays.
	IsDuplicate bool
	// TargetOutcome is the outcome of the URL at which a redirect chain ends, and FinalURL is that URL.
	TargetOutcome Outcome
	FinalURL      string
}
