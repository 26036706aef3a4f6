package crawl

import (
	"context"
	"strconv"

	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/trap"
	"harvest/internal/model"
)

// A crawlLimitFilter rejects the URLs that are allowed but not worth a request: redirect loops, URLs that are too deep
// or not sampled, variants that Clean-param names, media files and crawler traps.
type crawlLimitFilter struct {
	sample  *sample
	cookies redirectCookies
	traps   *trap.Detector
	links   *linkBuilder
}

func (f *crawlLimitFilter) filterURL(_ context.Context, task *fetchTask) (filterDecision, error) {
	entry := task.entry
	if max(entry.RedirectCount, f.cookies[entry.URL].redirectCount) > fetch.MaxRedirects {
		return rejectURL(model.OutcomeError, model.NewReason(model.ReasonRedirectLoop)), nil
	}
	if task.hasDepthLimit() && entry.Depth > task.seed.Depth {
		reason := model.NewReason(model.ReasonTooDeep, strconv.Itoa(entry.Depth), strconv.Itoa(task.seed.Depth))
		return rejectOutOfScope(task, reason), nil
	}
	if f.sample.isActive() && !f.sample.admitEntry(entry) {
		return rejectOutOfScope(task, model.NewReason(model.ReasonNotSampled)), nil
	}
	if cleanURL := task.origin.rules.CleanURL(entry.URL); cleanURL != entry.URL {
		return filterDecision{
			action: filterReject,
			result: planRedirect(task, redirect{targetURL: cleanURL}, f.links),
		}, nil
	}
	if task.isSeedURL || entry.HasPage() {
		return filterDecision{}, nil
	}
	return f.filterNewURL(task), nil
}

func (f *crawlLimitFilter) filterNewURL(task *fetchTask) filterDecision {
	if response.HasUnsupportedExtension(task.entry.URL) {
		return rejectURL(model.OutcomeUnsupportedType, model.NewReason(model.ReasonMediaExtension))
	}
	if task.entry.InSitemap {
		return filterDecision{}
	}
	if reason := f.traps.DetectTrap(task.entry.URL); !reason.IsZero() {
		return rejectURL(model.OutcomeTrap, reason)
	}
	return filterDecision{}
}
