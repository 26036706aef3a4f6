package crawl

import (
	"hash/maphash"
	"sync/atomic"
)

const seenURLSlotCount = 1 << 21

// A seenURLCache spares the store the links that it has been given already. It is a two-way set-associative cache
// of fixed size, so it may forget a URL. It is safe for concurrent use.
type seenURLCache struct {
	hashSeed maphash.Seed
	// A slot holds the high 56 bits of a URL's hash, and the URL's depth in the low byte.
	slots []atomic.Uint64
}

func newSeenURLCache() *seenURLCache {
	return &seenURLCache{hashSeed: maphash.MakeSeed(), slots: make([]atomic.Uint64, seenURLSlotCount)}
}

// addURL reports whether url is new, or has a smaller depth than it was seen with.
func (c *seenURLCache) addURL(url string, depth int) bool {
	hash := maphash.String(c.hashSeed, url)
	slotPair := c.slots[hash%seenURLSlotCount&^1:][:2]
	entry := hash&^0xff | uint64(min(depth, 0xff))
	newest := slotPair[0].Load()
	for _, cached := range [...]uint64{newest, slotPair[1].Load()} {
		if cached>>8 == entry>>8 && cached <= entry {
			return false
		}
	}
	if newest>>8 != entry>>8 {
		slotPair[1].Store(newest)
	}
	slotPair[0].Store(entry)
	return true
}
