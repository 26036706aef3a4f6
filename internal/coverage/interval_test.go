package coverage

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A population is a distribution of sites' shares with a known mean. Each one is simulated as one element.
type population struct {
	name      string
	meanShare float64
	drawShare func(*rand.Rand) float64
}

var populations = []population{
	{"all pages or none", 0.3, func(random *rand.Rand) float64 {
		return float64(convertBoolToInt(random.Float64() < 0.3))
	}},
	{"uniform shares", 0.5, (*rand.Rand).Float64},
	{"mostly low shares", 1.0 / 3, func(random *rand.Rand) float64 { return math.Pow(random.Float64(), 2) }},
	{"equal shares", 0.6, func(*rand.Rand) float64 { return 0.6 }},
}

// simulateSites returns siteCount sites whose sizes have a log-normal distribution.
func simulateSites(random *rand.Rand, siteCount int) []*siteCounts {
	sites := make([]*siteCounts, siteCount)
	for i := range sites {
		site := &siteCounts{documentCount: 1 + int(30*math.Exp(random.NormFloat64()))}
		for elementIndex, simulated := range populations {
			share := simulated.drawShare(random)
			for range site.documentCount {
				site.withElement[elementIndex] += convertBoolToInt(random.Float64() < share)
			}
		}
		sites[i] = site
	}
	return sites
}

// measureIntervalCoverage returns, for each population, the fraction of trials whose interval contains its mean.
func measureIntervalCoverage(random *rand.Rand, siteCount, trialCount int) []float64 {
	hitCounts := make([]int, len(populations))
	for range trialCount {
		prevalences := computePrevalences(simulateSites(random, siteCount))
		for i, simulated := range populations {
			interval := prevalences[i].Interval
			hitCounts[i] += convertBoolToInt(interval[0] <= simulated.meanShare && simulated.meanShare <= interval[1])
		}
	}
	rates := make([]float64, len(populations))
	for i, hitCount := range hitCounts {
		rates[i] = computeRatio(hitCount, trialCount)
	}
	return rates
}

func TestComputePrevalences_IntervalContainsTrueShare(t *testing.T) {
	limits := struct {
		trialCount       int
		minRate, maxRate float64
	}{trialCount: 500, minRate: 0.91, maxRate: 0.98}
	if testing.Short() { // fewer trials have a larger sampling error, so the limits are wider
		limits.trialCount = 100
		limits.minRate = 0.86
		limits.maxRate = 1
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, siteCount := range []int{5, 20, 100} {
		for i, rate := range measureIntervalCoverage(random, siteCount, limits.trialCount) {
			t.Logf("%3d sites, %s: %.1f%%", siteCount, populations[i].name, 100*rate)
			// With few sites the interval is conservative, so maxRate applies only to 100 sites.
			if rate < limits.minRate || rate > limits.maxRate && siteCount == 100 {
				t.Errorf("%d sites, %s: the interval contains the true share in %.1f%% of trials, expected about 95%%",
					siteCount, populations[i].name, 100*rate)
			}
		}
	}
}
