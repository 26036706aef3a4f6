package harvest

import (
	"slices"
	"sync/atomic"

	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A Site is one host and port during one pass, as the connectors see it.
type Site struct {
	Name   string
	Pass   int64
	Scope  *Scope
	Limits Limits
	// Client and Progress are safe for concurrent use.
	Client   *SiteClient
	Progress *Progress
	// Report belongs to the goroutine that runs [Connector.HarvestSite].
	Report PassReport

	sink                    Sink
	lease                   *lease
	activeSiteCount         *atomic.Int64
	isDrainable, isDraining atomic.Bool
}

// ListSeeds returns the seeds that may cover a URL on the site.
func (s *Site) ListSeeds() []*seeds.Seed { return s.Scope.ListSeedsCoveringSite(s.Name) }

// GetTakedowns returns the takedowns as of the last renewal of the lease. It is safe for concurrent use.
func (s *Site) GetTakedowns() store.Takedowns { return *s.lease.takedowns.Load() }

// CountActiveSites returns the number of sites that this worker is harvesting, among which memory is shared.
func (s *Site) CountActiveSites() int { return int(s.activeSiteCount.Load()) }

// SetDrainable says whether the running connector watches [Site.IsDraining].
func (s *Site) SetDrainable(isDrainable bool) { s.isDrainable.Store(isDrainable) }

// IsDraining reports whether the connector is to start no further request and return [StopDraining].
func (s *Site) IsDraining() bool { return s.isDraining.Load() }

// maxReasonCount bounds the problems, and the warnings, of one pass.
const maxReasonCount = 12

// A PassReport collects what the operator is told about a pass.
type PassReport struct {
	problems, warnings []model.Reason
	// UnchangedCount counts the documents that were fetched again and had not changed.
	UnchangedCount int
}

// AddProblem records a fault that needs the operator's attention.
func (r *PassReport) AddProblem(reason model.Reason) { r.problems = appendDistinct(r.problems, reason) }

// AddWarning records a fact that needs no attention.
func (r *PassReport) AddWarning(reason model.Reason) { r.warnings = appendDistinct(r.warnings, reason) }

// HasProblems reports whether any problem has been recorded.
func (r *PassReport) HasProblems() bool { return len(r.problems) > 0 }

func appendDistinct(reasons []model.Reason, reason model.Reason) []model.Reason {
	if len(reasons) >= maxReasonCount || slices.ContainsFunc(reasons, reason.Equal) {
		return reasons
	}
	return append(reasons, reason)
}
