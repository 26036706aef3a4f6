package crawl

import (
	"context"
	"strconv"
	"strings"

	"harvest/harvest"
	"harvest/harvest/robots"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// An exclusionFilter applies what the operator and the site's owner forbid: takedowns, the scope, exclude= and
// robots.txt. A stored page that is forbidden is deleted at once, without the removal policy.
type exclusionFilter struct {
	site    *harvest.Site
	store   *store.Store
	origins *originCache
	state   *stopState
	// outOfScopeURLs are the stored pages that were skipped because no seed covers them any more.
	outOfScopeURLs []string
}

func (f *exclusionFilter) filterURL(ctx context.Context, task *fetchTask) (filterDecision, error) {
	url := task.entry.URL
	if f.site.GetTakedowns().Covers(url) {
		return rejectAndDelete(model.OutcomeRemoved, model.Reason{}), nil
	}
	if task.seed == nil || task.entry.IsTruncated {
		return f.filterOutOfScopeURL(ctx, task)
	}
	if pattern := seeds.FindMatchingPattern(task.seed.Exclude, url); pattern != nil {
		return rejectExcluded(pattern), nil
	}
	var err error
	task.origin, err = f.origins.getOrigin(ctx, url)
	if task.origin == nil {
		return filterDecision{action: filterStop}, err
	}
	return f.applyRobotsRules(task), nil
}

// applyRobotsRules also sets the task's noIndexReason.
func (f *exclusionFilter) applyRobotsRules(task *fetchTask) filterDecision {
	url := task.entry.URL
	rules := task.origin.rules
	if rules.FetchError != nil {
		return rejectURL(model.OutcomeError, model.GetErrorReason(rules.FetchError))
	}
	if verdict := rules.Check(url); !verdict.Allowed {
		return rejectDisallowed(verdict)
	}
	if pattern := seeds.FindMatchingPattern(task.seed.NoIndex, url); pattern != nil {
		task.noIndexReason = model.NewReason(model.ReasonSeedNoIndex, pattern.String())
	} else if verdict := rules.CheckIndex(url); !verdict.Allowed {
		task.noIndexReason = model.NewReason(model.ReasonRobotsNoIndex, strconv.Itoa(verdict.Line), verdict.Rule)
	}
	if !f.state.isStopped() {
		f.state.stopForError(rules.CheckVisitTime())
	}
	if f.state.isStopped() {
		return filterDecision{action: filterStop}
	}
	return filterDecision{}
}

// filterOutOfScopeURL deletes a page that has left the scope only if robots.txt or a seed's exclude= forbids it now.
func (f *exclusionFilter) filterOutOfScopeURL(ctx context.Context, task *fetchTask) (filterDecision, error) {
	url := task.entry.URL
	if !task.entry.HasPage() {
		return rejectOutOfScope(task, model.Reason{}), nil
	}
	if known := f.origins.byURL[urlutil.GetOrigin(url)]; known != nil && known.rules.FetchError == nil {
		if verdict := known.rules.Check(url); !verdict.Allowed {
			return rejectDisallowed(verdict), nil
		}
	}
	for _, seed := range f.site.ListSeeds() {
		pattern := seeds.FindMatchingPattern(seed.Exclude, url)
		if pattern == nil {
			continue
		}
		seedKey, err := f.store.GetSourceSeedKey(ctx, url)
		if err != nil || isPathPattern(pattern) || seedKey == seed.GetKey() {
			return rejectExcluded(pattern), err
		}
	}
	f.outOfScopeURLs = append(f.outOfScopeURLs, url)
	return rejectOutOfScope(task, model.Reason{}), nil
}

// isPathPattern reports whether pattern starts with a literal path. Such a pattern applies to the pages of any seed,
// whereas one like *.pdf is meant for its own seed's pages.
func isPathPattern(pattern *robots.Pattern) bool {
	text := pattern.String()
	return len(text) > 1 && !strings.Contains(text[:2], "*")
}

func rejectDisallowed(verdict robots.Verdict) filterDecision {
	reason := model.NewReason(model.ReasonRobotsDisallowed, strconv.Itoa(verdict.Line), verdict.Rule)
	return rejectAndDelete(model.OutcomeRobotsTxt, reason)
}

func rejectExcluded(pattern *robots.Pattern) filterDecision {
	return rejectAndDelete(model.OutcomeOutOfScope, model.NewReason(model.ReasonExcluded, pattern.String()))
}
