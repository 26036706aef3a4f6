package crawl

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/cespare/xxhash/v2"

	"harvest/extract"
	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/robots"
	"harvest/internal/model"
	"harvest/internal/platform"
	"harvest/internal/store"
	"harvest/internal/textutil"
)

// maxValidatorLength bounds an ETag or Last-Modified value that is stored.
const maxValidatorLength = 500

// A pageFetcher requests and classifies one URL, conditionally where it can. It is safe for concurrent use.
type pageFetcher struct {
	client     *harvest.SiteClient
	classifier *response.Classifier
	store      *store.Store
	planner    *changePlanner
	agent      string
}

// fetchPage returns an error only for a failure that is not the page's own.
func (f *pageFetcher) fetchPage(ctx context.Context, task *fetchTask) (urlResult, error) {
	isStoredPageCurrent := task.entry.HasPage() && task.noIndexReason.IsZero() &&
		task.entry.Validators.ExtractionVersion == f.computeExtractionVersion(task)
	// The content of a variant is the evidence for ignoring its parameters.
	isConditional := isStoredPageCurrent && (!task.isDuplicate || !strings.Contains(task.entry.URL, "?"))
	if isConditional && task.isSeedURL {
		stored, err := f.store.GetSourceDescription(ctx, task.entry.URL)
		if err != nil {
			return urlResult{}, err
		}
		// Only the markup of a seed gives the rules of its platform before any other URL is requested.
		isConditional = stored == nil || !platform.FindByName(stored.Platform).HasRules()
	}
	return f.sendRequest(ctx, task, isConditional)
}

func (f *pageFetcher) sendRequest(ctx context.Context, task *fetchTask, isConditional bool) (urlResult, error) {
	entry := task.entry
	request := f.classifier.NewRequest(entry.URL)
	request.Cookie = task.cookie.value
	request.CheckAllowed = task.origin.rules.CheckVisitTime
	if isConditional {
		request.ETag = entry.Validators.ETag
		request.LastModified = entry.Validators.LastModified
	}
	httpResponse, err := f.client.FetchURL(ctx, request)
	if failure, ok := errors.AsType[*fetch.Failure](err); ok {
		return urlResult{outcome: model.OutcomeError, reason: failure.GetReason(), isTransient: failure.Transient}, nil
	}
	if err != nil {
		return urlResult{}, err
	}
	defer httpResponse.Release()
	if isConditional && httpResponse.StatusCode == http.StatusNotModified {
		httpResponse.Release()
		return f.handleNotModified(ctx, task, robots.ReadTags(f.agent, nil, httpResponse.Header["X-Robots-Tag"]))
	}
	fetched := fetchedPage{validators: f.readValidators(task, httpResponse)}
	isBodyUnchanged := httpResponse.StatusCode == http.StatusOK &&
		fetched.validators.BodyHash == entry.Validators.BodyHash
	if isConditional && isBodyUnchanged {
		return f.planner.planUnchanged(task, fetched.validators), nil
	}
	fetched.classification = f.classifier.ClassifyResponse(ctx, entry.URL, httpResponse)
	if fetched.classification.Outcome == model.OutcomeRedirect {
		fetched.cookie = fetch.GetRedirectCookies(entry.URL, fetched.classification.RedirectURL, httpResponse)
	}
	httpResponse.Release() // the soft 404 probe needs a concurrency slot too
	if err := context.Cause(ctx); err != nil {
		return urlResult{}, err
	}
	return f.planner.planChange(ctx, task, fetched)
}

// handleNotModified obeys the robots tags of a 304, whose headers replace the stored ones (RFC 9111, section 4.3.4).
func (f *pageFetcher) handleNotModified(ctx context.Context, task *fetchTask, tags robots.Tags) (urlResult, error) {
	if tags.NoIndex {
		return rejectAndDelete(model.OutcomeNoIndex, model.NewReason(model.ReasonHeaderNoIndex)).result, nil
	}
	if tags.MaxSnippet != nil {
		stored, err := f.store.GetSourceDescription(ctx, task.entry.URL)
		if err != nil {
			return urlResult{}, err
		}
		if stored == nil || stored.MaxSnippet == nil || *stored.MaxSnippet > *tags.MaxSnippet {
			return f.sendRequest(ctx, task, false)
		}
	}
	return f.planner.planUnchanged(task, task.entry.Validators), nil
}

func (f *pageFetcher) readValidators(task *fetchTask, httpResponse *fetch.Response) model.Validators {
	header := httpResponse.Header
	headerHash := xxhash.Sum64String(header.Get("Content-Type") + strings.Join(header["X-Robots-Tag"], "\n"))
	return model.Validators{
		ETag:              getStorableHeader(header, "Etag"),
		LastModified:      getStorableHeader(header, "Last-Modified"),
		ExtractionVersion: f.computeExtractionVersion(task),
		BodyHash:          int64(xxhash.Sum64(httpResponse.Body) ^ headerHash),
	}
}

// getStorableHeader returns the value of the header name if it can be stored and sent back, or else "".
func getStorableHeader(header http.Header, name string) string {
	value := header.Get(name)
	if len(value) >= maxValidatorLength || value != textutil.NormalizeWhitespace(value) {
		return ""
	}
	return value
}

// computeExtractionVersion returns a value that changes with anything that could make the same bytes
// give another source or other links. It is stored, so a change to the formula refetches every page.
func (f *pageFetcher) computeExtractionVersion(task *fetchTask) int64 {
	depth := 0
	if task.hasDepthLimit() {
		depth = task.entry.Depth + 1
	}
	hash := xxhash.Sum64String(task.seed.URL) ^ xxhash.Sum64String(f.agent)*3 ^ task.origin.cleanParamHash
	if isIncluded(task) {
		hash *= 5
	}
	if task.isSampled {
		hash = ^hash
	}
	return int64(hash) + int64(depth)<<16 + extract.ExtractorVersion
}
