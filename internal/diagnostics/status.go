package diagnostics

import (
	"context"
	"slices"
	"strconv"
	"time"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/store"
)

// The states of a site.
const (
	StateOK        = store.StateOK
	StateAttention = store.StateAttention
)

// A SiteStatus is the state of one site.
type SiteStatus struct {
	Site  string          `json:"site"`
	State store.SiteState `json:"state"`
	// IsRunning is true while a harvest is working on the site.
	IsRunning bool `json:"running,omitempty"`
	// Detail has the site's problems and then its warnings.
	Detail    string              `json:"detail,omitempty"`
	Documents int                 `json:"documents"`
	Queued    int                 `json:"queued"`
	Outcomes  model.OutcomeCounts `json:"outcomes,omitempty"`
	// HarvestedAt is the end of the last pass, and SucceededAt that of the last complete pass without a problem.
	HarvestedAt time.Time `json:"harvested_at,omitzero"`
	SucceededAt time.Time `json:"succeeded_at,omitzero"`
}

// NewSiteStatus returns the status of site, without its outcomes and its queue.
func NewSiteStatus(site store.Site) SiteStatus {
	return SiteStatus{
		Site:        site.Name,
		State:       site.GetState(),
		Detail:      i18n.FormatReasons(slices.Concat(site.ListProblems(), site.Warnings)),
		Documents:   site.Documents,
		HarvestedAt: site.HarvestedAt,
		SucceededAt: site.SucceededAt,
	}
}

// A Status is the state of every site, and of the last harvest.
type Status struct {
	Sites   []SiteStatus `json:"sites"`
	LastRun *RunStatus   `json:"last_run,omitempty"`
}

// A RunStatus has the changes of the last harvest that succeeded, and the error of a later attempt that failed.
type RunStatus struct {
	model.RunSummary
	SucceededAt time.Time `json:"succeeded_at,omitzero"`
	Error       string    `json:"error,omitempty"`
	FailedAt    time.Time `json:"failed_at,omitzero"`
}

// GetStatus reads the status of harvestStore. isHarvestRunning is false where no worker can be alive.
func GetStatus(ctx context.Context, harvestStore *store.Store, isHarvestRunning bool) (Status, error) {
	status := Status{Sites: []SiteStatus{}}
	sites, err := harvestStore.ListSites(ctx)
	if err != nil {
		return status, err
	}
	outcomesBySite, err := harvestStore.CountOutcomesBySite(ctx)
	if err != nil {
		return status, err
	}
	for _, site := range sites {
		siteStatus := NewSiteStatus(site)
		siteStatus.Outcomes = outcomesBySite[site.Name]
		siteStatus.Queued = siteStatus.Outcomes[model.OutcomeQueued]
		siteStatus.IsRunning = isHarvestRunning && site.HasWorker
		if site.Unfinished || site.StoppedEarly {
			siteStatus.Queued, err = harvestStore.CountDueURLs(ctx, site.Name, site.Pass)
		}
		if err != nil {
			return status, err
		}
		siteStatus.addProgress(site)
		status.Sites = append(status.Sites, siteStatus)
	}
	lastRun, err := harvestStore.GetLastRun(ctx)
	if lastRun != nil {
		status.LastRun = &RunStatus{
			RunSummary: lastRun.Summary, SucceededAt: lastRun.SucceededAt,
			Error: i18n.FormatReason(lastRun.Failure), FailedAt: lastRun.FailedAt,
		}
	}
	return status, err
}

// addProgress says in Detail whether a pass that has not ended is running or was interrupted.
func (s *SiteStatus) addProgress(site store.Site) {
	if !site.Unfinished || site.StoppedEarly {
		return
	}
	reasons := []model.Reason{model.NewReason(model.ReasonHarvestInterrupted, strconv.Itoa(s.Queued))}
	if s.IsRunning {
		reasons[0].Code = model.ReasonHarvestRunning
	}
	if remaining := time.Duration(s.Queued) * site.Delay; s.IsRunning && remaining > 0 {
		endTime := time.Now().Add(remaining).Format("2006-01-02 15:04")
		reasons = append(
			reasons,
			model.NewReason(
				model.ReasonQueueEstimate,
				site.Delay.String(),
				remaining.Round(time.Second).String(),
				endTime,
			),
		)
	}
	s.Detail = i18n.FormatReasons(slices.Concat(reasons, site.ListProblems()))
}
