package extract

import (
	"unicode"
	"unicode/utf8"
)

const (
	noBreakSpace  = '\u00a0'
	softHyphen    = '\u00ad'
	byteOrderMark = '\ufeff'
)

// A textBuffer accumulates text with one space between words and one line break between blocks.
type textBuffer struct {
	bytes []byte
	// pendingSeparator is written before the next word. It is ' ', '\n' or 0 for none.
	pendingSeparator byte
}

func (b *textBuffer) String() string { return string(b.bytes) }

// addSeparator requests a space or a line break before the next word. A line break takes precedence.
func (b *textBuffer) addSeparator(separator byte) {
	if b.pendingSeparator != '\n' {
		b.pendingSeparator = separator
	}
}

// writeText appends text. Soft hyphens and byte order marks are removed.
// White space, control characters and invalid UTF-8 separate words.
func (b *textBuffer) writeText(text []byte) {
	for len(text) > 0 {
		runLength := measurePrintableRun(text)
		if runLength == 0 {
			character, size := utf8.DecodeRune(text)
			if character != byteOrderMark && character != softHyphen {
				b.addSeparator(' ')
			}
			text = text[size:]
			continue
		}
		if b.pendingSeparator != 0 && len(b.bytes) > 0 {
			b.bytes = append(b.bytes, b.pendingSeparator)
		}
		b.bytes = append(b.bytes, text[:runLength]...)
		b.pendingSeparator = 0
		text = text[runLength:]
	}
}

// measurePrintableRun returns the length of the prefix of text that can be copied unchanged:
// printable characters, and single spaces between such a character and a printable ASCII character.
func measurePrintableRun(text []byte) int {
	length := 0
	for length < len(text) {
		character := text[length]
		if isPrintableASCII(character) ||
			character == ' ' && length > 0 && length+1 < len(text) && isPrintableASCII(text[length+1]) {
			length++
			continue
		}
		if character < utf8.RuneSelf {
			break
		}
		size := measurePrintableRune(text[length:])
		if size == 0 {
			break
		}
		length += size
	}
	return length
}

func isPrintableASCII(character byte) bool { return ' ' < character && character <= '~' }

// measurePrintableRune returns the size of the non-ASCII character at the start of text,
// or 0 if it is invalid, invisible or white space.
func measurePrintableRune(text []byte) int {
	character, size := utf8.DecodeRune(text)
	isWideSpace := '\u1680' <= character && character <= '\u3000' && unicode.IsSpace(character)
	if size == 1 || character <= noBreakSpace || character == softHyphen || character == byteOrderMark || isWideSpace {
		return 0
	}
	return size
}
