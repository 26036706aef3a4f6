package model

// A MinHash is a signature of a text, from which the similarity of two texts can be estimated.
// It is a one-permutation MinHash of the word bigrams: one byte per bucket, derived from the bucket's
// extreme hash, and 0 for an empty bucket. Signatures are stored, so the algorithm must not change.
type MinHash string

const (
	minHashBucketBits  = 6
	minHashBucketCount = 1 << minHashBucketBits

	fnvOffsetBasis = 14695981039346656037
	fnvPrime       = 1099511628211
	// fibonacciMultiplier is 2^64 divided by the golden ratio, as in Fibonacci hashing.
	fibonacciMultiplier = 0x9E3779B97F4A7C15

	// longWordBytes is the length from which a word may end without white space.
	longWordBytes = 24
)

func computeMinHash(text string) MinHash {
	// The maximum serves as well as the minimum, and lets zero mean an empty bucket.
	var maxHashes [minHashBucketCount]uint64
	var previousWordHash uint64
	for i := 0; i < len(text); i++ {
		wordStart := i
		wordHash := uint64(fnvOffsetBasis)
		// In scripts without spaces, a long word ends at one of 16 values of a UTF-8 continuation byte.
		// The boundaries depend on the content, so they are the same in every text.
		for ; i < len(text) && text[i] > ' ' && (i-wordStart < longWordBytes || text[i]&0xC3 != 0x80); i++ {
			wordHash = (wordHash ^ uint64(text[i])) * fnvPrime
		}
		if i == wordStart {
			continue
		}
		bigramHash := (previousWordHash*fibonacciMultiplier ^ wordHash) * fibonacciMultiplier
		bigramHash ^= bigramHash >> 29
		bucket := bigramHash >> (64 - minHashBucketBits)
		maxHashes[bucket] = max(maxHashes[bucket], bigramHash<<minHashBucketBits)
		previousWordHash = wordHash
	}
	var signature [minHashBucketCount]byte
	for i, hash := range maxHashes {
		if hash != 0 {
			signature[i] = byte(hash%255) + 1
		}
	}
	return MinHash(signature[:])
}

// EstimateSimilarity estimates the Jaccard similarity of the word bigrams of two texts, from 0 to 1.
// It is 0 if either text is empty.
func (m MinHash) EstimateSimilarity(other MinHash) float64 {
	var equalCount, usedCount int
	for i := range min(len(m), len(other)) {
		if m[i] == 0 && other[i] == 0 {
			continue
		}
		usedCount++
		if m[i] == other[i] {
			equalCount++
		}
	}
	return float64(equalCount) / float64(max(1, usedCount))
}
