package app

import (
	"context"
	"time"

	"harvest/harvest/response"
	"harvest/harvest/seeds"
)

// DefaultAgent is the crawler's product token, unless the operator chooses another.
const DefaultAgent = "harvestbot"

// HarvestDemo harvests the seeds file of the built-in sample web, with no delay between requests.
func (a *App) HarvestDemo(ctx context.Context, seedsFile string) (HarvestResult, error) {
	defaults := seeds.GetDefaults()
	defaults.Delay = 0
	demoSeeds, err := seeds.Parse([]byte(seedsFile), defaults)
	if err != nil {
		return HarvestResult{}, err
	}
	return a.RunHarvest(ctx, HarvestOptions{
		Seeds:      demoSeeds,
		Client:     ClientOptions{Timeout: time.Minute, Agent: DefaultAgent},
		Classifier: response.Options{Agent: DefaultAgent},
	})
}
