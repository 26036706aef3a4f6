package bleveindex

import "bytes"

// A tokenHashSequence is the tokens of a document in order, for phrase matching and the proximity boost.
// It is a stored field that replaces term positions, which cost several times as much to index.
//
// It is an array of 4-byte little-endian codes, of two kinds:
//
//	token      the low 32 bits of hashTerm, with bit 0 set, so the first byte is odd
//	separator  the bytes 0, element number, 0, 0
//
// A separator precedes each metadata value, and one with element number 0 precedes the body.
// A phrase therefore never matches across two values.
type tokenHashSequence []byte

const tokenCodeBytes = 4

// hashTerm is FNV-1a followed by a multiply-xorshift, so that both 32-bit halves are well distributed.
func hashTerm[Term string | []byte](term Term) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(term) {
		hash = (hash ^ uint64(term[i])) * 1099511628211
	}
	hash *= 0x9E3779B97F4A7C15
	return hash ^ hash>>32
}

func getTokenCode(termHash uint64) uint32 { return uint32(termHash) | 1 }

func isSeparatorCode(code uint32) bool { return code&1 == 0 }

func getSeparatorElement(code uint32) (elementNumber uint8) { return uint8(code >> 8) }

func (s tokenHashSequence) appendCode(code uint32) tokenHashSequence {
	return append(s, byte(code), byte(code>>8), byte(code>>16), byte(code>>24))
}

func (s tokenHashSequence) appendSeparator(elementNumber uint8) tokenHashSequence {
	return s.appendCode(uint32(elementNumber) << 8)
}

func encodePhrase(terms []string) (phrase tokenHashSequence) {
	for _, term := range terms {
		phrase = phrase.appendCode(getTokenCode(hashTerm(term)))
	}
	return phrase
}

// containsPhrase reports whether phrase occurs in the element with elementNumber, or anywhere if that is 0.
func (s tokenHashSequence) containsPhrase(phrase tokenHashSequence, elementNumber uint8) bool {
	for offset := 0; ; offset++ {
		distance := bytes.Index(s[offset:], phrase)
		if distance < 0 {
			return false
		}
		offset += distance
		if offset%tokenCodeBytes == 0 && (elementNumber == 0 || s.findElementAt(offset) == elementNumber) {
			return true
		}
	}
}

// findElementAt returns the element number of the last separator at or before offset.
func (s tokenHashSequence) findElementAt(offset int) uint8 {
	for s[offset] != 0 {
		offset -= tokenCodeBytes
	}
	return s[offset+1]
}
