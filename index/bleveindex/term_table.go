package bleveindex

// termStats describes the occurrences of one term in one document.
type termStats struct {
	hash           uint64
	textEnd        uint32 // the end of the term in termTable.text
	bodyFrequency  int32
	metadataWeight float32
	elements       elementSet
}

// A termTable holds the distinct terms of one document. It is a hash table with open addressing
// that identifies a term by its 64-bit hash alone.
type termTable struct {
	// slots holds indexes into entries, plus 1. An empty slot is 0. Its length is a power of two.
	slots   []int32
	entries []termStats
	// text is the concatenation of the terms, in the order of entries.
	text []byte
}

// reset empties the table and keeps its buffers. It must be called before the first use.
func (t *termTable) reset() {
	t.entries = t.entries[:0]
	t.text = t.text[:0]
	t.resizeSlots(1024)
}

// getOrAddTerm returns the entry of term, which is valid until the next call.
func (t *termTable) getOrAddTerm(term []byte, hash uint64) *termStats {
	slot := t.findSlot(hash)
	if *slot != 0 {
		return &t.entries[*slot-1]
	}
	t.text = append(t.text, term...)
	t.entries = append(t.entries, termStats{hash: hash, textEnd: uint32(len(t.text))})
	*slot = int32(len(t.entries))
	if 2*len(t.entries) > len(t.slots) {
		t.resizeSlots(4 * len(t.slots))
	}
	return &t.entries[len(t.entries)-1]
}

// findSlot returns the slot that holds hash, or the empty slot where it belongs.
func (t *termTable) findSlot(hash uint64) *int32 {
	for i := hash >> 32; ; i++ {
		if slot := &t.slots[i&uint64(len(t.slots)-1)]; *slot == 0 || t.entries[*slot-1].hash == hash {
			return slot
		}
	}
}

func (t *termTable) resizeSlots(slotCount int) {
	t.slots = append(t.slots[:0], make([]int32, slotCount)...)
	for i, entry := range t.entries {
		*t.findSlot(entry.hash) = int32(i + 1)
	}
}
