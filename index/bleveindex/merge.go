package bleveindex

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
)

// A merge costs about as much as building its segments, while each additional segment costs a search only
// microseconds. Segments are therefore merged late, before a snapshot: a background merge
// is lost whenever a short run ends.
const (
	// A small segment is below both of these limits.
	smallSegmentDocuments = 4000
	smallSegmentBytes     = 4 << 20

	maxSmallSegmentCount = 16
	maxSegmentCount      = 256
	// maxDeletedRatio keeps the index from growing over many incremental harvests.
	maxDeletedRatio = 0.2

	mergePollInterval = 200 * time.Millisecond
)

// createBleveIndex creates an empty index in directory. Its merge policy starts a background merge only
// if the segments average fewer documents than Bleve's FloorSegmentSize, which is 2,000.
func createBleveIndex(directory string) (bleve.Index, error) {
	config := map[string]any{"scorchMergePlanOptions": map[string]any{"MaxSegmentsPerTier": 1 << 20}}
	return bleve.NewUsing(directory, bleve.NewIndexMapping(), scorch.Name, scorch.Name, config)
}

// openScorchSnapshot returns Bleve's view of the segments of bleveIndex. The caller closes it.
func openScorchSnapshot(bleveIndex bleve.Index) (*scorch.IndexSnapshot, error) {
	engine, err := getScorchEngine(bleveIndex)
	if err != nil {
		return nil, err
	}
	reader, err := engine.Reader()
	if err != nil {
		return nil, err
	}
	scorchSnapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return nil, fmt.Errorf("unexpected Bleve reader type %T", reader)
	}
	return scorchSnapshot, nil
}

func getScorchEngine(bleveIndex bleve.Index) (*scorch.Scorch, error) {
	engine, err := bleveIndex.Advanced()
	if err != nil {
		return nil, err
	}
	scorchEngine, ok := engine.(*scorch.Scorch)
	if !ok {
		return nil, fmt.Errorf("unexpected Bleve engine type %T", engine)
	}
	return scorchEngine, nil
}

type segmentStats struct {
	segmentCount, smallSegmentCount int
	// documentCount includes the deleted documents.
	documentCount, deletedCount int64
}

func readSegmentStats(bleveIndex bleve.Index) (stats segmentStats, err error) {
	scorchSnapshot, err := openScorchSnapshot(bleveIndex)
	if err != nil {
		return stats, err
	}
	for _, segment := range scorchSnapshot.Segments() {
		stats.segmentCount++
		stats.documentCount += segment.FullSize()
		stats.deletedCount += segment.FullSize() - segment.LiveSize()
		if segment.LiveSize() < smallSegmentDocuments && segment.FileSize() < smallSegmentBytes {
			stats.smallSegmentCount++
		}
	}
	return stats, scorchSnapshot.Close()
}

func mergeSegmentsIfNeeded(ctx context.Context, bleveIndex bleve.Index) error {
	stats, err := readSegmentStats(bleveIndex)
	if err != nil {
		return err
	}
	switch {
	case float64(stats.deletedCount) > maxDeletedRatio*float64(stats.documentCount):
		return forceMerge(ctx, bleveIndex, mergeplan.SingleSegmentMergePlanOptions)
	case stats.segmentCount > maxSegmentCount:
		return forceMerge(ctx, bleveIndex, mergeplan.DefaultMergePlanOptions)
	case stats.smallSegmentCount > maxSmallSegmentCount:
		options := mergeplan.DefaultMergePlanOptions
		options.MaxSegmentSize = 2 * smallSegmentDocuments // the planner skips segments above half of this
		options.MaxSegmentsPerTier = 4
		return forceMerge(ctx, bleveIndex, options)
	}
	return nil
}

func rewriteSegmentsWithDeletions(ctx context.Context, bleveIndex bleve.Index) error {
	// With one segment per task and a budget of 0, the planner rewrites exactly the segments that have deletions.
	options := mergeplan.SingleSegmentMergePlanOptions
	options.SegmentsPerMergeTask = 1
	options.CalcBudget = func(int64, int64, *mergeplan.MergePlanOptions) int { return 0 }
	return forceMerge(ctx, bleveIndex, options)
}

// forceMerge merges segments as options specify, and returns when the result is on disk.
func forceMerge(ctx context.Context, bleveIndex bleve.Index, options mergeplan.MergePlanOptions) error {
	engine, err := getScorchEngine(bleveIndex)
	if err != nil {
		return err
	}
	if err := waitForMerge(ctx, engine, options); err != nil {
		return err
	}
	// A batch returns only when all earlier changes are persisted, which a snapshot requires.
	batch := bleveIndex.NewBatch()
	batch.SetInternal([]byte("merged"), []byte{1})
	return bleveIndex.Batch(batch)
}

// waitForMerge returns an error if the merge fails. Bleve itself retries without end, as on a full disk,
// and only counts the failures. It stops when the index is closed.
func waitForMerge(ctx context.Context, engine *scorch.Scorch, options mergeplan.MergePlanOptions) error {
	result := make(chan error, 1)
	go func() { result <- engine.ForceMerge(ctx, &options) }()
	for ticks := time.Tick(mergePollInterval); ; {
		select {
		case err := <-result:
			return cmp.Or(err, ctx.Err())
		case <-ticks:
			if failureCount, _ := engine.StatsMap()["TotOnErrors"].(uint64); failureCount > 0 {
				return errors.New("a segment cannot be written; the disk may be full")
			}
		}
	}
}
