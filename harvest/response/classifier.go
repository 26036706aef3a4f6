// Package response classifies HTTP responses: it gives each an outcome, and extracts its page.
// The crawler, the importer and 'harvest inspect' share it, so they agree on every response. It sends no request.
package response

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strconv"

	"harvest/extract"
	"harvest/harvest/fetch"
	"harvest/internal/i18n"
	"harvest/internal/model"
)

// The default size limits, in bytes after decompression.
const (
	DefaultMaxPageBytes = 32 << 20
	DefaultMaxFileBytes = 256 << 20
)

// Options configure a [Classifier]. Zero values select the defaults.
type Options struct {
	// Agent is the product token that robots tags are matched against.
	Agent string
	// MaxPageBytes limits HTML and text bodies, and MaxFileBytes limits PDF and office files.
	MaxPageBytes, MaxFileBytes int64
	// CacheDirectory, if set, caches the compiled PDF sandbox.
	CacheDirectory string
}

// A Classifier classifies responses. It is safe for concurrent use, and limits concurrent extractions by CPU count.
type Classifier struct {
	agent      string
	extractors map[*fileFormat]extract.Extractor
	maxBytes   map[sizeClass]int64
	// extractionSlots has one semaphore for each size class, so that slow files do not block pages.
	extractionSlots map[sizeClass]chan struct{}
}

// NewClassifier returns a classifier, which the caller closes.
func NewClassifier(options Options) *Classifier {
	cpuCount := runtime.GOMAXPROCS(0)
	classifier := &Classifier{
		agent:      options.Agent,
		extractors: map[*fileFormat]extract.Extractor{},
		maxBytes: map[sizeClass]int64{
			sizeClassPage: cmp.Or(options.MaxPageBytes, DefaultMaxPageBytes),
			sizeClassFile: cmp.Or(options.MaxFileBytes, DefaultMaxFileBytes),
		},
		extractionSlots: map[sizeClass]chan struct{}{
			sizeClassPage: make(chan struct{}, 2*cpuCount),
			sizeClassFile: make(chan struct{}, min(cpuCount, maxConcurrentFiles)),
		},
	}
	for _, format := range formatsByName {
		classifier.extractors[format] = format.newExtractor(options)
	}
	return classifier
}

// Close releases the resources of the extractors, such as the PDF sandbox.
func (c *Classifier) Close() error {
	var err error
	for _, extractor := range c.extractors {
		if closer, ok := extractor.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

// GetMaxFileBytes returns the size limit of PDF and office files.
func (c *Classifier) GetMaxFileBytes() int64 { return c.maxBytes[sizeClassFile] }

// GetBodyLimit returns the maximum number of bytes to read of the response for url, or 0 for an unsupported format.
func (c *Classifier) GetBodyLimit(url string, header http.Header) int64 {
	format := getDeclaredFormat(url, header)
	if format == nil {
		return 0
	}
	return c.maxBytes[format.sizeClass]
}

// NewRequest returns a request for url that reads only a body of a supported format, up to its size limit.
func (c *Classifier) NewRequest(url string) fetch.Request {
	return fetch.Request{
		URL:          url,
		GetBodyLimit: func(header http.Header) int64 { return c.GetBodyLimit(url, header) },
		ShouldReadBody: func(header http.Header, prefix []byte) bool {
			return detectFormat(url, header, prefix) != nil
		},
	}
}

// ClassifyResponse classifies the response to a request for url. It does not release response.
func (c *Classifier) ClassifyResponse(ctx context.Context, url string, response *fetch.Response) Classification {
	statusCode := response.StatusCode
	if targetURL := fetch.GetRedirectTarget(url, response); targetURL != "" {
		isPermanent := statusCode == http.StatusMovedPermanently || statusCode == http.StatusPermanentRedirect
		return Classification{Outcome: model.OutcomeRedirect, RedirectURL: targetURL, IsTemporaryRedirect: !isPermanent}
	}
	input := extract.Input{
		URL:           url,
		Body:          response.Body,
		ContentType:   response.Header.Get("Content-Type"),
		Agent:         c.agent,
		RobotsHeaders: response.Header["X-Robots-Tag"],
	}
	if hasChallengeHeader(response.Header) || statusCode >= 400 && isChallengePage(extract.HTML(input)) {
		return NewChallengeClassification()
	}
	if statusCode != http.StatusOK && statusCode != http.StatusNonAuthoritativeInfo {
		return classifyStatus(statusCode)
	}
	return c.classifyBody(ctx, input, response)
}

func (c *Classifier) classifyBody(ctx context.Context, input extract.Input, response *fetch.Response) Classification {
	format := detectFormat(input.URL, response.Header, input.Body)
	bodyLimit := c.GetBodyLimit(input.URL, response.Header)
	switch {
	case format == nil:
		return classifyUnsupportedType(getMediaType(response.Header))
	case response.Truncated || int64(len(input.Body)) > bodyLimit:
		return newClassification(model.OutcomeTooLarge, model.ReasonBodyTooLarge, strconv.FormatInt(bodyLimit>>20, 10))
	case len(input.Body) == 0:
		return newClassification(model.OutcomeError, model.ReasonEmptyBody)
	}
	page, err := c.extractPage(ctx, format, input)
	if err != nil {
		return classifyExtractionError(err)
	}
	if hasTooManyTerms(page.Text) {
		return newClassification(model.OutcomeTooLarge, model.ReasonTooManyTerms, strconv.Itoa(maxDistinctTerms))
	}
	truncateRobotsTags(page)
	return classifyPage(page, input)
}

// extractPage runs the extractor of format. It returns a panic as an error, so that one page cannot stop a harvest.
func (c *Classifier) extractPage(
	ctx context.Context, format *fileFormat, input extract.Input,
) (page *extract.Page, err error) {
	slots := c.extractionSlots[format.sizeClass]
	slots <- struct{}{}
	defer func() {
		<-slots
		if panicValue := recover(); panicValue != nil {
			err = i18n.NewError(model.NewReason(model.ReasonExtractorPanic, fmt.Sprint(panicValue)))
		}
	}()
	return c.extractors[format].ExtractPage(ctx, input)
}
