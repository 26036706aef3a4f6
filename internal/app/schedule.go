package app

import (
	"context"
	"slices"
	"time"

	"harvest/harvest/seeds"
)

// A Schedule is a harvest that repeats.
type Schedule struct {
	// Interval is the time between the starts of two harvests.
	Interval time.Duration
	// Source is read again for each harvest, and takes the place of Options.Seeds.
	Source  SeedSource
	Options HarvestOptions
	// ReportResult is called after each harvest that ends without an error.
	ReportResult func(HarvestResult)
}

// RunSchedule harvests at once and then at each interval, until ctx is cancelled. A failed harvest is logged
// and recorded, and the schedule goes on.
func (a *App) RunSchedule(ctx context.Context, schedule Schedule) {
	ticks := time.Tick(schedule.Interval)
	for ctx.Err() == nil {
		if isNextDue := a.runScheduledHarvest(ctx, schedule, ticks); isNextDue {
			continue
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// runScheduledHarvest runs one harvest, and reports whether the next is due already. A slow site can make it outlast
// the interval, so it checks the seeds at each tick: if they have changed it stops, and the next harvest resumes it.
func (a *App) runScheduledHarvest(ctx context.Context, schedule Schedule, ticks <-chan time.Time) (isNextDue bool) {
	options := schedule.Options
	options.RefreshInterval = schedule.Interval
	options.Seeds = a.loadScheduledSeeds(ctx, schedule.Source)
	if options.Seeds == nil {
		return false
	}
	harvestCtx, cancelHarvest := context.WithCancel(ctx)
	defer cancelHarvest()
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err := a.RunHarvest(harvestCtx, options)
		if err == nil {
			schedule.ReportResult(result)
		} else if harvestCtx.Err() == nil {
			a.logFailedHarvest(err)
		}
	}()
	for {
		select {
		case <-done:
			return isNextDue
		case <-ticks:
			isNextDue = true
			currentSeeds := a.loadScheduledSeeds(ctx, schedule.Source)
			if currentSeeds != nil && !slices.EqualFunc(currentSeeds, options.Seeds, haveSameOptions) {
				cancelHarvest()
			}
		}
	}
}

func haveSameOptions(a, b *seeds.Seed) bool { return a.String() == b.String() }

// loadScheduledSeeds returns nil, after recording the failure, where the seeds cannot be read.
func (a *App) loadScheduledSeeds(ctx context.Context, source SeedSource) []*seeds.Seed {
	loadedSeeds, err := source.LoadSeeds()
	if err != nil {
		a.RecordHarvestFailure(ctx, err)
		a.logFailedHarvest(err)
	}
	return loadedSeeds
}

func (a *App) logFailedHarvest(err error) {
	a.logger.Error("the harvest failed, and is attempted again at the next interval", "cause", err)
}
