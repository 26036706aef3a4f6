package bleveindex

import (
	"context"
	"sync"
	"sync/atomic"

	"harvest/index/analysis"
)

const (
	// maxStemCacheSize limits the words in a stemVariantCache. Expansion is slow in an index of many languages.
	maxStemCacheSize = 50_000
	// maxSuffixBytes is the maximum length of a stem variant beyond its dictionary prefix.
	maxSuffixBytes = 16
)

// A stemmerSet has one bit for each [analysis.Stemmer].
type stemmerSet uint32

const allStemmers = ^stemmerSet(0)

func (s stemmerSet) containsStemmer(stemmer analysis.Stemmer) bool { return s>>stemmer&1 != 0 }

// termVariants maps each term that matches a query word to the stemmers of the documents in which it does.
type termVariants map[string]stemmerSet

// A stemVariantCache holds the stem variants of the words queried in one snapshot. It is safe for concurrent use.
type stemVariantCache struct {
	variantsByWord sync.Map
	size           atomic.Int64
}

// getStemVariants returns word and its stem variants. The caller must not modify the result.
func (s *snapshot) getStemVariants(ctx context.Context, word string) (termVariants, error) {
	cache := &s.stemVariants
	if cached, ok := cache.variantsByWord.Load(word); ok {
		return cached.(termVariants), nil
	}
	variants, err := s.expandStem(ctx, word)
	if err != nil {
		return variants, err
	}
	if cache.size.Load() < maxStemCacheSize {
		cache.size.Add(1)
		cache.variantsByWord.Store(word, variants)
	}
	return variants, nil
}

// expandStem searches the dictionaries for the terms that have the same stem as word.
// Stems are not indexed, because that would double the postings.
func (s *snapshot) expandStem(ctx context.Context, word string) (termVariants, error) {
	variants := termVariants{word: allStemmers}
	stemmersByPrefix := map[string][]analysis.Stemmer{}
	var stemByStemmer [32]string
	for _, stemmer := range s.stemmers {
		stemByStemmer[stemmer] = stemmer.StemTerm(word)
		for _, prefix := range stemmer.ListVariantPrefixes(word) {
			stemmersByPrefix[prefix] = append(stemmersByPrefix[prefix], stemmer)
		}
	}
	for prefix, stemmers := range stemmersByPrefix {
		isSeen := map[string]bool{word: true}
		addIfVariant := func(term string) error {
			if len(term) > len(prefix)+maxSuffixBytes || isSeen[term] {
				return nil
			}
			isSeen[term] = true
			for _, stemmer := range stemmers {
				if stemmer.StemTerm(term) == stemByStemmer[stemmer] {
					variants[term] |= 1 << stemmer
				}
			}
			return nil
		}
		err := forEachDictionary(ctx, s.segments, func(_ *segment, dictionary termDictionary) error {
			return forEachTerm(dictionary, prefix, addIfVariant)
		})
		if err != nil {
			return variants, err
		}
	}
	return variants, nil
}
