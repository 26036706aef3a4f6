package crawl

import (
	"context"
	"strings"
	"time"

	"harvest/extract"
	"harvest/harvest"
	"harvest/harvest/removal"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
	"harvest/harvest/sitemap"
	"harvest/harvest/trap"
	"harvest/internal/model"
	"harvest/internal/platform"
	"harvest/internal/store"
)

// maxShellNoticeBytes is the length of the skip links and notices that an earlier extractor kept in a shell.
const maxShellNoticeBytes = 60

// A fetchedPage is a classified response.
type fetchedPage struct {
	classification response.Classification
	validators     model.Validators
	// cookie is what a redirect set for its target.
	cookie string
}

// A changePlanner turns a classified response into a result: the outcome, the change to the stored source,
// and the links to follow. It writes nothing, and is safe for concurrent use.
type changePlanner struct {
	// Of site, the planner reads only Name, Pass, Scope and the takedowns.
	site      *harvest.Site
	store     *store.Store
	probe     *soft404Probe
	links     *linkBuilder
	traps     *trap.Detector
	shingles  *trap.ShingleCache
	platforms *platformTracker
	variants  *variantFilter
}

func (p *changePlanner) planChange(ctx context.Context, task *fetchTask, fetched fetchedPage) (urlResult, error) {
	classification := fetched.classification
	if result, ok := planMisreadSeed(task, classification); ok {
		return result, nil
	}
	if p.maySignalMissingPage(task, fetched) && p.probe.isSoft404(ctx, task, classification) {
		return p.planSoft404(ctx, task, classification)
	}
	result := urlResult{
		outcome:     classification.Outcome,
		reason:      classification.Reason,
		isTransient: classification.Transient,
	}
	var err error
	switch {
	case classification.Outcome == model.OutcomeGone:
		result.change, err = p.planDeletion(ctx, task, model.ActionDelete)
	case classification.Reason.Code == model.ReasonAccessDenied && task.entry.HasPage():
		result.change, err = p.planDeletion(ctx, task, model.ActionRestrict)
	case classification.Outcome == model.OutcomeRedirect:
		return p.planFetchedRedirect(ctx, task, fetched)
	case classification.Outcome == model.OutcomeNeedsJavaScript:
		result.change, err = p.planShell(ctx, task, classification.Page)
	case isPageOutcome(classification.Outcome):
		return p.planPage(ctx, task, fetched)
	}
	return result, err
}

// planShell deletes a stored page that is the same empty shell. Any other stays, since it may be an outage.
func (p *changePlanner) planShell(ctx context.Context, task *fetchTask, shell *extract.Page) (pageChange, error) {
	if !task.entry.HasPage() || shell == nil {
		return pageChange{}, nil
	}
	storedText, err := p.store.GetSourceText(ctx, task.entry.URL)
	if err != nil || len(storedText) > len(shell.Text)+maxShellNoticeBytes {
		return pageChange{}, err
	}
	stored, err := p.store.GetSourceSummary(ctx, task.entry.URL)
	if stored.Title != shell.Title || !strings.Contains(storedText, shell.Text) {
		return pageChange{}, err
	}
	return p.planDeletion(ctx, task, model.ActionDelete)
}

// planUnchanged confirms the stored page.
func (p *changePlanner) planUnchanged(task *fetchTask, validators model.Validators) urlResult {
	return urlResult{
		outcome:         model.OutcomeIndexed,
		hasNoNewContent: p.traps.RecordPage(task.entry.URL, !task.entry.HasNoNewContent, nil),
		change:          pageChange{kind: changeUnchanged, validators: validators},
	}
}

// planMisreadSeed explains a seed that is a sitemap or another XML document, and reports whether it is one.
func planMisreadSeed(task *fetchTask, classification response.Classification) (urlResult, bool) {
	if !task.isSeedURL {
		return urlResult{}, false
	}
	isUnsupported := classification.Outcome == model.OutcomeUnsupportedType
	if (isUnsupported || classification.Outcome == model.OutcomeIndexed) && sitemap.HasSitemapName(task.entry.URL) {
		return rejectAndDelete(model.OutcomeUnsupportedType, model.NewReason(model.ReasonSeedIsSitemap)).result, true
	}
	reason := classification.Reason
	if reason.Code == model.ReasonUnsupportedMediaType && strings.Contains(reason.Args[0], "xml") {
		return rejectURL(
			model.OutcomeUnsupportedType,
			model.NewReason(model.ReasonSeedIsXML).WithCause(reason),
		).result, true
	}
	return urlResult{}, false
}

// maySignalMissingPage reports whether the response is to be compared with the site's response for a missing page.
// A home page is not: many sites serve it, or redirect to it, at every unknown URL.
func (p *changePlanner) maySignalMissingPage(task *fetchTask, fetched fetchedPage) bool {
	url := task.entry.URL
	outcome := fetched.classification.Outcome
	if task.isSeedURL && outcome == model.OutcomeRedirect {
		return p.isSeedRedirectedUpward(task, fetched.classification.RedirectURL)
	}
	isHomePage := response.IsDirectoryIndex(url) && (task.isSeedURL || seeds.GetDirectoryPath(url) == "/")
	return !isHomePage && (isPageOutcome(outcome) || outcome == model.OutcomeRedirect && fetched.cookie == "")
}

