package store

import (
	"encoding/hex"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/model"
	"harvest/internal/urlutil"
)

// A target of a takedown is a URL, a site, or a key with one of these prefixes. A key contains no text of the page.
const (
	exactCopyKeyPrefix = "="
	nearCopyKeyPrefix  = "~"
	recordKeyPrefix    = "@"
)

// Takedowns is what the operator has removed: URLs and sites, with the keys of their copies and records.
// The zero value is empty.
type Takedowns struct {
	targets map[string]bool
	// originalsByTitleHash has the encoded part of each near copy key.
	originalsByTitleHash map[string][]string
}

func newTakedowns(targets map[string]bool) Takedowns {
	takedowns := Takedowns{targets: targets, originalsByTitleHash: map[string][]string{}}
	for target := range targets {
		if key, ok := strings.CutPrefix(target, nearCopyKeyPrefix); ok {
			titleHash, original, _ := strings.Cut(key, " ")
			takedowns.originalsByTitleHash[titleHash] = append(takedowns.originalsByTitleHash[titleHash], original)
		}
	}
	return takedowns
}

// IsEmpty reports whether nothing is taken down.
func (t Takedowns) IsEmpty() bool { return len(t.targets) == 0 }

// HasTarget reports whether target, a URL or a site, is itself taken down.
func (t Takedowns) HasTarget(target string) bool { return t.targets[target] }

// Covers reports whether url or its site is taken down.
func (t Takedowns) Covers(url string) bool {
	return !t.IsEmpty() && (t.targets[url] || t.targets[urlutil.GetSite(url)])
}

// CoversCopy reports whether source is an exact copy, a near copy or a variant of a page that is taken down.
func (t Takedowns) CoversCopy(source *EncodedSource) bool {
	return !t.IsEmpty() && source.Summary.Fingerprint != 0 && t.coversSummary(source.URL, source.Summary)
}

func (t Takedowns) coversSummary(url string, summary model.SourceSummary) bool {
	if t.targets[buildExactCopyKey(url, summary.Fingerprint)] {
		return true
	}
	summary.Title = hashTitle(summary.Title)
	return slices.ContainsFunc(t.originalsByTitleHash[summary.Title], func(encoded string) bool {
		encodedSummary, originalURL, _ := strings.Cut(encoded, " ")
		original := model.SummarizedPage{URL: originalURL, Summary: &model.SourceSummary{}}
		summaryBytes, err := hex.DecodeString(encodedSummary)
		return err == nil && decode(string(summaryBytes), original.Summary, visitSummaryFields) == nil &&
			model.IsCopy(model.SummarizedPage{URL: url, Summary: &summary}, original)
	})
}

func (t Takedowns) coversSource(source *EncodedSource) bool {
	if source.RecordKey != "" && (t.Covers(source.SeedKey) || t.targets[recordKeyPrefix+source.RecordKey]) {
		return true
	}
	return t.Covers(source.URL) || t.CoversCopy(source)
}

// IterateTargets yields the URLs, sites and keys, in no particular order.
func (t Takedowns) IterateTargets() iter.Seq[string] { return maps.Keys(t.targets) }

// ListTargets returns the URLs and sites, sorted.
func (t Takedowns) ListTargets() []string {
	return slices.DeleteFunc(slices.Sorted(t.IterateTargets()), func(target string) bool {
		return strings.ContainsAny(target[:1], exactCopyKeyPrefix+nearCopyKeyPrefix+recordKeyPrefix)
	})
}

// buildExactCopyKey returns the key that all exact copies of a page on its site share.
func buildExactCopyKey(url string, fingerprint int64) string {
	return fmt.Sprintf("%s%x %s", exactCopyKeyPrefix, fingerprint, urlutil.GetSite(url))
}

// buildCopyKeys returns the keys that recognize the copies of the page at url. A page without text has none.
func buildCopyKeys(url string, summary *model.SourceSummary) []string {
	if summary.Fingerprint == 0 {
		return nil
	}
	hashes := model.SourceSummary{
		Title: hashTitle(summary.Title), MinHash: summary.MinHash,
		CanonicalURL: summary.CanonicalURL, LeadHash: summary.LeadHash,
	}
	nearCopyKey := fmt.Sprintf("%s%s %x %s", nearCopyKeyPrefix, hashes.Title, encode(&hashes, visitSummaryFields), url)
	return []string{buildExactCopyKey(url, summary.Fingerprint), nearCopyKey}
}

func hashTitle(title string) string { return strconv.FormatUint(xxhash.Sum64String(title), 36) }
