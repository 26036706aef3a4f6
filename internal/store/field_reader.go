package store

import (
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// A fieldReader iterates over the fields of one message, in the format that codec.go describes.
// On malformed input it sets isDamaged and moves to the end of the message.
type fieldReader struct {
	// input starts at the value of the current field. It is immutable, so strings can share its memory.
	input []byte
	// number and wireType describe the current field. After the last field, number is endOfMessage.
	number    fieldNumber
	wireType  protowire.Type
	isDamaged bool
}

// maxOneByteVarint is the greatest varint of one byte. Nearly all tags and lengths are that short.
const maxOneByteVarint = 0x7F

func (r *fieldReader) startMessage(message []byte) {
	r.input = message
	r.number = fieldNumber(protowire.MinValidNumber)
	r.advance(0)
}

// advance consumes the current value, of valueLength bytes, and the next tag.
// A negative valueLength is an error code of protowire.
func (r *fieldReader) advance(valueLength int) {
	if valueLength < 0 {
		r.markDamaged()
		return
	}
	rest := r.input[valueLength:]
	if len(rest) == 0 {
		r.number = endOfMessage
		return
	}
	tag, tagLength := uint64(rest[0]), 1
	if tag > maxOneByteVarint {
		tag, tagLength = protowire.ConsumeVarint(rest)
	}
	number, wireType := protowire.DecodeTag(tag)
	if tagLength < 0 || fieldNumber(number) < r.number {
		r.markDamaged()
		return
	}
	r.input = rest[tagLength:]
	r.number = fieldNumber(number)
	r.wireType = wireType
}

func (r *fieldReader) markDamaged() { *r = fieldReader{number: endOfMessage, isDamaged: true} }

// seekField skips the unknown fields before number, and reports whether the current field then has that number.
func (r *fieldReader) seekField(number fieldNumber, wireType protowire.Type) bool {
	r.skipFieldsBefore(number)
	if r.number != number {
		return false
	}
	if r.wireType != wireType {
		r.markDamaged()
		return false
	}
	return true
}

func (r *fieldReader) skipFieldsBefore(number fieldNumber) {
	for r.number < number {
		r.skipField()
	}
}

func (r *fieldReader) skipField() {
	if r.wireType == protowire.BytesType {
		r.readBytes()
		return
	}
	r.advance(protowire.ConsumeFieldValue(protowire.Number(r.number), r.wireType, r.input))
}

// countRepetitions returns the number of consecutive fields with the current number. It does not advance r.
func (r *fieldReader) countRepetitions() int {
	lookahead := *r
	count := 0
	for lookahead.number == r.number {
		lookahead.skipField()
		count++
	}
	return count
}

func (r *fieldReader) readVarint() uint64 {
	value, valueLength := protowire.ConsumeVarint(r.input)
	r.advance(valueLength)
	return value
}

func (r *fieldReader) readBytes() []byte {
	input := r.input
	if len(input) > 0 && input[0] <= maxOneByteVarint && int(input[0]) < len(input) {
		valueLength := 1 + int(input[0])
		r.advance(valueLength)
		return input[1:valueLength]
	}
	value, valueLength := protowire.ConsumeBytes(input)
	r.advance(valueLength)
	return value
}

func (r *fieldReader) readString() string {
	value := r.readBytes()
	return unsafe.String(unsafe.SliceData(value), len(value))
}
