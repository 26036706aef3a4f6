// Package trap detects crawler traps: unbounded URL spaces such as calendars and facet combinations.
// It distinguishes them from large catalogues by whether pages have new content, not by the form of their URLs.
// It does no I/O.
//
// A page is productive if it has new content, or leads to new content through a few links. A URL template whose
// pages have stopped being productive is a trap.
package trap

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	"harvest/internal/model"
)

const (
	// maxUnproductiveStreak is the number of consecutive unproductive pages that makes a template a trap.
	maxUnproductiveStreak = 100
	// After pathSoftLimit unproductive pages on one path, each template of that path is limited to a streak of
	// trialPageCount for each of its productive pages. After pathHardLimit, no new template of that path is tried.
	pathSoftLimit  = 300
	pathHardLimit  = 2 * pathSoftLimit
	trialPageCount = 3
	// maxLinkDistance is the most links between a productive page and new content.
	// It stops two calendars that link to each other.
	maxLinkDistance = 3
	// maxTemplates bounds memory. Above it, all statistics are reset.
	maxTemplates     = 50_000
	maxReportedTraps = 10
)

// templateStats are the statistics of the pages of one URL template.
type templateStats struct {
	pageCount          int
	productiveCount    int
	unproductiveStreak int
	// lastProductivePage has, for each link distance to new content, the pageCount at the last such page.
	lastProductivePage [maxLinkDistance + 1]int
}

// getLinkDistance returns the fewest links between the template's recent pages and new content.
func (s *templateStats) getLinkDistance() int {
	for distance, pageNumber := range s.lastProductivePage {
		if s.pageCount-pageNumber < maxUnproductiveStreak {
			return distance
		}
	}
	return maxLinkDistance + 1
}

// isCatalogue reports whether the template's pages have new content themselves, and at least half are productive.
func (s *templateStats) isCatalogue() bool {
	return s.getLinkDistance() == 0 && s.productiveCount >= trialPageCount && 2*s.productiveCount >= s.pageCount
}

// A Detector detects the traps of one site in one pass. The zero value is ready, and safe for concurrent use.
type Detector struct {
	mutex                   sync.Mutex
	statsByTemplate         map[urlTemplate]*templateStats
	unproductiveCountByPath map[string]int
	trapNames               map[string]bool
}

// DetectTrap returns the reason not to follow a newly discovered URL, or the zero reason if it is in no trap.
func (d *Detector) DetectTrap(url string) model.Reason {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	trapName, reason := d.findTrap(url)
	if !reason.IsZero() && len(d.trapNames) < maxReportedTraps {
		if d.trapNames == nil {
			d.trapNames = map[string]bool{}
		}
		d.trapNames[trapName] = true
	}
	return reason
}

func (d *Detector) findTrap(url string) (trapName string, reason model.Reason) {
	if sequence := findRepeatedSegments(url); sequence != "" {
		reason = model.NewReason(model.ReasonTrapRepeatedSegments, sequence, strconv.Itoa(maxRepetitions))
		return sequence + " repeated", reason
	}
	if len(d.unproductiveCountByPath) == 0 {
		return "", model.Reason{}
	}
	template, _ := buildURLTemplate(url)
	stats := d.statsByTemplate[template]
	if stats != nil && stats.unproductiveStreak >= maxUnproductiveStreak {
		trapName = template.String()
		return trapName, model.NewReason(model.ReasonTrapURLTemplate, strconv.Itoa(maxUnproductiveStreak), trapName)
	}
	if exceedsPathLimit(stats, d.unproductiveCountByPath[template.path]) {
		reason = model.NewReason(model.ReasonTrapQueryVariants, strconv.Itoa(pathSoftLimit), template.path)
		return template.path + "?…", reason
	}
	return "", model.Reason{}
}

// exceedsPathLimit reports whether a template is a trap because its path has had unproductiveCount
// unproductive pages. stats is nil for a new template.
func exceedsPathLimit(stats *templateStats, unproductiveCount int) bool {
	if stats == nil {
		return unproductiveCount >= pathHardLimit
	}
	maxStreak := trialPageCount * max(1, stats.productiveCount)
	return unproductiveCount >= pathSoftLimit && stats.unproductiveStreak >= maxStreak
}

// ListTraps returns the sorted names of the first traps that [Detector.DetectTrap] has reported.
func (d *Detector) ListTraps() []string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return slices.Sorted(maps.Keys(d.trapNames))
}

// RecordPage updates the statistics with the page at url, and reports whether that page was unproductive.
// unseenLinks are the page's links to URLs that are in scope and not yet discovered.
func (d *Detector) RecordPage(url string, hasNewContent bool, unseenLinks []string) (isUnproductive bool) {
	template, hasVariants := buildURLTemplate(url)
	if !hasVariants {
		return false
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	stats := d.getOrCreateStats(template)
	distance := 0
	if !hasNewContent {
		distance = 1 + d.getMinLinkDistance(template, unseenLinks)
	}
	stats.pageCount++
	if distance > maxLinkDistance {
		stats.unproductiveStreak++
		d.unproductiveCountByPath[template.path]++
		return true
	}
	stats.lastProductivePage[distance] = stats.pageCount
	stats.unproductiveStreak = 0
	stats.productiveCount++
	return false
}

func (d *Detector) getOrCreateStats(template urlTemplate) *templateStats {
	if d.statsByTemplate == nil || len(d.statsByTemplate) > maxTemplates {
		d.statsByTemplate = map[urlTemplate]*templateStats{}
		d.unproductiveCountByPath = map[string]int{}
	}
	stats, ok := d.statsByTemplate[template]
	if !ok {
		stats = &templateStats{}
		d.statsByTemplate[template] = stats
	}
	return stats
}

// getMinLinkDistance returns the fewest links between any of links and new content, at most maxLinkDistance.
// source is the template of the page that has the links. A link to an unknown template counts as new content.
func (d *Detector) getMinLinkDistance(source urlTemplate, links []string) int {
	minDistance := maxLinkDistance
	for _, link := range links {
		template, _ := buildURLTemplate(link)
		if template == source {
			continue
		}
		stats := d.statsByTemplate[template]
		// Another parameter combination on the same path counts only once it has proved to be a catalogue.
		if template.path == source.path && (stats == nil || !stats.isCatalogue()) {
			continue
		}
		if _, reason := d.findTrap(link); !reason.IsZero() {
			continue
		}
		if stats == nil {
			return 0
		}
		minDistance = min(minDistance, stats.getLinkDistance())
	}
	return minDistance
}
