package resolve

import "context"

// A batchStep is one stage of resolving a batch.
type batchStep struct {
	// name completes an error message.
	name string
	run  func(context.Context, *batch) error
}

// listBatchSteps returns the steps that derive and store the nodes of a batch. A step finishes for the whole batch
// before the next starts, so it can read the results of earlier steps for any node.
func listBatchSteps() []batchStep {
	return []batchStep{
		{"loading inputs", loadInputs},
		{"updating edges", updateEdges},
		{"updating site profiles", updateProfiles},
		{"deduplicating", deduplicateNodes},
		{"merging aliases", mergeAliases},
		{"choosing parents", chooseParents}, // by listParentRules
		{"building compositions", buildCompositions},
		{"inheriting elements", inheritElements},
		{"applying site profiles", enrichCompositions},
		{"numbering changes", assignChangeNumbers},
		{"writing nodes", writeNodes},
		{"updating site totals", updateSiteTotals},
		{"updating collections", updateCollections},
		{"marking dependent URLs", markDependentsDirty},
	}
}

// A compositionStep adds to a document what one part of its stored composition refers to. It makes no decisions
// about other documents, so it cannot invalidate a change number.
type compositionStep func(*documentBuilder)

// listCompositionSteps returns the steps that [DocumentReader] applies to a document's primary source.
func listCompositionSteps() []compositionStep {
	return []compositionStep{
		(*documentBuilder).applyEnrichment,
		(*documentBuilder).mergeRecords,
		(*documentBuilder).addInheritedStatements,
		(*documentBuilder).addSeedStatements,
		(*documentBuilder).setMembership,
		(*documentBuilder).omitTakenDownReferences,
	}
}
