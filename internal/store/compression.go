package store

import (
	"unsafe"

	"github.com/klauspost/compress/s2"
)

// compress uses Snappy, which on pages of a few kilobytes is several times as fast as zstd in both directions.
func compress(data []byte) []byte { return s2.EncodeSnappy(nil, data) }

func decompress(compressed []byte) (string, error) {
	data, err := s2.Decode(nil, compressed)
	if err != nil {
		return "", errDamagedValue
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil // there is no other reference to data
}
