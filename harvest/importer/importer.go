// Package importer stores responses that other programs have fetched: WARC files and directories of saved pages.
// It classifies them as the crawler does, and uses no network.
package importer

import (
	"context"
	"errors"
	"iter"
	"net/http"

	"golang.org/x/sync/errgroup"

	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/warc"
	"harvest/internal/contentencoding"
	"harvest/internal/model"
	"harvest/internal/parallel"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// A batch is stored in one transaction. It ends at either of these limits.
const (
	maxBatchCaptures = 1000
	maxBatchBytes    = 16 << 20
)

// ErrNoBase is in [Report.FileErrors] if a saved page was found and [Options.BaseURL] is empty. It ends the import.
var ErrNoBase = errors.New("a saved page has no URL of its own; " +
	"give the URL that its directory corresponds to, as in -base https://example.org/docs/")

// A Store is the part of [store.Store] that an import uses.
type Store interface {
	GetMaxURLLength() int
	ListSites(ctx context.Context) ([]store.Site, error)
	Update(ctx context.Context, update func(*store.Tx) error) error
}

// Options configure an import.
type Options struct {
	// Paths are WARC files, saved pages, and directories of either.
	Paths []string
	// BaseURL is the URL that a directory of saved pages, or a single page, corresponds to.
	BaseURL    string
	Classifier response.Options
}

// A Report summarizes an import.
type Report struct {
	// Outcomes counts the captures by outcome.
	Outcomes model.OutcomeCounts
	// UnresolvedRevisitCount counts the revisit records whose bodies are in none of the files.
	UnresolvedRevisitCount int
	// FileErrors has one error for each file that could not be read to its end.
	FileErrors []error
}

// An importPipeline has three concurrent stages, which read, classify and store batches of captures.
type importPipeline struct {
	store      Store
	classifier *response.Classifier
	scanner    *fileScanner

	// Only the read stage uses these.
	revisits    *revisitResolver
	robotsFiles robotsFilesBySite
	fileErrors  []error

	// Only the store stage uses this.
	outcomeCounts model.OutcomeCounts
}

// Import stores the captures in options.Paths. A damaged file is reported and does not stop the import.
func Import(ctx context.Context, destination Store, options Options) (Report, error) {
	classifier := response.NewClassifier(options.Classifier)
	defer classifier.Close()
	pipeline := &importPipeline{
		store:         destination,
		classifier:    classifier,
		scanner:       &fileScanner{paths: options.Paths, baseURL: options.BaseURL, classifier: classifier},
		revisits:      newRevisitResolver(classifier.GetBodyLimit),
		robotsFiles:   robotsFilesBySite{},
		outcomeCounts: model.OutcomeCounts{},
	}
	err := pipeline.runStages(ctx)
	report := Report{
		Outcomes:               pipeline.outcomeCounts,
		UnresolvedRevisitCount: pipeline.revisits.unresolvedCount,
		FileErrors:             pipeline.fileErrors,
	}
	if err != nil {
		return report, err
	}
	return report, pipeline.robotsFiles.saveFiles(ctx, destination)
}

func (p *importPipeline) runStages(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	rawBatches := make(chan []warc.Capture)
	classifiedBatches := make(chan []store.Capture)
	group.Go(func() error {
		defer close(rawBatches)
		return p.readBatches(ctx, rawBatches)
	})
	group.Go(func() error {
		defer close(classifiedBatches)
		return p.classifyBatches(ctx, rawBatches, classifiedBatches)
	})
	group.Go(func() error { return p.storeBatches(ctx, classifiedBatches) })
	return group.Wait()
}

func sendBatch[T any](ctx context.Context, output chan<- []T, batch []T) error {
	select {
	case output <- batch:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// iterateCaptures yields the captures of all files, and then the deferred revisits with their bodies.
func (p *importPipeline) iterateCaptures(ctx context.Context) iter.Seq2[warc.Capture, error] {
	return func(yield func(warc.Capture, error) bool) {
		isComplete := p.scanner.scanPaths(yield)
		if isComplete {
			p.revisits.resolveRevisits(ctx, p.scanner.archivePaths, yield)
		}
	}
}

func (p *importPipeline) readBatches(ctx context.Context, output chan<- []warc.Capture) error {
	var batch []warc.Capture
	batchBytes := 0
	for capture, err := range p.iterateCaptures(ctx) {
		if err != nil {
			p.fileErrors = append(p.fileErrors, err)
			continue
		}
		capture.URL, err = urlutil.Parse(capture.URL)
		if err != nil || len(capture.URL) > p.store.GetMaxURLLength() {
			continue
		}
		capture = limitHeader(capture)
		switch {
		case capture.IsRevisit && requiresBody(capture):
			p.revisits.deferRevisit(capture)
		case urlutil.GetRequestURI(capture.URL) == "/robots.txt":
			p.robotsFiles.addCapture(capture)
		default:
			batch = append(batch, capture)
			batchBytes += response.EstimateCostBytes(capture.URL, capture.Header, capture.Body)
		}
		if len(batch) == maxBatchCaptures || batchBytes > maxBatchBytes {
			if err := sendBatch(ctx, output, batch); err != nil {
				return err
			}
			batch = nil
			batchBytes = 0
		}
	}
	return sendBatch(ctx, output, batch)
}

func (p *importPipeline) classifyBatches(
	ctx context.Context, input <-chan []warc.Capture, output chan<- []store.Capture,
) error {
	for batch := range input {
		classified := make([]store.Capture, len(batch))
		parallel.ForEach(len(batch), func(i int) { classified[i] = p.classifyCapture(ctx, batch[i]) })
		if err := sendBatch(ctx, output, classified); err != nil {
			return err
		}
	}
	return nil
}

func (p *importPipeline) storeBatches(ctx context.Context, input <-chan []store.Capture) error {
	for batch := range input {
		for _, capture := range batch {
			p.outcomeCounts[capture.Outcome]++
		}
		if err := p.store.Update(ctx, func(tx *store.Tx) error { return tx.PutCaptures(ctx, batch) }); err != nil {
			return err
		}
	}
	return nil
}

// requiresBody is false for a redirect or an error response, whose header determines its outcome.
func requiresBody(capture warc.Capture) bool { return capture.StatusCode < http.StatusMultipleChoices }

func (p *importPipeline) classifyCapture(ctx context.Context, capture warc.Capture) store.Capture {
	result := store.Capture{URL: capture.URL, CapturedAt: capture.Date}
	if limitErr, ok := errors.AsType[limitError](capture.Err); ok {
		result.Outcome = model.OutcomeTooLarge
		result.Reason = limitErr.buildReason()
		return result
	}
	isTruncated := errors.Is(capture.Err, contentencoding.ErrTooLarge)
	if capture.Err != nil && !isTruncated && requiresBody(capture) {
		result.Outcome = model.OutcomeError
		result.Reason = model.NewReason(model.ReasonIncompleteCapture, capture.Err.Error())
		return result
	}
	httpResponse := &fetch.Response{StatusCode: capture.StatusCode, Header: capture.Header, Body: capture.Body}
	httpResponse.Truncated = isTruncated
	classification := p.classifier.ClassifyResponse(ctx, capture.URL, httpResponse)
	result.Outcome = classification.Outcome
	result.Reason = classification.Reason
	result.RedirectURL = classification.RedirectURL
	switch result.Outcome {
	case model.OutcomeIndexed:
		page := classification.Page
		page.FetchedAt = capture.Date
		page.Links = nil
		result.Source = store.EncodeSource(&model.Source{Document: &page.Document})
	case model.OutcomeRedirect:
		if result.RedirectURL != capture.URL && len(result.RedirectURL) <= p.store.GetMaxURLLength() {
			result.Source = store.EncodeSource(model.NewRedirectSource(capture.URL, result.RedirectURL))
		}
	case model.OutcomeGone, model.OutcomeNoIndex:
		result.DeletesSource = true
	}
	return result
}
