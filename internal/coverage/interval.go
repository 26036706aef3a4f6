package coverage

import (
	"math"
	"math/rand/v2"
)

const (
	bootstrapResampleCount = 1000
	// bootstrapRandomSeed is fixed, so that a report is reproducible.
	bootstrapRandomSeed = 15
)

// siteCounts has the counts of one site, which is one cluster of the sample.
type siteCounts struct {
	documentCount int
	// withElement counts the documents that have each element, by element index.
	withElement [elementCount + 1]int
}

func (c *siteCounts) addCounts(other *siteCounts) {
	c.documentCount += other.documentCount
	for i, count := range other.withElement {
		c.withElement[i] += count
	}
}

func (c *siteCounts) computeShare(elementIndex int) float64 {
	return computeRatio(c.withElement[elementIndex], c.documentCount)
}

// computePrevalences returns the prevalence of each element on sites, by element index.
func computePrevalences(sites []*siteCounts) [elementCount + 1]Prevalence {
	var prevalences [elementCount + 1]Prevalence
	var total siteCounts
	var shareSums [elementCount + 1]float64
	for _, site := range sites {
		total.addCounts(site)
		for i, count := range site.withElement {
			prevalences[i].SiteCount += convertBoolToInt(count > 0)
			shareSums[i] += site.computeShare(i)
		}
	}
	variances := estimateVariances(sites, &total)
	for i, count := range total.withElement {
		prevalence := &prevalences[i]
		prevalence.DocumentCount = count
		prevalence.Share = total.computeShare(i)
		prevalence.SiteMean = shareSums[i] / float64(max(1, len(sites)))
		prevalence.Interval = computeWilsonInterval(prevalence.Share, variances[i], sites, total.documentCount)
	}
	return prevalences
}

// estimateVariances returns the variance of each element's share by the cluster bootstrap.
// It resamples whole sites, because the pages of one site share a template and are not independent.
func estimateVariances(sites []*siteCounts, total *siteCounts) [elementCount + 1]float64 {
	var variances [elementCount + 1]float64
	if len(sites) < 2 {
		return variances
	}
	random := rand.New(rand.NewPCG(bootstrapRandomSeed, 0))
	for range bootstrapResampleCount {
		var resample siteCounts
		for range len(sites) - 1 { // drawing n-1 of n clusters makes the estimate unbiased (Rao and Wu)
			resample.addCounts(sites[random.IntN(len(sites))])
		}
		for i := range variances {
			deviation := resample.computeShare(i) - total.computeShare(i)
			variances[i] += deviation * deviation / bootstrapResampleCount
		}
	}
	return variances
}

// computeWilsonInterval returns the 95% Wilson score interval of share for the effective sample size: the number of
// independent documents that would have the given variance. Bootstrap percentile intervals are not used, because
// they are too narrow for a few dozen sites, and have zero width for a share of 0 or 1.
func computeWilsonInterval(share, variance float64, sites []*siteCounts, documentCount int) [2]float64 {
	if len(sites) < 2 {
		return [2]float64{0, 1}
	}
	sampleSize := computeEffectiveSiteCount(sites, documentCount)
	quantile := approximateStudentT(max(1, sampleSize-1))
	if share > 0 && share < 1 {
		sampleSize = min(float64(documentCount), share*(1-share)/variance)
	}
	center := share + quantile*quantile/(2*sampleSize)
	margin := quantile * math.Sqrt(share*(1-share)/sampleSize+quantile*quantile/(4*sampleSize*sampleSize))
	denominator := 1 + quantile*quantile/sampleSize
	lowerBound := max(0, min(share, (center-margin)/denominator))
	upperBound := min(1, max(share, (center+margin)/denominator))
	return [2]float64{lowerBound, upperBound}
}

// computeEffectiveSiteCount returns the number of equal-sized sites that would be as informative as sites (Kish).
func computeEffectiveSiteCount(sites []*siteCounts, documentCount int) float64 {
	var squaredWeightSum float64
	for _, site := range sites {
		squaredWeightSum += math.Pow(computeRatio(site.documentCount, documentCount), 2)
	}
	return 1 / squaredWeightSum
}

// approximateStudentT returns the 97.5th percentile of Student's t distribution, by its series in 1/degreesOfFreedom.
func approximateStudentT(degreesOfFreedom float64) float64 {
	return 1.96 + (2.3723+(2.8225+(2.5558+1.5895/degreesOfFreedom)/degreesOfFreedom)/degreesOfFreedom)/degreesOfFreedom
}
