package harvest

import (
	"context"
	"time"

	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A Connector harvests one kind of source, such as web pages or OAI-PMH records.
type Connector interface {
	// HarvestSite does the connector's part of the pass of site, and returns once sink has committed it.
	// It is called concurrently for different sites, and again with the same site and sink if more URLs become due.
	// It reports the site's faults through site.Report, and fails only where the store does or ctx is cancelled.
	HarvestSite(ctx context.Context, site *Site, sink Sink) (StopReason, error)
}

// A StopReason says why a connector returned.
type StopReason int

// The stop reasons. Any but StopCompleted and StopDraining ends the pass early, with work left for the next run.
const (
	StopCompleted   StopReason = iota
	StopDraining               // the site is being handed to another worker
	StopBudgetSpent            // a page budget is spent
	StopWaiting                // the site allows no request for longer than a run waits
	StopUnavailable            // the site or its robots.txt fails, or refuses the crawler
	StopTakenDown              // the operator has taken the site down
)

// IsEarly reports whether r leaves work for the next run.
func (r StopReason) IsEarly() bool { return r != StopCompleted && r != StopDraining }

// A Sink stores what a connector finds on one site. It belongs to the goroutine that runs [Connector.HarvestSite].
type Sink interface {
	// Write queues update, all of which commits in one transaction. It blocks only while the queue is full.
	Write(ctx context.Context, update Update) error
	// Flush returns once every update so far has been committed.
	Flush(ctx context.Context) error
	// ReviewPageChanges applies the removal policy to the staged changes of the site's pages.
	ReviewPageChanges(ctx context.Context, isPassComplete bool) error
	// ReviewRecordChanges applies the removal policy to the staged changes of the records of the seed with seedKey.
	ReviewRecordChanges(ctx context.Context, seedKey string, pass removal.Pass) error
}

// An Update is one unit of a connector's work. Every field is optional.
type Update struct {
	// Outcome is ignored where its URLID is 0.
	Outcome store.OutcomeUpdate
	Links   []store.Link
	// Sources and the deletions take effect at once. A change that the removal policy must approve is staged instead.
	Sources           []*store.EncodedSource
	DeletedURLs       []string
	DeletedRecordKeys []string

	StagedChanges []store.ChangeToStage
	// AppliedKeys and DiscardedKeys name changes that were staged earlier.
	AppliedKeys, DiscardedKeys []string
	// ForgottenRecordKeys name the records whose tombstones are deleted.
	ForgottenRecordKeys []string

	Validators *ValidatorUpdate
	Override   *OutcomeOverride
	Checkpoint *CheckpointUpdate
	RobotsFile *RobotsFile
	// RequeueOutOfScope and RequeueDeferred make those URLs of the site due again.
	RequeueOutOfScope, RequeueDeferred bool
}

// A ValidatorUpdate stores new validators for a page whose content is unchanged.
type ValidatorUpdate struct {
	URL        string
	Validators model.Validators
}

// An OutcomeOverride replaces the outcome of URLs that have been checked already.
type OutcomeOverride struct {
	URLs    []string
	Outcome model.Outcome
	Reason  model.Reason
}

// A CheckpointUpdate stores how far the records of an OAI-PMH seed have been listed.
type CheckpointUpdate struct {
	SeedKey    string
	Checkpoint store.ListCheckpoint
}

// A RobotsFile is a site's robots.txt, with the crawl delay in force. Body is nil where the site has none.
type RobotsFile struct {
	Body  []byte
	Delay time.Duration
}
