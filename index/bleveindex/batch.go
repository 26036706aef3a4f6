package bleveindex

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"golang.org/x/sync/errgroup"

	"harvest/index"
	"harvest/internal/model"
)

// Much of a segment's cost is per distinct term, so large segments are cheaper to build. Memory sets the limit.
// Costs are measured in postings.
const (
	// maxBatchCost limits the postings that one batch holds in memory.
	maxBatchCost = 3_200_000
	// minSegmentCost is the smallest cost that justifies a separate segment and core.
	minSegmentCost = 300_000
	// documentCost and distinctTermCost are the overheads in addition to the postings.
	documentCost     = 30
	distinctTermCost = 5

	maxSegmentsPerBatch = 4
	changesPerRead      = 500
)

// An indexBatch is the consecutive changes that are indexed together.
type indexBatch struct {
	documents        map[int64]*analyzedDocument // by document ID; nil for a deletion
	cost             int
	lastChangeNumber int64
}

// readBatch reads and analyzes the changes after changeNumber, until the batch is full
// or has reached update.LastChangeNumber. Reading runs concurrently with analysis.
func readBatch(ctx context.Context, update index.Update, changeNumber int64) (*indexBatch, error) {
	batch := &indexBatch{documents: map[int64]*analyzedDocument{}, lastChangeNumber: changeNumber}
	pages := make(chan []model.Change)
	batchFull := make(chan struct{})
	var group errgroup.Group
	group.Go(func() error {
		defer close(pages)
		return sendChangePages(ctx, update, changeNumber, pages, batchFull)
	})
	var documentAnalyzer analyzer
	var distinctTerms distinctTermEstimator
readPages:
	for changes := range pages {
		for _, change := range changes {
			var analyzed *analyzedDocument
			if change.Document != nil {
				analyzed = documentAnalyzer.analyzeDocument(change.ID, change.Document)
				distinctTerms.addTerms(documentAnalyzer.terms.entries)
			}
			batch.documents[change.ID] = analyzed
			batch.lastChangeNumber = change.Number
			batch.cost += estimateCost(analyzed)
			if batch.cost+distinctTermCost*distinctTerms.count >= maxBatchCost {
				break readPages
			}
		}
	}
	close(batchFull)
	return batch, group.Wait()
}

// sendChangePages sends the changes after changeNumber to pages, until update.LastChangeNumber or stop is closed.
func sendChangePages(
	ctx context.Context, update index.Update, changeNumber int64, pages chan<- []model.Change, stop <-chan struct{},
) error {
	for changeNumber < update.LastChangeNumber {
		changes, err := update.ChangeLog.ListChangesAfter(ctx, changeNumber, changesPerRead)
		if err != nil {
			return &changeLogError{err}
		}
		if len(changes) == 0 {
			return fmt.Errorf("the change log ends at change %d, expected %d", changeNumber, update.LastChangeNumber)
		}
		select {
		case pages <- changes:
			changeNumber = changes[len(changes)-1].Number
		case <-stop:
			return nil
		}
	}
	return nil
}

// estimateCost returns the approximate cost of indexing analyzed, which is nil for a deletion.
func estimateCost(analyzed *analyzedDocument) int {
	if analyzed == nil {
		return documentCost
	}
	return documentCost + len(analyzed.termEnds) + len(analyzed.tokenSequence)/32
}

// A distinctTermEstimator counts distinct terms approximately, with a bitmap indexed by term hash.
type distinctTermEstimator struct {
	bitmap [1 << 15]uint64
	count  int
}

func (e *distinctTermEstimator) addTerms(terms []termStats) {
	for i := range terms {
		block := &e.bitmap[terms[i].hash>>49]
		bit := terms[i].hash & 63
		e.count += int(^*block >> bit & 1)
		*block |= 1 << bit
	}
}

// writeSegments builds the segments of the batch concurrently.
// No document is in two of them, so their order does not matter.
func (b *indexBatch) writeSegments(bleveIndex bleve.Index, isCPUContended bool) error {
	segmentCount := min(runtime.GOMAXPROCS(0), maxSegmentsPerBatch, 1+b.cost/(2*minSegmentCost))
	if isCPUContended { // without idle cores, one large segment costs less than several concurrent ones
		segmentCount = max(1, segmentCount/2)
	}
	var group errgroup.Group
	for _, documentIDs := range b.partitionByCost(segmentCount) {
		group.Go(func() error { return b.writeSegment(bleveIndex, documentIDs) })
	}
	return group.Wait()
}

func (b *indexBatch) writeSegment(bleveIndex bleve.Index, documentIDs []int64) error {
	bleveBatch := bleveIndex.NewBatch()
	buffers := &frequencyBuffers{}
	for _, documentID := range documentIDs {
		analyzed := b.documents[documentID]
		if analyzed == nil {
			bleveBatch.Delete(formatBleveID(documentID))
			continue
		}
		if err := bleveBatch.IndexAdvanced(newBleveDocument(analyzed, buffers)); err != nil {
			return err
		}
	}
	return bleveIndex.Batch(bleveBatch)
}

// partitionByCost splits the document IDs into partitionCount ranges of equal cost.
// Consecutive IDs stay together, because their documents share terms.
func (b *indexBatch) partitionByCost(partitionCount int) (partitions [][]int64) {
	documentIDs := slices.Sorted(maps.Keys(b.documents))
	var cumulativeCost, start int
	for i, documentID := range documentIDs {
		cumulativeCost += estimateCost(b.documents[documentID])
		if cumulativeCost*partitionCount >= b.cost*(len(partitions)+1) || i == len(documentIDs)-1 {
			partitions = append(partitions, documentIDs[start:i+1])
			start = i + 1
		}
	}
	return partitions
}
