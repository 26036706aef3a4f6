package model

import "time"

// A LastRun is the last attempt to harvest, and the last one that succeeded.
type LastRun struct {
	// Summary and SucceededAt are those of the last harvest that ended without an error. They are zero before the first.
	Summary     RunSummary
	SucceededAt time.Time
	// Failure and FailedAt are set if a later attempt failed.
	Failure  Reason
	FailedAt time.Time
}
