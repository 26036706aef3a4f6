package harvest

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"harvest/harvest/fetch"
	"harvest/internal/store"
)

// maxActiveSites bounds the sites that one worker harvests at once.
const maxActiveSites = 20_000

// A siteScheduler claims a worker's share of the run's sites, and runs each in a goroutine of its own,
// so that a slow host holds up no other.
type siteScheduler struct {
	store   *store.Store
	options *Options
	lease   *lease
	setup   *runSetup
	runner  *passRunner
	wakeup  signal

	tasks           map[string]*siteTask
	activeSiteCount atomic.Int64
	// isRestarted has the sites that are past their first pass of the run.
	isRestarted     map[string]bool
	lastRestartTime time.Time
}

// A siteTask is the last pass of a site that this worker has claimed.
type siteTask struct {
	site *Site
	// mutex is held while the pass runs: the site may be claimed again before the last goroutine has returned.
	mutex          sync.Mutex
	goroutineCount atomic.Int32
}

// runSites returns when the run has no site left, and only after its goroutines have.
func (s *siteScheduler) runSites(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	defer cancel(nil)
	s.lastRestartTime = time.Now()
	for {
		siteLeases, isRunDone, err := s.claimShare(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if isRunDone || err != nil {
			return err
		}
		for _, siteLease := range siteLeases {
			task := s.startTask(siteLease)
			goroutines.Go(func() {
				if err := s.runTask(ctx, task, siteLease); err != nil {
					cancel(err)
				}
				s.finishTask(task)
			})
		}
		// Among thousands of sites one ends at almost any moment, so the wakeups are rate limited.
		if err := fetch.Sleep(ctx, time.Duration(s.activeSiteCount.Load())*20*time.Microsecond); err != nil {
			return err
		}
		select {
		case <-s.wakeup:
		case <-ctx.Done():
		}
	}
}

func (s *siteScheduler) startTask(siteLease store.SiteLease) *siteTask {
	task := s.tasks[siteLease.Site]
	if task == nil || task.site.Pass != siteLease.Pass {
		task = &siteTask{site: s.runner.newSite(siteLease, &s.activeSiteCount)}
		s.tasks[siteLease.Site] = task
	}
	task.goroutineCount.Add(1)
	s.activeSiteCount.Add(1)
	return task
}

func (s *siteScheduler) runTask(ctx context.Context, task *siteTask, siteLease store.SiteLease) error {
	task.mutex.Lock()
	defer task.mutex.Unlock()
	defer task.site.isDraining.Store(false)
	if s.options.IsStoreShared {
		task.site.Client.getRateLimiter().Pause(siteLease.HandoverDelay)
	}
	return s.runner.runPass(ctx, task.site)
}

func (s *siteScheduler) finishTask(task *siteTask) {
	task.goroutineCount.Add(-1)
	s.activeSiteCount.Add(-1)
	s.wakeup.notify()
}

// claimShare claims free sites up to an equal share, or drains some of its own where another worker has too few.
func (s *siteScheduler) claimShare(ctx context.Context) (siteLeases []store.SiteLease, isRunDone bool, err error) {
	if err := s.restartFinishedSites(ctx); err != nil {
		return nil, false, err
	}
	activeCount := int(s.activeSiteCount.Load())
	workload, err := s.store.GetRunWorkload(ctx, s.lease.worker.Run)
	if err != nil || workload.SiteCount == 0 {
		return nil, activeCount == 0, err
	}
	share := maxActiveSites
	if s.options.IsStoreShared {
		workerCount := max(1, workload.WorkerCount)
		share = min(maxActiveSites, (workload.SiteCount+workerCount-1)/workerCount)
	}
	if activeCount > share && !s.hasPageBudget() {
		s.drainExcessSites(activeCount - share)
	}
	if workload.UnclaimedSiteCount == 0 || activeCount >= share {
		return nil, false, nil
	}
	err = s.lease.updateStore(ctx, func(tx *store.Tx) (err error) {
		siteLeases, err = tx.ClaimSites(ctx, s.lease.worker, share-activeCount)
		return err
	})
	if err == nil && s.options.IsStoreShared {
		_, err = s.options.Scope.LoadRedirects(ctx, s.store)
	}
	return siteLeases, false, err
}

// hasPageBudget reports whether requests are counted. Another worker would count from 0, so such sites are not drained.
func (s *siteScheduler) hasPageBudget() bool {
	return s.options.Limits != Limits{} || s.options.Scope.hasSeedBudget()
}

func (s *siteScheduler) drainExcessSites(excessCount int) {
	for _, task := range s.tasks {
		if task.site.IsDraining() {
			excessCount--
		}
	}
	for _, task := range s.tasks {
		if excessCount > 0 && task.site.isDrainable.Load() && !task.site.IsDraining() {
			task.site.isDraining.Store(true)
			excessCount--
		}
	}
}

// restartFinishedSites implements [Options.RefreshInterval]. It stops once every first pass has ended, so the run ends.
func (s *siteScheduler) restartFinishedSites(ctx context.Context) error {
	interval := s.options.RefreshInterval
	if interval == 0 || time.Since(s.lastRestartTime) < min(interval, time.Minute) || !s.hasFirstPassRunning() {
		return nil
	}
	s.lastRestartTime = time.Now()
	return s.lease.updateStore(ctx, func(tx *store.Tx) error {
		sites, err := tx.RestartFinishedSites(ctx, s.lease.worker.Run, interval)
		if err != nil {
			return err
		}
		for _, site := range sites {
			s.isRestarted[site] = true
			if err := s.setup.enqueueSeedURLs(ctx, tx, site); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *siteScheduler) hasFirstPassRunning() bool {
	for site, task := range s.tasks {
		if task.goroutineCount.Load() > 0 && !s.isRestarted[site] {
			return true
		}
	}
	return false
}
