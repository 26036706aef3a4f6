package harvest

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"harvest/harvest/fetch"
	"harvest/internal/store"
)

// shutdownTimeout bounds each write that a worker makes after its context is cancelled.
const shutdownTimeout = 3 * time.Second

// A Worker harvests sites under one lease. When it loses the lease or the database, its uncommitted work is dropped,
// and the next worker reads the frontier again.
type Worker struct {
	lease     *lease
	writer    *BatchWriter
	reviewer  *changeReviewer
	scheduler *siteScheduler
}

// runWorker registers a worker in place of previous and runs it. It returns the registration to resume from.
func runWorker(
	ctx context.Context,
	harvestStore *store.Store,
	options *Options,
	previous store.Worker,
) (store.Worker, error) {
	connectors, err := options.NewConnectors(ctx)
	if err != nil {
		return previous, err
	}
	setup := &runSetup{store: harvestStore, options: options}
	registration, err := setup.joinRun(ctx, previous)
	if err != nil {
		return previous, err
	}
	workerLease := &lease{store: harvestStore, worker: registration, isShared: options.IsStoreShared}
	defer workerLease.release(ctx)
	if err := workerLease.renew(ctx); err != nil {
		return registration, err
	}
	return registration, newWorker(setup, workerLease, connectors).run(ctx)
}

func newWorker(setup *runSetup, workerLease *lease, connectors []Connector) *Worker {
	wakeup := newSignal()
	writer := newBatchWriter(workerLease, setup, wakeup)
	reviewer := &changeReviewer{
		store:            setup.store,
		lease:            workerLease,
		allowMassRemoval: setup.options.AllowMassRemoval,
	}
	runner := &passRunner{
		store: setup.store, options: setup.options, lease: workerLease,
		writer: writer, reviewer: reviewer, connectors: connectors,
	}
	scheduler := &siteScheduler{
		store: setup.store, options: setup.options, lease: workerLease, setup: setup, runner: runner, wakeup: wakeup,
		tasks: map[string]*siteTask{}, isRestarted: map[string]bool{},
	}
	return &Worker{lease: workerLease, writer: writer, reviewer: reviewer, scheduler: scheduler}
}

// run returns when the run has no site left, and only after its goroutines have.
func (w *Worker) run(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	backgroundCtx, stopBackground := context.WithCancel(groupCtx)
	group.Go(func() error { return w.writer.run(backgroundCtx) })
	group.Go(func() error { return w.keepLease(backgroundCtx) })
	group.Go(func() error {
		defer stopBackground()
		if err := w.scheduler.runSites(groupCtx); err != nil {
			return err
		}
		return w.reviewer.reviewCrossSiteRedirects(groupCtx)
	})
	return group.Wait()
}

// keepLease renews the lease until ctx is cancelled, and has the scheduler look for free sites each time.
func (w *Worker) keepLease(ctx context.Context) error {
	for fetch.Sleep(ctx, w.lease.getRenewalInterval()) == nil {
		if err := w.lease.renew(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		w.scheduler.wakeup.notify()
	}
	return nil
}

// A signal wakes one goroutine. Notifications that arrive while it is busy count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}
