package store

import (
	"errors"
	"math"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// Since format 2, a stored value is a message in the Protocol Buffers wire format
// (https://protobuf.dev/programming-guides/encoding/):
//
//	message = field*
//	field   = varint(number<<3 | 0) varint(value)        an integer, or 1 for true
//	        | varint(number<<3 | 2) varint(length) bytes a string or a nested message
//
// Fields are in ascending order of their numbers, so decoding is one pass with no dispatch. A list is one field per
// element, all with the same number. A zero value is omitted, unless it is a list element or behind a pointer.
// The decoder skips unknown fields and leaves absent fields zero, so every message, list elements included, can gain
// fields without a migration.
//
// Each type lists its fields once, in a visit function of messages.go that both encodes and decodes. To add a field,
// append a line with the next number. Never reuse a number or change its type.

var errDamagedValue = errors.New("the store is damaged (a value cannot be decoded); " + damagedStoreAdvice)

const damagedStoreAdvice = "restore a backup, or move the data directory away and harvest again"

// A fieldNumber identifies a field within its message.
type fieldNumber int64

// endOfMessage is greater than every valid field number.
const endOfMessage fieldNumber = math.MaxInt64

// A codec encodes the fields that it visits or, if isDecoding is true, assigns them.
type codec struct {
	isDecoding bool
	output     []byte
	reader     fieldReader
}

// A fieldVisitor visits every stored field of a message, in ascending order of field numbers.
type fieldVisitor[T any] func(*codec, *T)

func encode[T any](message *T, visitFields fieldVisitor[T]) []byte {
	encoder := codec{output: make([]byte, 0, 256)}
	visitFields(&encoder, message)
	return encoder.output
}

// decode assigns the fields in encoded to message. The decoded strings share the memory of encoded.
func decode[T any](encoded string, message *T, visitFields fieldVisitor[T]) error {
	decoder := codec{isDecoding: true}
	decoder.reader.startMessage(unsafe.Slice(unsafe.StringData(encoded), len(encoded))) // the reader never writes
	visitFields(&decoder, message)
	decoder.reader.skipFieldsBefore(endOfMessage)
	if decoder.reader.isDamaged {
		return errDamagedValue
	}
	return nil
}

func visitInteger[N ~int | ~int64 | ~uint32](codec *codec, number fieldNumber, value *N) {
	if codec.isDecoding {
		if codec.reader.seekField(number, protowire.VarintType) {
			*value = N(codec.reader.readVarint())
		}
	} else if *value != 0 {
		codec.appendVarint(number, uint64(*value))
	}
}

// visitOptionalInteger distinguishes nil from zero.
func visitOptionalInteger(codec *codec, number fieldNumber, value **int) {
	if codec.isDecoding {
		if codec.reader.seekField(number, protowire.VarintType) {
			*value = new(int(codec.reader.readVarint()))
		}
	} else if *value != nil {
		codec.appendVarint(number, uint64(**value))
	}
}

func visitBool(codec *codec, number fieldNumber, value *bool) {
	if codec.isDecoding {
		if codec.reader.seekField(number, protowire.VarintType) {
			*value = codec.reader.readVarint() != 0
		}
	} else if *value {
		codec.appendVarint(number, 1)
	}
}

func visitString[S ~string](codec *codec, number fieldNumber, value *S) {
	if codec.isDecoding {
		if codec.reader.seekField(number, protowire.BytesType) {
			*value = S(codec.reader.readString())
		}
	} else if *value != "" {
		codec.appendString(number, string(*value))
	}
}

// visitBytes copies when it decodes, because a byte slice is mutable.
func visitBytes(codec *codec, number fieldNumber, value *[]byte) {
	if codec.isDecoding {
		if codec.reader.seekField(number, protowire.BytesType) {
			*value = []byte(codec.reader.readString())
		}
	} else if len(*value) > 0 {
		codec.appendTag(number, protowire.BytesType)
		codec.output = protowire.AppendBytes(codec.output, *value)
	}
}

func visitStrings(codec *codec, number fieldNumber, values *[]string) {
	if !codec.isDecoding {
		for _, value := range *values {
			codec.appendString(number, value)
		}
		return
	}
	allocateList(codec, number, values)
	for i := range *values {
		visitString(codec, number, &(*values)[i])
	}
}

func visitMessages[T any](codec *codec, number fieldNumber, messages *[]T, visitFields fieldVisitor[T]) {
	if codec.isDecoding {
		allocateList(codec, number, messages)
	}
	for i := range *messages {
		visitMessage(codec, number, &(*messages)[i], visitFields)
	}
}

// allocateList gives list one element for each field with the given number.
func allocateList[T any](codec *codec, number fieldNumber, list *[]T) {
	if codec.reader.seekField(number, protowire.BytesType) {
		*list = make([]T, codec.reader.countRepetitions())
	}
}

func visitMessage[T any](codec *codec, number fieldNumber, message *T, visitFields fieldVisitor[T]) {
	if !codec.isDecoding {
		start := codec.startMessage(number)
		visitFields(codec, message)
		codec.finishMessage(start)
		return
	}
	if !codec.reader.seekField(number, protowire.BytesType) {
		return
	}
	content := codec.reader.readBytes()
	outerReader := codec.reader
	codec.reader.startMessage(content)
	visitFields(codec, message)
	codec.reader.skipFieldsBefore(endOfMessage)
	if !codec.reader.isDamaged {
		codec.reader = outerReader
	}
}

func (c *codec) appendTag(number fieldNumber, wireType protowire.Type) {
	c.output = protowire.AppendTag(c.output, protowire.Number(number), wireType)
}

func (c *codec) appendVarint(number fieldNumber, value uint64) {
	c.appendTag(number, protowire.VarintType)
	c.output = protowire.AppendVarint(c.output, value)
}

func (c *codec) appendString(number fieldNumber, value string) {
	c.appendTag(number, protowire.BytesType)
	c.output = protowire.AppendString(c.output, value)
}

// startMessage reserves one byte for the length of a nested message, and returns the offset of its content.
func (c *codec) startMessage(number fieldNumber) int {
	c.appendTag(number, protowire.BytesType)
	c.output = append(c.output, 0)
	return len(c.output)
}

// finishMessage writes the length of the content at the offset start, and moves it if the length needs more bytes.
func (c *codec) finishMessage(start int) {
	length := uint64(len(c.output) - start)
	if extraBytes := protowire.SizeVarint(length) - 1; extraBytes > 0 {
		c.output = append(c.output, make([]byte, extraBytes)...)
		copy(c.output[start+extraBytes:], c.output[start:])
	}
	protowire.AppendVarint(c.output[:start-1], length) // overwrites the reserved bytes
}
