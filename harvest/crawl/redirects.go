package crawl

import (
	"context"
	"strconv"
	"strings"

	"harvest/harvest/removal"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
)

// planRedirect returns the result of a URL that leads to another. A stored page is replaced only through staging.
func planRedirect(task *fetchTask, to redirect, links *linkBuilder) urlResult {
	entry := task.entry
	if len(to.targetURL) > links.maxURLLength {
		return newFailure(model.NewReason(model.ReasonRedirectTooLong, strconv.Itoa(links.maxURLLength)))
	}
	link := links.buildLink(task, to.targetURL, entry.Depth)
	link.RedirectCount = entry.RedirectCount + 1
	if to.cookie != "" {
		link.Revisit = store.RevisitIfNotFetched
	}
	result := urlResult{outcome: model.OutcomeRedirect, redirect: to, links: []store.Link{link}}
	source := store.EncodeSource(model.NewRedirectSource(entry.URL, to.targetURL))
	switch {
	case to.isIgnored:
	case entry.HasPage() && to.isTemporary:
		evidence := model.ChangeEvidence{Signature: removal.ComputeTargetSignature(to.targetURL)}
		result.change = stageChange(task, model.ActionTemporaryRedirect, evidence, source)
		result.change.staged.RedirectURL = to.targetURL
	case entry.HasPage():
		result.change = stageChange(task, model.ActionRedirect, model.ChangeEvidence{}, source)
		result.change.staged.RedirectURL = to.targetURL
	case !entry.HasSource || source.Digest != entry.Digest:
		result.change = pageChange{kind: changeStore, source: source}
	}
	return result
}

func (p *changePlanner) planFetchedRedirect(
	ctx context.Context,
	task *fetchTask,
	fetched fetchedPage,
) (urlResult, error) {
	to := redirect{
		targetURL:   fetched.classification.RedirectURL,
		isTemporary: fetched.classification.IsTemporaryRedirect,
		cookie:      fetched.cookie,
	}
	var err error
	if task.isSeedURL && to.isTemporary && to.cookie == "" { // a redirect that sets a cookie usually leads back
		to.isIgnored, err = p.wouldWidenEstablishedScope(ctx, task, to.targetURL)
	}
	return planRedirect(task, to, p.links), err
}

// wouldWidenEstablishedScope reports whether a temporary redirect to targetURL leaves the scope of a seed that has
// worked before. That is how outages and login pages look, and following it would crawl what nobody asked for.
// A seed that has always redirected may lead to a sibling directory, as a link to the latest version does.
func (p *changePlanner) wouldWidenEstablishedScope(
	ctx context.Context,
	task *fetchTask,
	targetURL string,
) (bool, error) {
	if coveringSeed, _ := p.site.Scope.FindSeed(targetURL); coveringSeed == task.seed {
		return false, nil
	}
	if task.entry.HasPage() ||
		p.isSeedRedirectedUpward(task, targetURL) && p.site.Scope.GetRedirects(task.seed).FinalURL != "" {
		return true, nil
	}
	seedPage, err := p.store.GetSourceSummary(ctx, task.seed.URL)
	return seedPage.Kind != "", err
}

// isSeedRedirectedUpward reports whether a seed that was harvested before now leads to a directory above its own.
func (p *changePlanner) isSeedRedirectedUpward(task *fetchTask, targetURL string) bool {
	if p.site.Pass == 1 || urlutil.GetSite(targetURL) != p.site.Name {
		return false
	}
	if coveringSeed, _ := p.site.Scope.FindSeed(targetURL); coveringSeed == task.seed {
		return false
	}
	return isInParentDirectory(targetURL, p.site.Scope.GetLandingURL(task.seed))
}

// isInParentDirectory reports whether the directory of url strictly contains the directory of otherURL.
func isInParentDirectory(url, otherURL string) bool {
	directory := seeds.GetDirectoryPath(url)
	otherDirectory := seeds.GetDirectoryPath(otherURL)
	return directory != otherDirectory && strings.HasPrefix(otherDirectory, directory)
}
