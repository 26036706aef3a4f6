package bleveindex

import (
	"context"
	"maps"
	"slices"

	segmentapi "github.com/blevesearch/scorch_segment_api/v2"
)

// readPostings returns the documents in segments that contain term or one of its variants.
// Each score is the weighted term frequency.
func readPostings(
	ctx context.Context, current *snapshot, segments []*segment, term termQuery, variants termVariants,
) ([]match, error) {
	reader := postingsReader{
		term:        term,
		field:       newElementSet(elementNumbers[term.field]),
		lengthNorms: &current.lengthNorms,
		frequencies: current.acquireAccumulator(),
	}
	sortedVariants := slices.Sorted(maps.Keys(variants)) // a fixed order makes the floating-point sums reproducible
	err := forEachDictionary(ctx, segments, func(segment *segment, dictionary termDictionary) error {
		if term.mode == matchPrefix {
			return forEachTerm(dictionary, term.text, func(variant string) error {
				return reader.addPostings(segment, dictionary, variant, allStemmers)
			})
		}
		for _, variant := range sortedVariants {
			if err := reader.addPostings(segment, dictionary, variant, variants[variant]); err != nil {
				return err
			}
		}
		return nil
	})
	return current.drainAccumulator(reader.frequencies), err
}

// A postingsReader sums the weighted frequencies of the variants of one query term.
type postingsReader struct {
	term        termQuery
	field       elementSet // empty for any field
	lengthNorms *[lengthCodeCount]float32
	frequencies *scoreAccumulator

	// Bleve reuses these from one variant to the next.
	list     segmentapi.PostingsList
	iterator segmentapi.PostingsIterator
}

// addPostings adds the frequencies of variant in those documents of segment whose stemmer is in stemmers.
func (r *postingsReader) addPostings(
	segment *segment, dictionary termDictionary, variant string, stemmers stemmerSet,
) (err error) {
	r.list, err = dictionary.PostingsList([]byte(variant), segment.scorchSegment.Deleted(), r.list)
	if err != nil {
		return err
	}
	weight := float32(stemVariantWeight)
	if variant == r.term.text {
		weight = 1
	}
	const includeFrequency, includeNorm, includeLocations = true, false, false
	r.iterator = r.list.Iterator(includeFrequency, includeNorm, includeLocations, r.iterator)
	for {
		posting, err := r.iterator.Next()
		if posting == nil || err != nil {
			return err
		}
		payload := postingPayload(posting.Frequency())
		frequency := payload.getMetadataWeight()
		switch {
		case !stemmers.containsStemmer(payload.getStemmer()):
			continue
		case r.field == 0:
			frequency += payload.getBodyFrequency() * r.lengthNorms[payload.getBodyLength()]
			// Only an exact term matches in a field of weight 0, such as a URL.
			if frequency == 0 && r.term.mode != matchExact {
				continue
			}
		case payload.getElements()&r.field == 0:
			continue
		}
		r.frequencies.addScore(segment.firstDoc+docNumber(posting.Number()), weight*max(frequency, minTermFrequency))
	}
}
