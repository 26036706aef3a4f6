package importer

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"harvest/harvest/warc"
	"harvest/internal/model"
)

// A revisitResolver finds the bodies of revisit records. A body may be in any record of any file.
// To avoid holding bodies in memory, revisits are deferred until the end, and the archives are read a second time.
type revisitResolver struct {
	getBodyLimit  warc.BodyLimitFunc
	revisitsByURL map[string]warc.Capture
	// pendingByDigest has, during the second reading, the revisits that still lack a body.
	pendingByDigest map[string][]warc.Capture
	unresolvedCount int
}

func newRevisitResolver(getBodyLimit warc.BodyLimitFunc) *revisitResolver {
	return &revisitResolver{
		getBodyLimit:    getBodyLimit,
		revisitsByURL:   map[string]warc.Capture{},
		pendingByDigest: map[string][]warc.Capture{},
	}
}

// deferRevisit keeps revisit if it is the newest of its URL and may be of a supported format.
func (r *revisitResolver) deferRevisit(revisit warc.Capture) {
	if !revisit.Date.Before(r.revisitsByURL[revisit.URL].Date) && r.getBodyLimit(revisit.URL, revisit.Header) > 0 {
		r.revisitsByURL[revisit.URL] = revisit
	}
}

// resolveRevisits yields each deferred revisit whose body is in one of archivePaths, and counts the others.
func (r *revisitResolver) resolveRevisits(ctx context.Context, archivePaths []string, yield yieldFunc) {
	for _, revisit := range r.revisitsByURL {
		r.pendingByDigest[revisit.PayloadDigest] = append(r.pendingByDigest[revisit.PayloadDigest], revisit)
	}
	for _, revisits := range r.pendingByDigest { // so that the same revisits are within the limit in every import
		slices.SortFunc(revisits, func(left, right warc.Capture) int { return strings.Compare(left.URL, right.URL) })
	}
	for _, archivePath := range archivePaths {
		if len(r.pendingByDigest) == 0 {
			return
		}
		shouldContinue := r.scanArchive(ctx, archivePath, yield)
		if !shouldContinue {
			return
		}
	}
	for _, revisits := range r.pendingByDigest {
		r.unresolvedCount += len(revisits)
	}
}

// scanArchive yields the pending revisits whose bodies are in archivePath. It reports whether to continue.
func (r *revisitResolver) scanArchive(ctx context.Context, archivePath string, yield yieldFunc) bool {
	file, err := os.Open(archivePath)
	if err != nil {
		return yield(warc.Capture{}, err)
	}
	defer file.Close()
	for original := range warc.IterateCaptures(file, r.getBodyLimit) { // the first reading has reported any error
		if ctx.Err() != nil {
			return false
		}
		if r.hasCompleteBody(original) && !r.yieldRevisitsOf(original, yield) {
			return false
		}
	}
	return true
}

func (r *revisitResolver) hasCompleteBody(capture warc.Capture) bool {
	return !capture.IsRevisit && capture.Err == nil &&
		int64(len(capture.Body)) <= r.getBodyLimit(capture.URL, capture.Header)
}

// yieldRevisitsOf yields the pending revisits that can use the body of original. It reports whether to continue.
func (r *revisitResolver) yieldRevisitsOf(original warc.Capture, yield yieldFunc) bool {
	var remaining []warc.Capture
	revisitCount := 0
	for _, revisit := range r.pendingByDigest[original.PayloadDigest] {
		// A revisit without a header would get status 200, and so turn another URL's error page into a document.
		if revisit.StatusCode == 0 && original.URL != revisit.URL && original.StatusCode != http.StatusOK {
			remaining = append(remaining, revisit)
			continue
		}
		revisitCount++
		capture := revisit.WithBodyFrom(original)
		if maxRevisits := getMaxRevisitCount(capture); revisitCount > maxRevisits {
			capture = rejectCapture(capture, limitError{model.ReasonTooManyRevisits, maxRevisits})
		}
		if !yield(capture, nil) {
			return false
		}
	}
	if remaining == nil {
		delete(r.pendingByDigest, original.PayloadDigest)
	} else {
		r.pendingByDigest[original.PayloadDigest] = remaining
	}
	return true
}
