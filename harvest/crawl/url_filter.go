package crawl

import (
	"context"

	"harvest/internal/model"
)

// A urlFilter decides whether the URL of a task is requested.
type urlFilter interface {
	filterURL(ctx context.Context, task *fetchTask) (filterDecision, error)
}

type filterAction int

const (
	filterAllow  filterAction = iota // the next filter decides, and after the last the URL is requested
	filterReject                     // the URL gets the decision's result without a request
	filterStop                       // the crawler has stopped, and the URL stays due
)

// A filterDecision is a filter's verdict. The zero value allows the URL.
type filterDecision struct {
	action filterAction
	result urlResult
}

// applyFilters returns the first decision that does not allow the URL of task.
func applyFilters(ctx context.Context, filters []urlFilter, task *fetchTask) (filterDecision, error) {
	for _, filter := range filters {
		decision, err := filter.filterURL(ctx, task)
		if decision.action != filterAllow || err != nil {
			return decision, err
		}
	}
	return filterDecision{}, nil
}

// rejectURL keeps what is stored for the URL.
func rejectURL(outcome model.Outcome, reason model.Reason) filterDecision {
	return filterDecision{action: filterReject, result: urlResult{outcome: outcome, reason: reason}}
}

// rejectAndDelete deletes what is stored for the URL, at once.
func rejectAndDelete(outcome model.Outcome, reason model.Reason) filterDecision {
	decision := rejectURL(outcome, reason)
	decision.result.change.kind = changeDelete
	return decision
}

// rejectOutOfScope leaves a URL that an earlier run checked as it is: a smaller scope is no evidence against a page.
func rejectOutOfScope(task *fetchTask, reason model.Reason) filterDecision {
	if task.entry.Outcome == model.OutcomeQueued || task.entry.Outcome == model.OutcomeOutOfScope {
		return rejectURL(model.OutcomeOutOfScope, reason)
	}
	return filterDecision{action: filterReject}
}
