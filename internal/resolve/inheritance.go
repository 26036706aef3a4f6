package resolve

import (
	"context"

	"harvest/internal/model"
	"harvest/metadata"
)

// inheritElements adds to each composition what the document inherits: a file takes its landing page's description,
// and each inheritable element that is still missing comes from the nearest collection that has it, or from the seed.
func inheritElements(ctx context.Context, batch *batch) error {
	for _, update := range batch.updates {
		if !update.node.IsIndexed() {
			continue
		}
		var provenances elementProvenances
		for i := range update.mergedSources {
			provenances.recordSource(&update.mergedSources[i], model.ProvenanceStated)
		}
		inheritFromLandingPage(update, &provenances)
		if err := inheritFromAncestors(ctx, batch.graph, &update.node.Composition, &provenances); err != nil {
			return err
		}
		inheritFromSeed(update.node, &provenances)
	}
	return nil
}

// elementProvenances holds the provenance of a document's values for each of [model.ListInheritableElements].
type elementProvenances [model.InheritableElementCount]model.Provenance

// recordSource records that the document has the values of source, with the given provenance.
func (p *elementProvenances) recordSource(source *model.NodeSource, provenance model.Provenance) {
	for i, hash := range source.Summary.InheritableHashes {
		if hash != 0 && provenance.Overrides(p[i]) {
			p[i] = provenance
		}
	}
}

// inheritFromLandingPage adds the whole description, including the elements that the file states itself.
func inheritFromLandingPage(update *nodeUpdate, provenances *elementProvenances) {
	if update.landingPage == nil {
		return
	}
	source := update.landingPage.GetPrimarySource()
	composition := &update.node.Composition
	composition.Inheritances = append(composition.Inheritances, model.Inheritance{
		FromURL:            update.landingPage.URL,
		SourceID:           source.Revision.SourceID,
		IsWholeDescription: true,
		Version:            source.Revision.Number,
	})
	provenances.recordSource(source, model.ProvenanceInherited)
}

func inheritFromAncestors(
	ctx context.Context, graph *graph, composition *model.DocumentComposition, provenances *elementProvenances,
) error {
	elements := model.ListInheritableElements()
	isInferred := composition.IsParentInferred
	for _, key := range composition.AncestorKeys {
		if isInferred { // a page's position in a menu does not make the description above it its own
			break
		}
		ancestor, err := graph.getNode(ctx, key)
		if err != nil {
			return err
		}
		isInferred = ancestor.Parent.IsInferred
		source := ancestor.GetPrimarySource()
		if source == nil {
			continue
		}
		for i, hash := range source.Summary.InheritableHashes {
			if hash != 0 && model.ProvenanceInherited.Overrides(provenances[i]) {
				composition.Inheritances = append(composition.Inheritances, model.Inheritance{
					FromURL:  key,
					SourceID: source.Revision.SourceID,
					Element:  elements[i],
					Version:  int64(hash),
				})
			}
		}
		provenances.recordSource(source, model.ProvenanceInherited)
	}
	return nil
}

// inheritFromSeed applies the seed's subject= option, as if the seed were the most distant ancestor.
func inheritFromSeed(node *model.Node, provenances *elementProvenances) {
	if model.ProvenanceInherited.Overrides(provenances[model.GetInheritableIndex(metadata.Subject)]) {
		node.Composition.SeedSubject = node.Inputs.SeedSubject
	}
}
