package resolve

import (
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"

	"harvest/internal/enrich"
	"harvest/internal/model"
	"harvest/metadata"
)

// A pendingEnrichment is a page whose text must be read to apply the profile of its site.
type pendingEnrichment struct {
	composition    *model.DocumentComposition
	site           enrich.Site
	doubtsLanguage bool
}

// enrichCompositions adds to each composition how the profile of its site changes the document.
// It reads a text only if the site has a template or the page's language is in doubt.
func enrichCompositions(ctx context.Context, batch *batch) error {
	var sourceIDs []int64
	pendingBySourceID := map[int64]pendingEnrichment{}
	for _, update := range batch.updates {
		page := update.node.GetPage()
		if page == nil || !update.node.IsIndexed() {
			continue
		}
		site, err := batch.profiles.getSite(ctx, update.node.URL, page)
		if err != nil {
			return err
		}
		doubtsLanguage := site.DoubtsLanguage(&page.Summary) &&
			!slices.ContainsFunc(update.mergedSources, statesLanguage)
		if doubtsLanguage || site.HasTemplate() {
			sourceID := page.Revision.SourceID
			sourceIDs = append(sourceIDs, sourceID)
			pendingBySourceID[sourceID] = pendingEnrichment{&update.node.Composition, site, doubtsLanguage}
		}
	}
	return batch.tx.VisitSourceDocuments(ctx, sourceIDs, func(sourceID int64, document *metadata.Document) {
		pending := pendingBySourceID[sourceID]
		pending.composition.Enrichment = deriveEnrichment(document, pending)
	})
}

func statesLanguage(source model.NodeSource) bool {
	return source.IsRecord && source.Summary.InheritableHashes[model.GetInheritableIndex(metadata.Language)] != 0
}

// deriveEnrichment returns the enrichment of document, a source, and applies it to document.
func deriveEnrichment(document *metadata.Document, pending pendingEnrichment) model.Enrichment {
	enrichment := model.Enrichment{TemplateLines: pending.site.FindTemplateLines(document)}
	hasTemplateLines := len(enrichment.TemplateLines) > 0
	if hasTemplateLines {
		enrichment.LineCount = enrich.CountLines(document.Text)
		enrich.ApplyEnrichment(document, &enrichment)
	}
	if pending.doubtsLanguage {
		language := pending.site.ConfirmLanguage(document.Text, document.Language)
		if language != document.Language {
			enrichment.Language = language
			document.Language = language
		}
	}
	if hasTemplateLines {
		enrichment.Digest = model.ComputeDigest(&model.Source{Document: document}, xxhash.Sum64String(document.Text))
	}
	return enrichment
}

// hasOnlyNewTemplateText reports whether the page has changed, but only within the lines that its document omits,
// as when a footer shows the current date. Each condition ensures that a reader saw the same document throughout.
func (u *nodeUpdate) hasOnlyNewTemplateText() bool {
	current := u.node.Composition
	previous := &u.previous.Composition
	if current.Enrichment.Digest == 0 || len(previous.Sources) == 0 {
		return false
	}
	current.Sources = slices.Clone(current.Sources)
	current.Sources[0].Number--
	return current.Equal(previous)
}

func (b *documentBuilder) applyEnrichment() {
	enrich.ApplyEnrichment(b.document, &b.composition.Enrichment)
}