func (p *changePlanner) planSoft404(
	ctx context.Context, task *fetchTask, classification response.Classification,
) (urlResult, error) {
	change, err := p.planDeletion(ctx, task, model.ActionDelete)
	if staged := change.staged; staged != nil && classification.Page == nil {
		staged.RedirectURL = classification.RedirectURL
		staged.Evidence.Signature = removal.ComputeTargetSignature(classification.RedirectURL)
	} else if staged != nil {
		source := store.EncodeSource(&model.Source{Document: &classification.Page.Document})
		previousFingerprint := staged.Evidence.PreviousFingerprint
		staged.Evidence = removal.DescribeNewContent(&source.Summary, classification.Page.Text)
		staged.Evidence.PreviousFingerprint = previousFingerprint
	}
	return urlResult{outcome: model.OutcomeSoft404, reason: model.NewReason(model.ReasonSoft404), change: change}, err
}

// planDeletion stages action for a stored page. A stored redirect has no content to lose, and is deleted at once.
func (p *changePlanner) planDeletion(
	ctx context.Context,
	task *fetchTask,
	action model.ChangeAction,
) (pageChange, error) {
	if !task.entry.HasPage() {
		return pageChange{kind: changeDelete}, nil
	}
	stored, err := p.store.GetSourceSummary(ctx, task.entry.URL)
	evidence := model.ChangeEvidence{PreviousFingerprint: stored.Fingerprint}
	return stageChange(task, action, evidence, nil), err
}

func stageChange(
	task *fetchTask, action model.ChangeAction, evidence model.ChangeEvidence, replacement *store.EncodedSource,
) pageChange {
	staged := &model.StagedChange{Key: task.entry.URL, Action: action, Evidence: evidence}
	return pageChange{kind: changeStage, staged: staged, source: replacement}
}

// planPage follows the links of a page, and stores its content unless it is not to be indexed.
func (p *changePlanner) planPage(ctx context.Context, task *fetchTask, fetched fetchedPage) (urlResult, error) {
	entry := task.entry
	page := fetched.classification.Page
	result := urlResult{outcome: fetched.classification.Outcome, reason: fetched.classification.Reason}
	var newURLs []string
	result.links, newURLs = p.links.buildPageLinks(task, page)
	hasNewContent := p.shingles.IsNovel(page) || entry.HasPage() && !entry.HasNoNewContent
	result.hasNoNewContent = p.traps.RecordPage(entry.URL, hasNewContent, newURLs)

	source := encodePage(task, page, fetched.validators)
	p.platforms.addPage(page)
	err := p.variants.recordPage(ctx, source)
	kind, _ := classifyPlatformPage(task, page)
	isIndexable := result.outcome == model.OutcomeIndexed
	switch {
	case err != nil:
	case kind == platform.KindListing || kind == platform.KindAuxiliary:
		return p.planNonItem(ctx, task, fetched, result)
	case isIndexable && p.site.GetTakedowns().CoversCopy(source):
		result.outcome = model.OutcomeRemoved
		result.reason = model.NewReason(model.ReasonCopyOfTakedown)
		result.change.kind = changeDelete
	case isIndexable && !task.noIndexReason.IsZero():
		result.outcome = model.OutcomeNoIndex
		result.reason = task.noIndexReason
		result.change = pageChange{kind: changeStore, source: encodeListing(page)}
	case !entry.HasPage() && isIndexable:
		result.change = p.planAddition(task, page, source)
	case !entry.HasPage():
		result.change.kind = changeDelete
	case isIndexable && source.Digest == entry.Digest:
		result.change = pageChange{kind: changeUnchanged, source: source, validators: source.Validators}
	default:
		result.change, err = p.planReplacement(ctx, task, page, source)
	}
	return result, err
}

func encodePage(task *fetchTask, page *extract.Page, validators model.Validators) *store.EncodedSource {
	if task.origin.soft404.hasFailed.Load() {
		validators.ExtractionVersion = 0 // so that the next run compares the page with a successful probe
	}
	page.Seed = task.seed.GetKey()
	page.FetchedAt = time.Now()
	page.Links = nil
	return store.EncodeSource(&model.Source{Document: &page.Document, Validators: validators})
}

// planAddition stores a new page. In a refresh it also stages the fact, since the page may turn out to be
// an error page, or the new location of a page that is gone. At a URL that gave no page when it was last
// requested, an outage is a likely cause, so there the page is only staged.
func (p *changePlanner) planAddition(task *fetchTask, page *extract.Page, source *store.EncodedSource) pageChange {
	if p.site.Pass == 1 {
		return pageChange{kind: changeStore, source: source}
	}
	evidence := removal.DescribeNewContent(&source.Summary, page.Text)
	switch task.entry.Outcome {
	case model.OutcomeQueued, model.OutcomeOutOfScope, model.OutcomeRobotsTxt, model.OutcomeTrap:
		change := stageChange(task, model.ActionAdd, evidence, source)
		change.kind = changeStore
		return change
	}
	return stageChange(task, model.ActionRestore, evidence, source)
}

// planReplacement plans the change for a stored page that has other content now, or a noindex tag.
func (p *changePlanner) planReplacement(
	ctx context.Context, task *fetchTask, page *extract.Page, source *store.EncodedSource,
) (pageChange, error) {
	stored, err := p.store.GetSourceSummary(ctx, task.entry.URL)
	if err != nil {
		return pageChange{}, err
	}
	current := &source.Summary
	if !page.Index && stored.Title == current.Title && stored.Fingerprint == current.Fingerprint {
		return pageChange{kind: changeDelete}, nil
	}
	var evidence model.ChangeEvidence
	if removal.IsMinorEdit(&stored, current) {
		storedText, err := p.store.GetSourceText(ctx, task.entry.URL)
		if err != nil {
			return pageChange{}, err
		}
		evidence = removal.DescribeMinorEdit(&stored, current, storedText, page.Text)
	} else {
		evidence = removal.DescribeMajorChange(&stored, current, page.Text)
	}
	if !page.Index {
		return stageChange(task, model.ActionNoIndex, evidence, nil), nil
	}
	return stageChange(task, model.ActionReplace, evidence, source), nil
}
