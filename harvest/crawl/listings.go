package crawl

import (
	"context"

	"harvest/extract"
	"harvest/harvest/removal"
	"harvest/internal/model"
	"harvest/internal/platform"
	"harvest/internal/store"
	"harvest/metadata"
)

// encodeListing returns the source of a page that is not indexed, with only what names and nests a collection.
func encodeListing(page *extract.Page) *store.EncodedSource {
	return store.EncodeSource(&model.Source{Role: model.RoleListing, Document: &metadata.Document{
		URL: page.URL, Kind: page.Kind, Seed: page.Seed, FetchedAt: page.FetchedAt, Platform: page.Platform,
		Title: page.Title, Relations: page.Relations, ParentHints: page.ParentHints,
	}})
}

// planNonItem completes result for a page that is a listing or auxiliary on its platform. A stored page is removed
// only by the removal policy, because a site may serve its home page at every URL, unless only the rules have changed.
func (p *changePlanner) planNonItem(
	ctx context.Context, task *fetchTask, fetched fetchedPage, result urlResult,
) (urlResult, error) {
	page := fetched.classification.Page
	kind, isByURL := classifyPlatformPage(task, page)
	if kind == platform.KindListing {
		result.outcome = model.OutcomeNoIndex
		result.reason = model.NewReason(model.ReasonPlatformListing, page.Platform)
		result.change = pageChange{kind: changeStore, source: encodeListing(page)}
	} else {
		result.outcome = model.OutcomeOutOfScope
		result.reason = model.NewReason(model.ReasonPlatformAuxiliary, page.Platform)
		result.change = pageChange{kind: changeDelete}
	}
	if isByURL || !task.entry.HasPage() {
		return result, nil
	}
	stored, err := p.store.GetSourceSummary(ctx, task.entry.URL)
	if stored.Title != page.Title || task.entry.Validators.ExtractionVersion == fetched.validators.ExtractionVersion {
		current := store.EncodeSource(&model.Source{Document: &page.Document}).Summary
		result.change = stageChange(
			task,
			model.ActionNoIndex,
			removal.DescribeMajorChange(&stored, &current, page.Text),
			nil,
		)
	}
	return result, err
}
