package trap

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"harvest/extract"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

const (
	shingleSlotCount = 1 << 22
	pageCounterBits  = 16
	// The first warmupPageCount pages of a group each add up to maxWarmupShingles new shingles, so that the cache
	// learns the site's boilerplate. Later pages add up to maxLaterShingles, which bounds their cost.
	warmupPageCount   = 100
	maxWarmupShingles = 200
	maxLaterShingles  = 8
	// maxTokensPerPage is the most new words of a page that are examined for being tokens. More are new content.
	maxTokensPerPage = 5
)

// A ShingleCache records, in fixed memory, the shingles (sequences of three words) of each group of pages.
// A group is the pages of one site and path template. An evicted shingle makes a page appear new,
// so eviction never excludes a real page. It is safe for concurrent use.
type ShingleCache struct {
	seed  maphash.Seed
	slots []atomic.Uint32
	// pageCounts counts the pages of each group. Groups whose hashes collide share a counter.
	pageCounts     [1 << pageCounterBits]atomic.Uint32
	languageScores [1 << pageCounterBits]languageScore
}

// NewShingleCache returns an empty cache.
func NewShingleCache() *ShingleCache {
	return &ShingleCache{seed: maphash.MakeSeed(), slots: make([]atomic.Uint32, shingleSlotCount)}
}

// IsNovel records page, and reports whether it has an identifier or a shingle that no earlier page of its group had.
// Numbers, tokens, names of months and days, link text and words of the page's own URL are ignored.
func (c *ShingleCache) IsNovel(page *extract.Page) bool {
	template, hasVariants := buildURLTemplate(page.URL)
	if !hasVariants {
		return true
	}
	groupHash := maphash.String(c.seed, urlutil.GetSite(page.URL)+template.path)
	return c.addIdentifier(groupHash, page) || c.addShingles(groupHash, page)
}

// addIdentifier adds the page's first new Dublin Core identifier other than its URL, and reports whether it has one.
func (c *ShingleCache) addIdentifier(groupHash uint64, page *extract.Page) bool {
	for _, statement := range page.Statements {
		if !statement.DC || statement.Element != metadata.Identifier || strings.HasSuffix(page.URL, statement.Value) {
			continue
		}
		isNew := c.addHash(groupHash ^ maphash.String(c.seed, statement.Value))
		if isNew {
			return true
		}
	}
	return false
}

// addShingles adds the page's first new shingles, and reports whether it has any, or new words that are not tokens.
// A word that may be a token is left out of the shingles of the first page that has it,
// unless that is the first page of its group, where every word is new.
func (c *ShingleCache) addShingles(groupHash uint64, page *extract.Page) bool {
	groupIndex := groupHash >> (64 - pageCounterBits)
	maxNewCount := maxLaterShingles
	pageCount := c.pageCounts[groupIndex].Add(1)
	if pageCount <= warmupPageCount {
		maxNewCount = maxWarmupShingles
	}
	lowercaseURL := strings.ToLower(page.URL)
	newCount := 0
	possibleTokens := make([]string, 0, maxTokensPerPage)
	var previousHash, secondPreviousHash uint64
	for word, isInTitle := range iterateContentWords(page) {
		lowercaseWord := strings.ToLower(word)
		if isIgnoredWord(lowercaseWord, lowercaseURL) || slices.Contains(possibleTokens, word) {
			continue
		}
		wordHash := maphash.String(c.seed, lowercaseWord)
		shingleHash := groupHash ^ wordHash ^ previousHash*3 ^ secondPreviousHash*5
		if !c.hasHash(shingleHash) {
			isNewWord := c.addHash(groupHash ^ wordHash*7)
			if isNewWord && pageCount > 1 && len(possibleTokens) < maxTokensPerPage && mayBeToken(word, isInTitle) {
				possibleTokens = append(possibleTokens, word)
				continue
			}
			c.addHash(shingleHash)
			newCount++
		}
		if newCount == maxNewCount {
			break
		}
		secondPreviousHash = previousHash
		previousHash = wordHash
	}
	return newCount > 0 || len(possibleTokens) > 0 && c.languageScores[groupIndex].addWords(possibleTokens)
}

func isIgnoredWord(lowercaseWord, lowercaseURL string) bool {
	return strings.Contains(lowercaseURL, lowercaseWord) || isCalendarWord(lowercaseWord) || isHexWord(lowercaseWord)
}

// getBucket returns the two slots that may hold hash, and the tag that stands for hash in a slot.
func (c *ShingleCache) getBucket(hash uint64) (bucket []atomic.Uint32, tag uint32) {
	return c.slots[hash%shingleSlotCount&^1:][:2], uint32(hash>>32) | 1
}

func (c *ShingleCache) hasHash(hash uint64) bool {
	bucket, tag := c.getBucket(hash)
	return bucket[0].Load() == tag || bucket[1].Load() == tag
}

// addHash adds hash, and reports whether it is new. The cache is two-way set-associative,
// so that two colliding boilerplate shingles do not evict each other and appear new on every page.
func (c *ShingleCache) addHash(hash uint64) bool {
	if c.hasHash(hash) {
		return false
	}
	bucket, tag := c.getBucket(hash)
	bucket[1].Store(bucket[0].Load())
	bucket[0].Store(tag)
	return true
}
