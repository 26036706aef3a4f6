package urlutil

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// isUnreserved reports whether char is equivalent to its percent-encoded form (RFC 3986, section 2.3).
func isUnreserved(char byte) bool {
	return 'a' <= char && char <= 'z' || '0' <= char && char <= '9' || 'A' <= char && char <= 'Z' ||
		char == '-' || char == '.' || char == '_' || char == '~'
}

// isPathByte reports whether net/url sends char in a path without percent-encoding.
func isPathByte(char byte) bool {
	return isUnreserved(char) || strings.IndexByte("/!$&'()*+,;=:@[]", char) >= 0
}

// isQueryByte is always true, because the WHATWG parser has already encoded every byte that a query must not contain.
func isQueryByte(byte) bool { return true }

// DecodeHeaderURL percent-encodes the non-ASCII bytes of a URL reference from an HTTP header.
// A header declares no character encoding, so the server must receive the same bytes that it sent.
func DecodeHeaderURL(reference string) string {
	return normalizeEscapes(reference, func(char byte) bool { return char < utf8.RuneSelf })
}

// normalizeEscapes decodes the escapes of unreserved characters, converts other escapes to upper case,
// and percent-encodes each byte for which isAllowed is false.
func normalizeEscapes(text string, isAllowed func(byte) bool) string {
	const hexDigits = "0123456789ABCDEF"
	normalized := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		char := text[i]
		isLiteral := isAllowed(char) && char != '%'
		if char == '%' && i+2 < len(text) {
			if value, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				char = byte(value)
				isLiteral = isUnreserved(char)
				i += 2
			}
		}
		if isLiteral {
			normalized = append(normalized, char)
		} else {
			normalized = append(normalized, '%', hexDigits[char>>4], hexDigits[char&15])
		}
	}
	return string(normalized)
}
