package crawl

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
)

// A soft404State is the result of one origin's probe.
type soft404State struct {
	once      sync.Once
	hasFailed atomic.Bool
	signature response.Soft404Signature
}

// A soft404Probe learns how an origin responds to a URL that cannot exist. It is safe for concurrent use.
type soft404Probe struct {
	client     *harvest.SiteClient
	scope      *harvest.Scope
	classifier *response.Classifier
}

// isSoft404 reports whether classification equals that response. Its first call for an origin sends the probe.
func (p *soft404Probe) isSoft404(ctx context.Context, task *fetchTask, classification response.Classification) bool {
	state := &task.origin.soft404
	state.once.Do(func() { p.sendProbe(ctx, task) })
	return state.signature.Matches(classification)
}

func (p *soft404Probe) sendProbe(ctx context.Context, task *fetchTask) {
	directory := seeds.GetDirectoryPath(task.entry.URL)
	seedDirectory := seeds.GetDirectoryPath(p.scope.GetLandingURL(task.seed))
	if strings.HasPrefix(directory, seedDirectory) {
		directory = seedDirectory
	}
	url := task.origin.url + directory + "no-such-page-" + strings.ToLower(rand.Text()[:12]) + ".html"
	if !task.origin.rules.Check(url).Allowed || seeds.FindMatchingPattern(task.seed.Exclude, url) != nil {
		return
	}
	state := &task.origin.soft404
	request := p.classifier.NewRequest(url)
	request.CheckAllowed = task.origin.rules.CheckVisitTime
	httpResponse, err := p.client.FetchURL(ctx, request)
	if err != nil {
		state.hasFailed.Store(true)
		return
	}
	defer httpResponse.Release()
	state.hasFailed.Store(fetch.IsRetryableStatus(httpResponse.StatusCode))
	state.signature = response.NewSoft404Signature(url, p.classifier.ClassifyResponse(ctx, url, httpResponse))
}
