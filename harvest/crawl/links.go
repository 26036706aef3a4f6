package crawl

import (
	"harvest/extract"
	"harvest/harvest"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// truncationMark ends the stored start of a URL that is too long. No real URL has it unescaped.
const truncationMark = "…"

// A linkBuilder turns URLs into frontier links. It is safe for concurrent use.
type linkBuilder struct {
	scope        *harvest.Scope
	seenURLs     *seenURLCache
	maxURLLength int
}

// buildPageLinks returns the links of page that the worker has not seen, and the URLs of those that are in scope.
func (b *linkBuilder) buildPageLinks(task *fetchTask, page *extract.Page) (links []store.Link, queuedURLs []string) {
	if !page.Follow || task.isSampled {
		return nil, nil
	}
	addLink := func(url string, depth int, isCollection bool) {
		if task.origin.cleanParamHash != 0 && urlutil.GetOrigin(url) == task.origin.url {
			url = task.origin.rules.CleanURL(url)
		}
		if !urlutil.IsHTTP(url) || url == task.entry.URL || !b.seenURLs.addURL(url, depth) {
			return
		}
		link := b.buildLink(task, url, depth)
		if isCollection {
			link.Priority = store.PriorityCollection
		}
		links = append(links, link)
		if link.Outcome == model.OutcomeQueued {
			queuedURLs = append(queuedURLs, url)
		}
	}
	// A parent collection and a frame are no deeper than the page that names them.
	depth := task.entry.Depth
	for _, relation := range page.Relations {
		switch relation.Kind {
		case metadata.IsPartOf:
			addLink(relation.URL, depth, true)
		case metadata.HasPart, metadata.HasFormat:
			addLink(relation.URL, depth+1, false)
		}
	}
	for _, frameURL := range page.Frames {
		addLink(frameURL, depth, false)
	}
	for _, url := range page.Links {
		addLink(url, depth+1, false)
	}
	return links, queuedURLs
}

// buildLink returns the link from the URL of task to url.
func (b *linkBuilder) buildLink(task *fetchTask, url string, depth int) store.Link {
	link := store.Link{
		URL: url, Referrer: task.entry.URL, Depth: depth,
		Priority: store.PriorityPage + store.Priority(depth), Outcome: b.getInitialOutcome(url),
	}
	if task.hasDepthLimit() {
		link.Revisit = store.RevisitIfShallower
	}
	if len(url) > b.maxURLLength {
		link.URL = url[:b.maxURLLength-len(truncationMark)] + truncationMark
		link.IsTruncated = true
		link.Outcome = model.OutcomeError
	}
	return link
}

func (b *linkBuilder) getInitialOutcome(url string) model.Outcome {
	if !b.scope.Covers(url) {
		return model.OutcomeOutOfScope
	}
	return model.OutcomeQueued
}
