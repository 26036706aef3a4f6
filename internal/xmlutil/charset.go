package xmlutil

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxDeclarationBytes is the length of the prefix that is searched for the XML declaration.
	maxDeclarationBytes = 1024
	// maxReferenceBytes is the length of the longest numeric character reference that is recognized.
	maxReferenceBytes = 16
)

var declarationPattern = regexp.MustCompile(`^\s*<\?xml\s[^>]*?(?:encoding\s*=\s*["']([^"']*)["'][^>]*)?>`)

// DecodeCharset converts input to UTF-8, according to its byte order mark or XML declaration. It removes the
// declaration, and the characters that XML forbids, whether they are literal or numeric character references.
func DecodeCharset(input io.Reader) *bufio.Reader {
	bufferedInput := bufio.NewReader(input)
	var decoder transform.Transformer = transform.Nop
	prefix, _ := bufferedInput.Peek(maxDeclarationBytes) // a shorter document is not an error
	if match := declarationPattern.FindSubmatch(prefix); match != nil {
		// A declaration that is readable as ASCII is not in UTF-16, whatever encoding it names.
		encoding, encodingName := charset.Lookup(string(match[1]))
		if encoding != nil && !strings.HasPrefix(encodingName, "utf-") {
			decoder = encoding.NewDecoder()
		}
		_, _ = bufferedInput.Discard(len(match[0])) // encoding/xml would reject version 1.1
	}
	// transform.Chain is not used, because it fails when a step needs more input at the end of its buffer.
	decodedInput := transform.NewReader(bufferedInput, unicode.BOMOverride(decoder))
	return bufio.NewReader(transform.NewReader(decodedInput, characterFilter{}))
}

// A characterFilter is a [transform.Transformer] that removes forbidden characters and replaces invalid UTF-8
// with U+FFFD. Either would make encoding/xml fail.
type characterFilter struct{}

func (characterFilter) Reset() {}

func (characterFilter) Transform(output, input []byte, atEOF bool) (writtenCount, readCount int, err error) {
	for readCount < len(input) {
		runEnd := readCount
		for runEnd < len(input) && isPassthroughByte(input[runEnd]) {
			runEnd++
		}
		copiedCount := copy(output[writtenCount:], input[readCount:runEnd])
		writtenCount += copiedCount
		readCount += copiedCount
		switch {
		case readCount == len(input):
			return writtenCount, readCount, nil
		case len(output)-writtenCount < utf8.UTFMax:
			return writtenCount, readCount, transform.ErrShortDst
		case len(input)-readCount < maxReferenceBytes && !atEOF:
			return writtenCount, readCount, transform.ErrShortSrc
		}
		referencedCharacter, referenceLength := parseCharacterReference(input[readCount:])
		if referenceLength > 0 && !isXMLCharacter(referencedCharacter) {
			readCount += referenceLength
			continue
		}
		character, size := utf8.DecodeRune(input[readCount:])
		if isXMLCharacter(character) {
			writtenCount += utf8.EncodeRune(output[writtenCount:], character)
		}
		readCount += size
	}
	return writtenCount, readCount, nil
}

// isPassthroughByte reports whether character can be copied to the output without further checks.
func isPassthroughByte(character byte) bool {
	return ' ' <= character && character < utf8.RuneSelf && character != '&' || character == '\n'
}

// isXMLCharacter reports whether character matches the Char production of XML 1.0, section 2.2.
func isXMLCharacter(character rune) bool {
	return character == '\t' || character == '\n' || character == '\r' ||
		character >= ' ' && utf8.ValidRune(character) && character != 0xFFFE && character != 0xFFFF
}

// parseCharacterReference parses the numeric character reference at the start of input. Without one, length is 0.
func parseCharacterReference(input []byte) (character rune, length int) {
	if !bytes.HasPrefix(input, []byte("&#")) {
		return 0, 0
	}
	digits, _, isTerminated := bytes.Cut(input[len("&#"):min(len(input), maxReferenceBytes)], []byte(";"))
	length = len(digits) + len("&#;")
	base := 10
	if hexDigits, isHex := bytes.CutPrefix(digits, []byte("x")); isHex {
		digits = hexDigits
		base = 16
	}
	codePoint, err := strconv.ParseUint(string(digits), base, 31)
	if !isTerminated || err != nil {
		return 0, 0
	}
	return rune(codePoint), length
}
