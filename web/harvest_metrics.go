package web

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"harvest/internal/app"
	"harvest/internal/model"
)

// collectTimeout bounds the database queries of one scrape.
const collectTimeout = 3 * time.Second

// A harvestCollector reports the state of the harvest, as the store has it at each scrape.
type harvestCollector struct {
	// ctx is the server's context, since [prometheus.Collector] passes none.
	ctx   context.Context
	sites siteReader
}

// Describe sends nothing, which makes the collector unchecked: without the store, most of its metrics are absent.
func (c *harvestCollector) Describe(chan<- *prometheus.Desc) {}

// Collect implements [prometheus.Collector].
func (c *harvestCollector) Collect(samples chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(c.ctx, collectTimeout)
	defer cancel()
	sites, sitesErr := c.sites.ListSites(ctx)
	lastRun, lastRunErr := c.sites.GetLastRun(ctx)
	isStoreUp := sitesErr == nil && lastRunErr == nil
	samples <- newGauge("harvest_store_up", "1 if the store can be read.", boolToFloat(isStoreUp))
	if !isStoreUp {
		return
	}
	collectSiteStates(samples, sites)
	lastRun = cmp.Or(lastRun, &model.LastRun{})
	samples <- newGauge("harvest_last_run_failed", "1 if the last attempt to harvest failed.",
		boolToFloat(!lastRun.FailedAt.IsZero()))
	samples <- newGauge("harvest_last_success_timestamp_seconds", "When the last successful harvest ended, or 0.",
		float64(max(0, lastRun.SucceededAt.Unix())))
	samples <- newGauge("harvest_last_attempt_timestamp_seconds", "When the last attempt to harvest ended, or 0.",
		float64(max(0, lastRun.SucceededAt.Unix(), lastRun.FailedAt.Unix())))
}

func collectSiteStates(samples chan<- prometheus.Metric, sites []app.PublicSite) {
	countByState := map[string]int{"ok": 0, "unfinished": 0, "attention": 0}
	runningCount := 0
	for _, site := range sites {
		countByState[site.State]++
		if site.IsRunning {
			runningCount++
		}
	}
	description := prometheus.NewDesc("harvest_sites", "Sites, by state.", []string{"state"}, nil)
	for state, count := range countByState {
		samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(count), state)
	}
	samples <- newGauge("harvest_sites_running", "Sites that a harvest is working on.", float64(runningCount))
}

func newGauge(name, help string, value float64) prometheus.Metric {
	return prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), prometheus.GaugeValue, value)
}

func boolToFloat(isTrue bool) float64 {
	if isTrue {
		return 1
	}
	return 0
}
