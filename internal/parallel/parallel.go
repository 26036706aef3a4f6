// Package parallel distributes CPU-bound tasks that cannot fail over GOMAXPROCS goroutines.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// ForEach calls runTask once for each index from 0 to taskCount-1, and returns after all calls have returned.
// Each worker goroutine runs many tasks, because a goroutine per task would have to grow a new stack each time.
// If a task panics, ForEach panics in the goroutine of its caller, which can recover.
func ForEach(taskCount int, runTask func(index int)) {
	var claimedCount atomic.Int64
	var firstPanic atomic.Pointer[string]
	runWorker := func() {
		defer func() {
			if cause := recover(); cause != nil {
				firstPanic.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		for {
			index := int(claimedCount.Add(1)) - 1
			if index >= taskCount {
				return
			}
			runTask(index)
		}
	}
	var workers sync.WaitGroup
	for range min(taskCount, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(runWorker)
	}
	runWorker()
	workers.Wait()
	if cause := firstPanic.Load(); cause != nil {
		panic(*cause)
	}
}
