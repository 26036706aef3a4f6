package coverage

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"harvest/metadata"
)

// An accumulator sums the features of a set of documents.
type accumulator struct {
	name          string
	documentCount int
	countsBySite  map[string]*siteCounts
	// valueFrequencies counts the documents that have each value hash. It is nil if distinct values are not counted.
	valueFrequencies    map[uint64]int32
	valueCounts         [elementCount]int
	distinctValueCounts [elementCount]int
	elementsPerDocument [elementCount + 1]int

	withCollectionCount, withFramesCount, withRobotsTagsCount int
}

func newAccumulator(name string, countsDistinctValues bool) *accumulator {
	created := &accumulator{name: name, countsBySite: map[string]*siteCounts{}}
	if countsDistinctValues {
		created.valueFrequencies = map[uint64]int32{}
	}
	return created
}

func (a *accumulator) addDocument(site string, features documentFeatures) {
	counts := a.countsBySite[site]
	if counts == nil {
		counts = &siteCounts{}
		a.countsBySite[site] = counts
	}
	a.documentCount++
	counts.documentCount++
	for i := range counts.withElement {
		counts.withElement[i] += convertBoolToInt(features.elements.contains(i))
	}
	for _, value := range features.values {
		a.addValue(value)
	}
	a.elementsPerDocument[bits.OnesCount16(uint16(features.elements&^(1<<anyElementIndex)))]++
	a.withCollectionCount += convertBoolToInt(features.declaresCollection)
	a.withFramesCount += convertBoolToInt(features.hasFrames)
	a.withRobotsTagsCount += convertBoolToInt(features.hasRobotsTags)
}

func (a *accumulator) addValue(value elementValue) {
	a.valueCounts[value.elementIndex]++
	if value.hash == 0 || a.valueFrequencies == nil {
		return
	}
	// Comparing the map's sizes detects a new key without a second lookup.
	previousSize := len(a.valueFrequencies)
	a.valueFrequencies[value.hash]++
	a.distinctValueCounts[value.elementIndex] += len(a.valueFrequencies) - previousSize
}

func (a *accumulator) computeStatistics() Statistics {
	// The sites are sorted so that the bootstrap is deterministic.
	sites := make([]*siteCounts, 0, len(a.countsBySite))
	for _, site := range slices.Sorted(maps.Keys(a.countsBySite)) {
		sites = append(sites, a.countsBySite[site])
	}
	prevalences := computePrevalences(sites)
	statistics := Statistics{
		DocumentCount:       a.documentCount,
		DublinCoreCount:     prevalences[anyElementIndex].DocumentCount,
		SiteCount:           len(sites),
		AnyElement:          prevalences[anyElementIndex],
		Elements:            make(map[metadata.Element]*ElementUsage, elementCount),
		ElementsPerDocument: a.elementsPerDocument,
		WithCollectionCount: a.withCollectionCount,
		WithFramesCount:     a.withFramesCount,
		WithRobotsTagsCount: a.withRobotsTagsCount,
	}
	elementUseCount := 0
	for i, element := range elements {
		statistics.Elements[element] = &ElementUsage{
			Prevalence:         prevalences[i],
			ValueCount:         a.valueCounts[i],
			DistinctValueCount: a.distinctValueCounts[i],
		}
		elementUseCount += prevalences[i].DocumentCount
	}
	statistics.MeanElements = computeRatio(elementUseCount, statistics.DublinCoreCount)
	return statistics
}

// An accumulatorMap has one accumulator for each group key.
type accumulatorMap map[string]*accumulator

func (m accumulatorMap) getOrCreate(key, name string, countsDistinctValues bool) *accumulator {
	group := m[key]
	if group == nil {
		// key and name are substrings of a decoded document, and would retain its whole buffer.
		group = newAccumulator(strings.Clone(name), countsDistinctValues)
		m[strings.Clone(key)] = group
	}
	return group
}

// buildLargestGroups returns at most limit groups, in descending order of document count.
func (m accumulatorMap) buildLargestGroups(limit int) []Group {
	keys := slices.SortedFunc(maps.Keys(m), func(left, right string) int {
		return cmp.Or(m[right].documentCount-m[left].documentCount, strings.Compare(left, right))
	})
	var groups []Group
	for _, key := range keys[:min(limit, len(keys))] {
		group := Group{Name: m[key].name, Statistics: m[key].computeStatistics()}
		if key != group.Name {
			group.Key = key
		}
		groups = append(groups, group)
	}
	return groups
}

func convertBoolToInt(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// computeRatio treats a denominator of 0 as 1, so that a share of an empty set is 0.
func computeRatio(numerator, denominator int) float64 {
	return float64(numerator) / float64(max(1, denominator))
}
