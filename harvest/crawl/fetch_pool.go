package crawl

import (
	"context"
	"sync"
)

// A fetchResult is what the fetch pool returns for a task. err is set for a failure that is not the page's own.
type fetchResult struct {
	task   *fetchTask
	result urlResult
	err    error
}

// A fetchPool runs the fetch tasks of one site, on goroutines that it starts as they are needed.
type fetchPool struct {
	fetcher *pageFetcher
	ctx     context.Context
	cancel  context.CancelFunc
	tasks   chan *fetchTask
	results chan fetchResult

	goroutines                sync.WaitGroup
	goroutineCount, taskCount int
}

func newFetchPool(ctx context.Context, fetcher *pageFetcher, size int) *fetchPool {
	pool := &fetchPool{fetcher: fetcher, tasks: make(chan *fetchTask, size), results: make(chan fetchResult, size)}
	pool.ctx, pool.cancel = context.WithCancel(ctx)
	return pool
}

func (p *fetchPool) hasCapacity() bool { return p.taskCount < cap(p.tasks) }

func (p *fetchPool) isIdle() bool { return p.taskCount == 0 }

func (p *fetchPool) startTask(task *fetchTask) {
	p.taskCount++
	if p.goroutineCount < p.taskCount {
		p.goroutineCount++
		p.goroutines.Go(p.runTasks)
	}
	p.tasks <- task
}

func (p *fetchPool) runTasks() {
	for task := range p.tasks {
		result, err := p.fetcher.fetchPage(p.ctx, task)
		p.results <- fetchResult{task: task, result: result, err: err}
	}
}

// markFinished is called for each element that is received from results.
func (p *fetchPool) markFinished() { p.taskCount-- }

// stop cancels the tasks in flight, and waits for the goroutines.
func (p *fetchPool) stop() {
	p.cancel()
	close(p.tasks)
	p.goroutines.Wait()
}
