package crawl

import (
	"errors"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/internal/model"
)

// A stopState says whether a crawler has stopped with URLs still due, and reports why.
type stopState struct {
	report *harvest.PassReport
	reason harvest.StopReason
}

func (s *stopState) isStopped() bool { return s.reason != harvest.StopCompleted }

// stop stops the crawler. Only an unavailable site is a problem, and only that overrides an earlier stop.
func (s *stopState) stop(stopReason harvest.StopReason, cause model.Reason) {
	switch {
	case stopReason == harvest.StopUnavailable && s.reason != harvest.StopUnavailable:
		s.report.AddProblem(cause)
	case s.isStopped():
		return
	default:
		s.report.AddWarning(cause)
	}
	s.reason = stopReason
}

// stopForError stops the crawler, and reports true, if err says that the site takes no request for now.
func (s *stopState) stopForError(err error) bool {
	_, isWait := errors.AsType[*harvest.WaitError](err)
	_, isRetryAfter := errors.AsType[*fetch.RetryAfterError](err)
	_, isVisitTime := errors.AsType[*fetch.VisitTimeError](err)
	switch {
	case isWait:
		s.stop(harvest.StopWaiting, model.GetErrorReason(err))
	case isRetryAfter || isVisitTime:
		s.stop(harvest.StopUnavailable, model.GetErrorReason(err))
	default:
		return false
	}
	return true
}
