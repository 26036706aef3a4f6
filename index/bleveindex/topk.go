package bleveindex

import "slices"

// A topKCollector selects the top-k items of a stream, where k is limit, without sorting the whole stream.
type topKCollector[Item any] struct {
	limit   int
	compare func(left, right Item) int
	// items grows to twice the limit, and is then sorted and truncated.
	items []Item
	// hasThreshold is true after the first truncation. An item must then sort before items[limit-1].
	hasThreshold bool
}

func (c *topKCollector[Item]) addItem(item Item) {
	if c.hasThreshold && c.compare(item, c.items[c.limit-1]) >= 0 {
		return
	}
	c.items = append(c.items, item)
	if len(c.items) >= 2*c.limit {
		c.items = c.getSortedItems()
		c.hasThreshold = c.limit > 0
	}
}

// getSortedItems returns the first limit items, in order.
func (c *topKCollector[Item]) getSortedItems() []Item {
	slices.SortFunc(c.items, c.compare)
	return c.items[:min(len(c.items), c.limit)]
}
