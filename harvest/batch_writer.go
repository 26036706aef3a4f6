package harvest

import (
	"context"
	"sync"
	"time"

	"harvest/internal/store"
)

const (
	// commitInterval bounds the work that a kill can cost.
	commitInterval = 400 * time.Millisecond
	// A batch of fullBatchBytes is committed at once, and at twice that size the sites wait.
	fullBatchBytes = 8 << 20
)

// A BatchWriter gathers the updates of all sites into few transactions. It is safe for concurrent use.
type BatchWriter struct {
	lease *lease
	setup *runSetup
	// schedulerWakeup is notified when a commit has scheduled another site.
	schedulerWakeup signal
	flushRequest    signal

	mutex     sync.Mutex
	openBatch *batch
}

func newBatchWriter(workerLease *lease, setup *runSetup, schedulerWakeup signal) *BatchWriter {
	return &BatchWriter{
		lease: workerLease, setup: setup, schedulerWakeup: schedulerWakeup,
		flushRequest: newSignal(), openBatch: newBatch(),
	}
}

// addUpdate adds an update of site to the open batch, and returns a channel that is closed once that has committed.
func (w *BatchWriter) addUpdate(ctx context.Context, site string, update Update) (<-chan struct{}, error) {
	w.mutex.Lock()
	openBatch := w.openBatch
	openBatch.addUpdate(site, update)
	byteCount := openBatch.byteCount
	w.mutex.Unlock()
	if byteCount > 2*fullBatchBytes {
		return openBatch.committed, w.flushUntil(ctx, openBatch.sealed)
	}
	if byteCount > fullBatchBytes {
		w.flushRequest.notify()
	}
	return openBatch.committed, nil
}

// flushUntil requests a commit, unless event is closed already, and waits until it is.
func (w *BatchWriter) flushUntil(ctx context.Context, event <-chan struct{}) error {
	select {
	case <-event:
		return nil
	default:
	}
	w.flushRequest.notify()
	select {
	case <-event:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// run commits batches until ctx is cancelled, and then once more, so that Ctrl-C loses nothing that was fetched.
func (w *BatchWriter) run(ctx context.Context) error {
	commitCtx, cancelCommit := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelCommit()
	stopTimeout := context.AfterFunc(ctx, func() { time.AfterFunc(shutdownTimeout, cancelCommit) })
	defer stopTimeout()
	ticks := time.Tick(commitInterval)
	for {
		select {
		case <-ticks:
		case <-w.flushRequest:
		case <-ctx.Done():
			return w.commitOpenBatch(commitCtx)
		}
		if err := w.commitOpenBatch(commitCtx); err != nil {
			return err
		}
	}
}

// sealOpenBatch replaces the open batch and returns it, or returns nil if it is empty.
func (w *BatchWriter) sealOpenBatch() *batch {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	sealedBatch := w.openBatch
	if sealedBatch.byteCount == 0 {
		return nil
	}
	close(sealedBatch.sealed)
	w.openBatch = newBatch()
	return sealedBatch
}

func (w *BatchWriter) commitOpenBatch(ctx context.Context) error {
	sealedBatch := w.sealOpenBatch()
	if sealedBatch == nil {
		return nil
	}
	write := func(tx *store.Tx) error {
		for _, site := range sealedBatch.listLinkedSites() {
			if err := w.setup.scheduleLinkedSite(ctx, tx, w.lease.worker.Run, site); err != nil {
				return err
			}
		}
		return sealedBatch.write(ctx, tx, w.lease.worker.Run)
	}
	err := w.lease.updateStore(ctx, write)
	if store.IsTransient(err) { // two workers that add each other's URLs can deadlock
		err = w.lease.updateStore(ctx, write)
	}
	if err != nil {
		return err
	}
	close(sealedBatch.committed)
	if len(sealedBatch.linkedSites) > 0 {
		w.schedulerWakeup.notify()
	}
	return nil
}
