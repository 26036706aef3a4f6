package store

import (
	"encoding/binary"
	"time"

	"harvest/internal/model"
	"harvest/metadata"
)

// This file is frozen: it decodes the values of format 1, and only the migration to format 2 uses it.
//
// A format 1 value is its fields in order, without tags. An integer or a boolean is a varint. A string or a list is
// preceded by its length. Fields after the end of the input are zero.

// A format1Decoder reads one value. On malformed input it sets isDamaged and returns zero values.
type format1Decoder struct {
	input     string
	isDamaged bool
}

func decodeFormat1[T any](encoded string, readValue func(*format1Decoder) T) (T, error) {
	decoder := format1Decoder{input: encoded}
	value := readValue(&decoder)
	if decoder.isDamaged {
		return value, errDamagedValue
	}
	return value, nil
}

func (d *format1Decoder) readInteger() int64 {
	if d.input == "" {
		return 0
	}
	value, length := binary.Uvarint([]byte(d.input[:min(len(d.input), binary.MaxVarintLen64)]))
	if length <= 0 {
		*d = format1Decoder{isDamaged: true}
		return 0
	}
	d.input = d.input[length:]
	return int64(value)
}

func (d *format1Decoder) readBool() bool { return d.readInteger() != 0 }

// readLength reads the length of a string or list, which cannot exceed the number of remaining bytes.
func (d *format1Decoder) readLength() int {
	length := d.readInteger()
	if length < 0 || length > int64(len(d.input)) {
		*d = format1Decoder{isDamaged: true}
		return 0
	}
	return int(length)
}

func (d *format1Decoder) readString() string {
	length := d.readLength()
	value := d.input[:length]
	d.input = d.input[length:]
	return value
}

func (d *format1Decoder) readStrings() []string {
	return readFormat1List(d, (*format1Decoder).readString)
}

func readFormat1List[T any](decoder *format1Decoder, readElement func(*format1Decoder) T) []T {
	var list []T
	for range decoder.readLength() {
		list = append(list, readElement(decoder))
	}
	return list
}

// The calls in a composite literal run from top to bottom, so the literals below list fields in their stored order.

func (d *format1Decoder) readDescription() metadata.Document {
	return metadata.Document{
		Kind:       metadata.Kind(d.readString()),
		MediaType:  d.readString(),
		Platform:   d.readString(),
		Title:      d.readString(),
		Language:   d.readString(),
		RobotsTags: d.readStrings(),
		Index:      d.readBool(),
		Follow:     d.readBool(),
		MaxSnippet: d.readOptionalInteger(),
		Statements: readFormat1List(d, (*format1Decoder).readStatement),
		Relations:  readFormat1List(d, (*format1Decoder).readRelation),
		Frames:     d.readStrings(),
		Canonical:  d.readString(),
		Warnings:   d.readStrings(),
	}
}

func (d *format1Decoder) readOptionalInteger() *int {
	isPresent := d.readBool()
	if !isPresent {
		return nil
	}
	return new(int(d.readInteger()))
}

func (d *format1Decoder) readStatement() metadata.Statement {
	return metadata.Statement{
		Term:       metadata.Term(d.readString()),
		Element:    metadata.Element(d.readString()),
		Value:      d.readString(),
		Normalized: d.readString(),
		Scheme:     d.readString(),
		Lang:       d.readString(),
		Source:     metadata.Source(d.readString()),
		Name:       d.readString(),
		DC:         d.readBool(),
	}
}

func (d *format1Decoder) readRelation() metadata.Relation {
	return metadata.Relation{Kind: metadata.Term(d.readString()), URL: d.readString(), Label: d.readString()}
}

// listFormat1InheritableElements returns the elements that format 1 stores by their index.
func listFormat1InheritableElements() []metadata.Element {
	return []metadata.Element{"description", "subject", "creator", "publisher", "language", "rights"}
}

func (d *format1Decoder) readSummary() model.SourceSummary {
	summary := model.SourceSummary{
		Kind:         metadata.Kind(d.readString()),
		Title:        d.readString(),
		Fingerprint:  d.readInteger(),
		MinHash:      model.MinHash(d.readString()),
		RedirectURL:  d.readString(),
		CanonicalURL: d.readString(),
		Relations:    readFormat1List(d, (*format1Decoder).readRelation),
		Frames:       d.readStrings(),
		Identifiers:  d.readStrings(),
	}
	for _, element := range listFormat1InheritableElements() {
		summary.InheritableHashes[model.GetInheritableIndex(element)] = uint32(d.readInteger())
	}
	return summary
}

func (d *format1Decoder) readNodeInputs() model.Node {
	return model.Node{
		Inputs: model.NodeInputs{
			Sources:        readFormat1List(d, (*format1Decoder).readNodeSource),
			SeedCollection: d.readString(),
			SeedSubject:    d.readString(),
		},
		Parent: model.Parent{Label: d.readString()},
	}
}

func (d *format1Decoder) readNodeSource() model.NodeSource {
	return model.NodeSource{
		Revision: d.readRevision(),
		IsRecord: d.readBool(),
		Role:     model.Role(d.readInteger()),
		Summary:  d.readSummary(),
	}
}

func (d *format1Decoder) readRevision() model.SourceRevision {
	return model.SourceRevision{SourceID: d.readInteger(), Number: d.readInteger()}
}

func (d *format1Decoder) readComposition() model.DocumentComposition {
	return model.DocumentComposition{
		Sources:              readFormat1List(d, (*format1Decoder).readRevision),
		AncestorKeys:         d.readStrings(),
		IsCollection:         d.readBool(),
		OutermostFramesetURL: d.readString(),
		Inheritances:         readFormat1List(d, (*format1Decoder).readInheritance),
		SeedCollection:       d.readString(),
		SeedSubject:          d.readString(),
	}
}

func (d *format1Decoder) readInheritance() model.Inheritance {
	const wholeDescriptionIndex = 6
	inheritance := model.Inheritance{FromURL: d.readString(), SourceID: d.readInteger()}
	elementIndex := d.readInteger()
	inheritance.Version = d.readInteger()
	switch {
	case elementIndex == wholeDescriptionIndex:
		inheritance.IsWholeDescription = true
	case 0 <= elementIndex && elementIndex < wholeDescriptionIndex:
		inheritance.Element = listFormat1InheritableElements()[elementIndex]
	default:
		d.isDamaged = true
	}
	return inheritance
}

// readStagedSource returns a source whose description and digest are still those of format 1.
func (d *format1Decoder) readStagedSource() EncodedSource {
	var source EncodedSource
	source.URL = d.readString()
	source.RecordKey = d.readString()
	source.SeedKey = d.readString()
	source.Validators.ETag = d.readString()
	source.Validators.LastModified = d.readString()
	source.description = []byte(d.readString())
	source.text = []byte(d.readString())
	source.FetchedAt = time.Unix(d.readInteger(), 0).UTC()
	source.Validators.ExtractionVersion = d.readInteger()
	source.Validators.BodyHash = d.readInteger()
	source.Digest = d.readInteger()
	source.Role = model.Role(d.readInteger())
	source.Summary = d.readSummary()
	return source
}
