package robots

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	upperHexDigits = "0123456789ABCDEF"
	lowerHexDigits = "0123456789abcdef"
)

// A matchTarget is a URL that has been normalized for pattern matching.
type matchTarget struct {
	authority string // empty if the URL is only a path
	path      string // the normalized path and query
	isFolded  bool
}

func newMatchTarget(rawURL string) matchTarget {
	authority, path := splitURL(rawURL)
	return matchTarget{authority: authority, path: normalizePath(path, false)}
}

func (t matchTarget) foldCase() matchTarget {
	return matchTarget{authority: t.authority, path: foldPathCase(t.path), isFolded: true}
}

// splitURL does not use net/url, which rejects an invalid percent-encoding and decodes the valid ones.
func splitURL(rawURL string) (authority, pathAndQuery string) {
	rawURL, _, _ = strings.Cut(rawURL, "#")
	if scheme, rest, ok := strings.Cut(rawURL, "://"); ok && !strings.ContainsAny(scheme, "/?") {
		rawURL = rest
	}
	pathStart := strings.IndexAny(rawURL, "/?")
	switch {
	case pathStart < 0:
		return rawURL, "/"
	case rawURL[pathStart] == '?':
		return rawURL[:pathStart], "/" + rawURL[pathStart:]
	}
	return rawURL[:pathStart], rawURL[pathStart:]
}

func isAbsoluteURL(text string) bool {
	scheme, _, ok := strings.Cut(text, "://")
	return ok && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// normalizeHost returns the host of authority in lower case, without user information, port or "www.".
func normalizeHost(authority string) string {
	parsed := url.URL{Host: authority[strings.LastIndexByte(authority, '@')+1:]}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}

func normalizePattern(pattern string) string {
	if unanchored, ok := strings.CutSuffix(pattern, "$"); ok {
		return normalizePath(unanchored, true) + "$"
	}
	return normalizePath(pattern, true)
}

// normalizePath returns path with canonical percent-encoding (RFC 9309, section 2.2.2): unreserved characters
// are decoded, other escapes are in upper case, and bytes that a URL must not contain are encoded.
// With keepWildcards, "*" is not encoded.
func normalizePath(path string, keepWildcards bool) string {
	isLiteral := func(char byte) bool { return isSafeByte(char) || char == '*' && keepWildcards }
	i := 0
	for i < len(path) && isLiteral(path[i]) {
		i++
	}
	if i == len(path) {
		return path
	}
	normalized := append(make([]byte, 0, len(path)+16), path[:i]...)
	for ; i < len(path); i++ {
		char, isEscaped := decodeByteAt(path, i)
		if isEscaped {
			i += 2
		}
		if isUnreserved(char) || !isEscaped && isLiteral(char) {
			normalized = append(normalized, char)
		} else {
			normalized = appendEscape(normalized, char, upperHexDigits)
		}
	}
	return string(normalized)
}

// foldPathCase converts a normalized path or pattern to lower case, including percent-encoded UTF-8 letters.
// It also decodes the "://" of a nested URL: figure 4 of RFC 9309 matches both forms, and servers treat them alike.
func foldPathCase(normalized string) string {
	path := strings.ReplaceAll(strings.ToLower(normalized), "%3a%2f%2f", "://")
	if !strings.Contains(path, "%") {
		return path
	}
	folded := make([]byte, 0, len(path))
	for i := 0; i < len(path); {
		codePoint, encodedLength := decodeEscapedRune(path[i:])
		if encodedLength == 0 {
			folded = append(folded, path[i])
			i++
			continue
		}
		for _, char := range []byte(string(unicode.ToLower(codePoint))) {
			if char < utf8.RuneSelf { // the lower case of İ is the ASCII letter i
				folded = append(folded, char)
			} else {
				folded = appendEscape(folded, char, lowerHexDigits)
			}
		}
		i += encodedLength
	}
	return string(folded)
}

// decodeEscapedRune decodes the percent-encoded non-ASCII character at the start of text.
// encodedLength is 0 if there is none.
func decodeEscapedRune(text string) (codePoint rune, encodedLength int) {
	decoded := make([]byte, 0, utf8.UTFMax)
	for i := 0; i < len(text) && len(decoded) < utf8.UTFMax; i += 3 {
		char, isEscaped := decodeByteAt(text, i)
		if !isEscaped {
			break
		}
		decoded = append(decoded, char)
	}
	if codePoint, byteCount := utf8.DecodeRune(decoded); byteCount > 1 {
		return codePoint, 3 * byteCount
	}
	return 0, 0
}

// decodeByteAt returns text[index], or the decoded byte if a percent-encoding starts at index.
func decodeByteAt(text string, index int) (char byte, isEscaped bool) {
	if text[index] == '%' && index+2 < len(text) {
		if value, err := strconv.ParseUint(text[index+1:index+3], 16, 8); err == nil {
			return byte(value), true
		}
	}
	return text[index], false
}

func appendEscape(buffer []byte, char byte, hexDigits string) []byte {
	return append(buffer, '%', hexDigits[char>>4], hexDigits[char&15])
}

// isSafeByte reports whether char needs no percent-encoding in a URL and has no special meaning in a pattern.
func isSafeByte(char byte) bool {
	switch char {
	case '"', '<', '>', '\\', '^', '`', '{', '|', '}', '%', '*', '$', '#':
		return false
	}
	return ' ' < char && char < 0x7F
}

func isUnreserved(char byte) bool { return isTokenByte(char) || char == '.' || char == '~' }

func isTokenByte(char byte) bool {
	return isLetter(char) || '0' <= char && char <= '9' || char == '_' || char == '-'
}

func isLetter(char byte) bool { return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' }
