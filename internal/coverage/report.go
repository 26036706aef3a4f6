// Package coverage measures how many harvested documents have Dublin Core metadata, and checks its quality.
// It reads each document's metadata once, and its report is deterministic for a given store.
package coverage

import (
	"time"

	"harvest/internal/model"
	"harvest/metadata"
)

// A Report is the result of a coverage analysis. Its own Statistics cover all indexed documents.
type Report struct {
	Version string   `json:"version"`
	Seeds   []string `json:"seeds"`
	// HarvestedFrom is when the oldest document was fetched.
	HarvestedFrom time.Time `json:"harvested_from,omitzero"`
	// HarvestedTo is when a document was last fetched or revalidated.
	HarvestedTo time.Time `json:"harvested_to,omitzero"`
	// ExcludedURLs counts the discovered URLs that produced no document, by outcome.
	ExcludedURLs model.OutcomeCounts `json:"left_out"`
	// Notes list the sites that were sampled, incompletely harvested or unreachable.
	Notes []string `json:"notes,omitempty"`

	Statistics
	// Kinds has separate statistics for pages, files and OAI-PMH records, if there is more than one kind.
	Kinds []Group `json:"kinds,omitempty"`
	// Kind is the kind of all documents, if there is only one.
	Kind metadata.Kind `json:"kind,omitempty"`

	// Terms, Schemes, Syntaxes and Spellings count the documents that use each name.
	Terms     []Count `json:"terms"`
	Schemes   []Count `json:"schemes"`
	Syntaxes  []Count `json:"syntaxes"`
	Spellings []Count `json:"spellings"`
	// TopValues has the most frequent values of each element, among those that occur in at least two documents.
	TopValues map[metadata.Element][]Count `json:"commonest"`

	Issues []IssueSummary   `json:"findings"`
	Robots RobotsStatistics `json:"robots"`

	GroupBy Grouping `json:"by,omitempty"`
	Groups  []Group  `json:"groups,omitempty"`
}

// Statistics describe one set of documents.
type Statistics struct {
	DocumentCount int `json:"documents"`
	// DublinCoreCount is the number of documents that have any Dublin Core.
	DublinCoreCount int `json:"with_dc"`
	SiteCount       int `json:"sites"`
	// AnyElement is the prevalence of any Dublin Core.
	AnyElement Prevalence                         `json:"any"`
	Elements   map[metadata.Element]*ElementUsage `json:"elements"`
	// ElementsPerDocument is a histogram: entry i counts the documents that have i distinct elements.
	ElementsPerDocument [elementCount + 1]int `json:"elements_per_document"`
	// MeanElements is the mean number of distinct elements in the documents that have Dublin Core.
	MeanElements float64 `json:"mean_elements"`

	// These count the documents that declare a collection, use frames, and have robots tags.
	WithCollectionCount int `json:"declare_collection"`
	WithFramesCount     int `json:"use_frames"`
	WithRobotsTagsCount int `json:"carry_robots_tags"`

	// Change is set by [Report.CompareWith] if the previous report has statistics for the same set.
	Change *Change `json:"change,omitempty"`
}

// A Prevalence states how many documents and sites have an element.
type Prevalence struct {
	DocumentCount int `json:"documents"`
	// Share is DocumentCount as a fraction of all documents in the set.
	Share float64 `json:"share"`
	// Interval is the 95% confidence interval of Share in the population of similar sites.
	Interval [2]float64 `json:"interval"`
	// SiteCount is the number of sites that have the element in at least one document.
	SiteCount int `json:"sites"`
	// SiteMean is the unweighted mean of the sites' shares.
	SiteMean float64 `json:"site_mean"`
}

// An ElementUsage is the prevalence of one element, and the number of its values.
type ElementUsage struct {
	Prevalence
	ValueCount         int `json:"values"`
	DistinctValueCount int `json:"distinct"`
}

// A Group has the statistics of one site, collection, source, platform or kind.
type Group struct {
	Name string `json:"name"`
	// Key distinguishes collections that have the same name. It is empty if it would equal Name.
	Key string `json:"key,omitempty"`
	Statistics
}

// A Grouping is the attribute by which a report groups documents.
type Grouping string

// The groupings. A source is the syntax of a statement, so one document can be in several source groups.
const (
	BySite       Grouping = "site"
	ByCollection Grouping = "collection"
	BySource     Grouping = "source"
	ByPlatform   Grouping = "platform"
)

// A Count is the frequency of a name: usually the number of documents that have it.
type Count struct {
	Name      string `json:"name"`
	Frequency int    `json:"documents"`
}

// minSitesForInference is the smallest number of sites for which a report shows confidence intervals.
const minSitesForInference = 5

// SupportsInference reports whether there are enough sites to estimate the shares on other sites.
func (s Statistics) SupportsInference() bool { return s.SiteCount >= minSitesForInference }

// ListKindGroups returns one group for each kind of document, even if there is only one kind.
func (r *Report) ListKindGroups() []Group {
	if len(r.Kinds) > 0 {
		return r.Kinds
	}
	return []Group{{Name: string(r.Kind), Statistics: r.Statistics}}
}
