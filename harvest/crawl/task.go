package crawl

import (
	"time"

	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A fetchTask is a frontier entry on its way through the filters and the fetch pool.
type fetchTask struct {
	entry *store.FrontierEntry
	// seed is nil for a URL that is out of scope. isSeedURL is true for the seed's own URL and its redirect chain.
	seed      *seeds.Seed
	isSeedURL bool
	// isDuplicate is true where the stored page was merged into another document.
	isDuplicate bool
	// isSampled is true where the site is sampled, so that no link is followed.
	isSampled bool
	// origin and noIndexReason are set by the exclusion filter. The reason names a rule that forbids indexing.
	origin        *origin
	noIndexReason model.Reason
	cookie        redirectCookie

	attemptCount int
	retryAt      time.Time
	lastFailure  model.Reason
}

func (t *fetchTask) hasDepthLimit() bool { return t.seed != nil && t.seed.Depth != seeds.NoLimit }

// A urlResult is what the crawler has decided about one URL.
type urlResult struct {
	// outcome is empty where the URL is skipped, and keeps its last outcome.
	outcome model.Outcome
	reason  model.Reason
	// isTransient is true for a failure that is worth another attempt.
	isTransient bool
	// isDeferred is true where the budget of the URL's seed is spent.
	isDeferred      bool
	hasNoNewContent bool
	redirect        redirect
	change          pageChange
	links           []store.Link
}

func newFailure(reason model.Reason) urlResult {
	return urlResult{outcome: model.OutcomeError, reason: reason}
}

// A redirect is the part of a result with the outcome redirect.
type redirect struct {
	targetURL   string
	isTemporary bool
	// isIgnored is true for a seed's redirect that is not followed.
	isIgnored bool
	// cookie is what the response set for its target.
	cookie string
}

// A changeKind says what happens to the source that is stored for a URL.
type changeKind int

const (
	changeKeep      changeKind = iota // nothing is known against it
	changeUnchanged                   // it is confirmed, perhaps with new validators
	changeStore                       // source is stored now; staged may note that it is an addition
	changeDelete                      // it is deleted now
	changeStage                       // the removal policy decides on staged, whose replacement is source, if any
)

// A pageChange is the planned change to the source of a URL.
type pageChange struct {
	kind       changeKind
	source     *store.EncodedSource
	staged     *model.StagedChange
	validators model.Validators
}

// isPageOutcome reports whether outcome is that of a page that was read.
func isPageOutcome(outcome model.Outcome) bool {
	return outcome == model.OutcomeIndexed || outcome == model.OutcomeNoIndex
}
