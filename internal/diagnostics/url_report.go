// Package diagnostics explains the state of a harvest to its operator: why a URL is in the index or not,
// and what each site needs. It reads the store, and renders the stored reason codes.
package diagnostics

import (
	"context"
	"iter"
	"strings"
	"time"

	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// A URLReport is the outcome of one URL, with its reason rendered.
type URLReport struct {
	URL       string        `json:"url"`
	Outcome   model.Outcome `json:"outcome"`
	Detail    string        `json:"detail"`
	Referrer  string        `json:"referrer"`
	CheckedAt time.Time     `json:"checked_at,omitzero"`
	// InIndex can be true with an outcome other than indexed: a failed request leaves the stored page as it was.
	InIndex bool `json:"in_index"`
}

func newURLReport(status store.URLStatus, reasons ...model.Reason) URLReport {
	if status.InIndex && status.Outcome != model.OutcomeIndexed {
		reasons = append(reasons, model.NewReason(model.ReasonStillIndexed))
	}
	return URLReport{
		URL: status.URL, Outcome: status.Outcome, Detail: i18n.FormatReasons(reasons),
		Referrer: status.Referrer, CheckedAt: status.CheckedAt, InIndex: status.InIndex,
	}
}

func newTakedownReport(status store.URLStatus) URLReport {
	status.Outcome = model.OutcomeRemoved
	status.InIndex = false
	return newURLReport(status, model.NewReason(model.ReasonTakenDown))
}

// ExplainURL says why url is in the index, or is not.
func ExplainURL(ctx context.Context, harvestStore *store.Store, url string) (URLReport, error) {
	if len(url) > harvestStore.GetMaxURLLength() {
		return newURLReport(
			store.URLStatus{URL: url, Outcome: model.OutcomeError},
			model.NewReason(model.ReasonURLTooLong),
		), nil
	}
	status, err := harvestStore.GetURLStatus(ctx, url)
	if err != nil {
		return URLReport{}, err
	}
	takedowns, err := harvestStore.GetTakedowns(ctx)
	if err != nil || takedowns.Covers(url) {
		return newTakedownReport(status), err
	}
	if status.Outcome == "" || status.Outcome == model.OutcomeOutOfScope && status.Reason.IsZero() {
		document, err := resolve.NewDocumentReader(harvestStore).GetDocument(ctx, url)
		if err != nil {
			return URLReport{}, err
		}
		if document != nil {
			status.Outcome = model.OutcomeIndexed
			status.InIndex = true
			return newURLReport(
				status,
				model.NewReason(model.ReasonIndexedByRecord, strings.TrimSuffix(document.Seed, " oai")),
			), nil
		}
	}
	switch status.Outcome {
	case "":
		return explainUndiscoveredURL(ctx, harvestStore, url)
	case model.OutcomeRedirect:
		return explainRedirect(ctx, harvestStore, status)
	}
	return newURLReport(status, status.GetReason()), nil
}

func explainRedirect(ctx context.Context, harvestStore *store.Store, status store.URLStatus) (URLReport, error) {
	target, err := harvestStore.GetURLStatus(ctx, status.TargetURL)
	if target.Outcome == "" || target.Outcome == model.OutcomeIndexed {
		return newURLReport(status, status.GetReason()), err
	}
	return newURLReport(
		status,
		model.NewReason(model.ReasonRedirectNotIndexed, target.URL, string(target.Outcome)),
	), err
}

// IterateURLStatuses yields a report for each URL. An empty site or outcome matches all.
// The outcome removed also yields whole sites, and URLs that were taken down before they were discovered.
func IterateURLStatuses(
	ctx context.Context, harvestStore *store.Store, site string, outcome model.Outcome,
) iter.Seq2[URLReport, error] {
	return func(yield func(URLReport, error) bool) {
		takedowns, err := harvestStore.GetTakedowns(ctx)
		if err != nil {
			yield(URLReport{}, err)
			return
		}
		isListed := map[string]bool{}
		for status, err := range harvestStore.IterateURLStatuses(ctx, site, outcome) {
			if outcome == model.OutcomeRemoved {
				isListed[status.URL] = true
			}
			if !yield(newURLReport(status, status.GetReason()), err) {
				return
			}
		}
		if outcome != model.OutcomeRemoved {
			return
		}
		for _, target := range takedowns.ListTargets() {
			isOnSite := site == "" || site == target || site == urlutil.GetSite(target)
			if isOnSite && !isListed[target] && !yield(newTakedownReport(store.URLStatus{URL: target}), nil) {
				return
			}
		}
	}
}
