// Package oai is the connector for OAI-PMH repositories. For each seed it lists the sets and then the records
// that changed since the last complete list, maps each record with its crosswalk, and stages deletions for
// the removal policy. Each page of a list commits with the token of the next, so a killed run resumes there.
package oai

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A Connector harvests the OAI-PMH seeds of each site.
type Connector struct {
	store            *store.Store
	maxResponseBytes int64

	mutex sync.Mutex
	// lastResults lets a repository be listed once in a pass, however often its site is claimed.
	lastResults map[string]passResult
}

type passResult struct {
	site       *harvest.Site
	stopReason harvest.StopReason
}

// NewConnector returns a connector for one worker, which reads at most maxResponseBytes of a response.
func NewConnector(harvestStore *store.Store, maxResponseBytes int64) *Connector {
	return &Connector{store: harvestStore, maxResponseBytes: maxResponseBytes, lastResults: map[string]passResult{}}
}

// HarvestSite implements [harvest.Connector].
func (c *Connector) HarvestSite(
	ctx context.Context,
	site *harvest.Site,
	sink harvest.Sink,
) (harvest.StopReason, error) {
	c.mutex.Lock()
	result := c.lastResults[site.Name]
	c.mutex.Unlock()
	if result.site == site {
		return result.stopReason, nil
	}
	result = passResult{site: site}
	for _, seed := range site.ListSeeds() {
		if !seed.OAI {
			continue
		}
		err := newRepositoryHarvester(c, site, sink, seed).harvestRepository(ctx)
		if harvest.IsFatal(ctx, err) {
			return 0, cmp.Or(context.Cause(ctx), err)
		}
		result.stopReason = max(result.stopReason, reportFailure(&site.Report, seed, err))
	}
	c.mutex.Lock()
	c.lastResults[site.Name] = result
	c.mutex.Unlock()
	return result.stopReason, sink.Flush(ctx)
}

// reportFailure reports why the list of seed did not complete, if err is set, and returns what that means for the pass.
func reportFailure(report *harvest.PassReport, seed *seeds.Seed, err error) harvest.StopReason {
	if err == nil {
		return harvest.StopCompleted
	}
	cause := model.GetErrorReason(err)
	_, isWait := errors.AsType[*harvest.WaitError](err)
	_, isDisallowed := errors.AsType[*fetch.DisallowedError](err)
	switch {
	case errors.Is(err, errBudgetSpent):
		report.AddWarning(model.NewReason(model.ReasonListBudgetSpent, seed.URL))
		return harvest.StopBudgetSpent
	case isWait:
		report.AddWarning(cause)
		return harvest.StopWaiting
	case errors.Is(err, errEmptyList):
		report.AddProblem(model.NewReason(model.ReasonListEmpty, strings.TrimSuffix(seed.GetKey(), " oai")))
	case isDisallowed:
		report.AddProblem(model.NewReason(model.ReasonEndpointDisallowed, seed.URL).WithCause(cause))
	case cause.Code == model.ReasonRobotsUnreachable || cause.Code == model.ReasonOutsideVisitTime:
		report.AddProblem(cause)
	default:
		report.AddProblem(model.NewReason(model.ReasonListInterrupted, seed.URL).WithCause(cause))
	}
	return harvest.StopCompleted
}
