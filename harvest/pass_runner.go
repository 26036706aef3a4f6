package harvest

import (
	"context"
	"sync/atomic"
	"time"

	"harvest/harvest/fetch"
	"harvest/internal/model"
	"harvest/internal/store"
)

// A passRunner takes a claimed site through the connectors, and ends its pass. It is safe for concurrent use.
type passRunner struct {
	store      *store.Store
	options    *Options
	lease      *lease
	writer     *BatchWriter
	reviewer   *changeReviewer
	connectors []Connector
}

func (r *passRunner) newSite(siteLease store.SiteLease, activeSiteCount *atomic.Int64) *Site {
	client := &SiteClient{
		site: siteLease.Site, client: r.options.Client, store: r.store, lease: r.lease, progress: r.options.Progress,
		nextRequestAt: siteLease.NextRequestAt, isOnlySite: r.options.Scope.hasOneSite,
		rulesByOrigin: map[string]*fetch.RobotsRules{},
	}
	client.getRateLimiter().Pause(time.Until(siteLease.NextRequestAt))
	r.options.Client.ForgetRobotsRules(siteLease.Site) // each pass reads robots.txt again
	site := &Site{
		Name: siteLease.Site, Pass: siteLease.Pass, Scope: r.options.Scope, Limits: r.options.Limits,
		Client: client, Progress: r.options.Progress, lease: r.lease, activeSiteCount: activeSiteCount,
	}
	site.sink = &siteSink{site: site, writer: r.writer, reviewer: r.reviewer}
	return site
}

// runPass returns when the pass of site has ended, or the site has been released to another worker.
func (r *passRunner) runPass(ctx context.Context, site *Site) error {
	for {
		stopReason, err := r.runConnectors(ctx, site)
		if err != nil {
			return err
		}
		if stopReason == StopDraining {
			return r.lease.updateStore(ctx, func(tx *store.Tx) error { return releaseSite(ctx, tx, site) })
		}
		hasEnded, err := r.endPass(ctx, site, stopReason)
		if hasEnded || err != nil {
			return err
		}
	}
}

func (r *passRunner) runConnectors(ctx context.Context, site *Site) (StopReason, error) {
	if site.GetTakedowns().HasTarget(site.Name) {
		site.Report.AddWarning(model.NewReason(model.ReasonSiteTakenDown))
		return StopTakenDown, nil
	}
	passStopReason := StopCompleted
	for _, connector := range r.connectors {
		stopReason, err := connector.HarvestSite(ctx, site, site.sink)
		if err != nil || stopReason == StopDraining {
			return stopReason, err
		}
		passStopReason = max(passStopReason, stopReason)
	}
	return passStopReason, site.sink.Flush(ctx)
}

// endPass reports false, and changes nothing, where more URLs have become due.
func (r *passRunner) endPass(ctx context.Context, site *Site, stopReason StopReason) (hasEnded bool, err error) {
	result := store.PassResult{
		StoppedEarly:  stopReason.IsEarly(),
		Problems:      site.Report.problems,
		Warnings:      site.Report.warnings,
		NextRequestAt: site.Client.getNextRequestTime(),
	}
	err = r.lease.updateStore(ctx, func(tx *store.Tx) (err error) {
		hasEnded, err = tx.EndPass(ctx, site.Name, result)
		if err != nil || !hasEnded {
			return err
		}
		return releaseSite(ctx, tx, site)
	})
	return hasEnded, err
}

func releaseSite(ctx context.Context, tx *store.Tx, site *Site) error {
	unchangedCount := site.Report.UnchangedCount
	site.Report.UnchangedCount = 0
	return tx.ReleaseSite(ctx, site.Name, site.Client.getRateLimiter().GetRemainingDelay(), unchangedCount)
}
