package coverage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"harvest/metadata"
)

// A Change is the difference between the statistics of two reports: the current value minus the previous one.
type Change struct {
	// Since is the HarvestedTo of the previous report.
	Since time.Time `json:"since,omitzero"`
	// SameSeeds is false if the reports have different seeds, so that a change may be due to a different sample.
	SameSeeds       bool                                   `json:"same_seeds"`
	DocumentDelta   int                                    `json:"documents"`
	DublinCoreDelta int                                    `json:"with_dc"`
	SiteDelta       int                                    `json:"sites"`
	AnyElement      PrevalenceChange                       `json:"any"`
	Elements        map[metadata.Element]*PrevalenceChange `json:"elements"`
}

// A PrevalenceChange is the change of one [Prevalence].
type PrevalenceChange struct {
	DocumentDelta int     `json:"documents"`
	PreviousShare float64 `json:"share_before"`
	// ShareDelta is between -1 and 1.
	ShareDelta float64 `json:"share"`
}

// ReadReport parses a report in JSON format. It also accepts UTF-16, in which PowerShell saves redirected output.
func ReadReport(input io.Reader) (*Report, error) {
	var report Report
	utf8Input := transform.NewReader(input, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	err := json.NewDecoder(utf8Input).Decode(&report)
	if err == nil && !report.hasAllElements() {
		err = errors.New(`the key "elements" does not have all 15 elements`)
	}
	if err != nil {
		return nil, fmt.Errorf("not a report from 'harvest coverage -format json': %w", err)
	}
	return &report, nil
}

func (s Statistics) hasAllElements() bool {
	return !slices.ContainsFunc(elements, func(element metadata.Element) bool { return s.Elements[element] == nil })
}

// CompareWith sets Change in the overall statistics of r, and in each kind and group that previous also has.
func (r *Report) CompareWith(previous *Report) {
	comparer := reportComparer{since: previous.HarvestedTo, sameSeeds: slices.Equal(r.Seeds, previous.Seeds)}
	r.Change = comparer.computeChange(r.Statistics, previous.Statistics)
	comparer.setGroupChanges(r.Kinds, previous.ListKindGroups())
	if r.GroupBy == previous.GroupBy {
		comparer.setGroupChanges(r.Groups, previous.Groups)
	} else if r.GroupBy != "" {
		r.Notes = append(r.Notes,
			fmt.Sprintf("The previous report was not saved with -by %s, so only the totals are compared.", r.GroupBy))
	}
}

// A reportComparer has the values that all changes between two reports have in common.
type reportComparer struct {
	since     time.Time
	sameSeeds bool
}

func (c reportComparer) setGroupChanges(current, previous []Group) {
	previousByKey := map[string]Statistics{}
	for _, group := range previous {
		previousByKey[cmp.Or(group.Key, group.Name)] = group.Statistics
	}
	for i, group := range current {
		if statistics := previousByKey[cmp.Or(group.Key, group.Name)]; statistics.hasAllElements() {
			current[i].Change = c.computeChange(group.Statistics, statistics)
		}
	}
}

func (c reportComparer) computeChange(current, previous Statistics) *Change {
	change := &Change{
		Since:           c.since,
		SameSeeds:       c.sameSeeds,
		DocumentDelta:   current.DocumentCount - previous.DocumentCount,
		DublinCoreDelta: current.DublinCoreCount - previous.DublinCoreCount,
		SiteDelta:       current.SiteCount - previous.SiteCount,
		AnyElement:      comparePrevalences(current.AnyElement, previous.AnyElement),
		Elements:        map[metadata.Element]*PrevalenceChange{},
	}
	for _, element := range elements {
		elementChange := comparePrevalences(current.Elements[element].Prevalence, previous.Elements[element].Prevalence)
		change.Elements[element] = &elementChange
	}
	return change
}

func comparePrevalences(current, previous Prevalence) PrevalenceChange {
	return PrevalenceChange{
		DocumentDelta: current.DocumentCount - previous.DocumentCount,
		PreviousShare: previous.Share,
		ShareDelta:    current.Share - previous.Share,
	}
}
