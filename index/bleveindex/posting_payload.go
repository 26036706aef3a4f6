package bleveindex

import (
	"math"

	"harvest/index/analysis"
	"harvest/metadata"
)

// A postingPayload is all that scoring needs about one term in one document. It is stored as the term frequency
// of the term's single posting, so a metadata element needs no Bleve field and no posting of its own.
//
// Bleve writes the frequency as a varint. The bits are ordered so that a term that occurs only in the body
// takes two or three bytes:
//
//	bits  0-6   the length of the body, as a lengthCode
//	bits  7-11  the document's analysis.Stemmer
//	bits 12-19  the term frequency in the body, at most 255
//	bits 20-28  the term's weight in the metadata, in sixteenths, rounded up, at most 511
//	bits 29-43  the elementSet of the elements that contain the term
type postingPayload uint64

func newPostingPayload(bodyLength lengthCode, stemmer analysis.Stemmer, stats *termStats) postingPayload {
	sixteenths := min(511, math.Ceil(float64(stats.metadataWeight)*16))
	return postingPayload(bodyLength) |
		postingPayload(stemmer)<<7 |
		postingPayload(min(stats.bodyFrequency, 255))<<12 |
		postingPayload(sixteenths)<<20 |
		postingPayload(stats.elements)<<29
}

func (p postingPayload) getBodyLength() lengthCode    { return lengthCode(p & 127) }
func (p postingPayload) getStemmer() analysis.Stemmer { return analysis.Stemmer(p >> 7 & 31) }
func (p postingPayload) getBodyFrequency() float32    { return float32(p >> 12 & 255) }
func (p postingPayload) getMetadataWeight() float32   { return float32(p>>20&511) / 16 }
func (p postingPayload) getElements() elementSet      { return elementSet(p >> 29) }

// A lengthCode is a token count on a logarithmic scale, accurate to 7%.
type lengthCode uint8

const lengthCodeCount = 128

func encodeLength(tokenCount int) lengthCode {
	return lengthCode(min(lengthCodeCount-1, math.Round(8*math.Log1p(float64(tokenCount)))))
}

func decodeLength(code lengthCode) (tokenCount float64) { return math.Expm1(float64(code) / 8) }

// An elementSet has one bit for each of the 15 Dublin Core elements, in the order of [metadata.Elements].
type elementSet uint16

// elementNumbers numbers the elements from 1. Number 0 stands for the body and for statements without an element.
var elementNumbers = func() map[metadata.Element]uint8 {
	numbers := map[metadata.Element]uint8{}
	for i, element := range metadata.ListElements() {
		numbers[element] = uint8(i + 1)
	}
	return numbers
}()

// newElementSet returns the set of one element, or the empty set if elementNumber is 0.
func newElementSet(elementNumber uint8) elementSet { return 1 << elementNumber >> 1 }
