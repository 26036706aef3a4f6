package pdf

import (
	"fmt"

	"github.com/blevesearch/mmap-go"
)

// A linearMemory is the memory of one PDFium instance. It is an anonymous mapping, so it grows without copying,
// occupies only the pages that are written, and is returned to the operating system as soon as it is unmapped.
// The default of wazero, a Go slice that is copied to grow, needs four times as much.
type linearMemory struct {
	mapping mmap.MMap
	// isExhausted is true once the instance has requested more than len(mapping) bytes.
	isExhausted bool
}

func newLinearMemory(maxBytes int) (*linearMemory, error) {
	mapping, err := mmap.MapRegion(nil, maxBytes, mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, fmt.Errorf("reserving %d MB for the PDF sandbox: %w", maxBytes>>20, err)
	}
	return &linearMemory{mapping: mapping}, nil
}

// Reallocate returns the first size bytes, or nil if size exceeds the limit.
func (m *linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.mapping)) {
		m.isExhausted = true
		return nil
	}
	return m.mapping[:size:size]
}

// Free does nothing, because wazero calls it when an instance is killed, while the instance may still be running.
func (m *linearMemory) Free() {}

// unmapPages releases the memory. No call into the instance may be in progress, or follow.
func (m *linearMemory) unmapPages() {
	_ = m.mapping.Unmap() // fails only for an invalid mapping
}
