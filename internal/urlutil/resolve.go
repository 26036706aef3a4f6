package urlutil

import (
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// A Base resolves URL references against one base URL. It is not safe for concurrent use.
type Base struct {
	url           string // normalized; empty if the base URL is invalid
	origin        string
	directoryPath string      // the path up to its last slash
	parsed        *whatwg.Url // set on first use
}

// NewBase returns the Base for baseURL. If baseURL is not an absolute HTTP URL, only absolute references resolve.
func NewBase(baseURL string) *Base {
	baseURL, _ = Parse(baseURL)
	path, _, _ := strings.Cut(GetRequestURI(baseURL), "?")
	return &Base{url: baseURL, origin: GetOrigin(baseURL), directoryPath: path[:strings.LastIndexByte(path, '/')+1]}
}

// Resolve returns the normalized URL of reference, or false if that is not a valid http or https URL.
func (b *Base) Resolve(reference string) (string, bool) {
	if resolved, ok := b.resolveWithFastPath(reference); ok {
		return resolved, true
	}
	return b.resolveWithParser(reference)
}

func (b *Base) resolveWithParser(reference string) (string, bool) {
	if b.url == "" {
		resolved, err := Parse(reference)
		return resolved, err == nil
	}
	if b.parsed == nil {
		parsedBase, err := whatwgParser.Parse(b.url)
		if err != nil {
			return "", false
		}
		b.parsed = parsedBase
	}
	parsed, err := b.parsed.Parse(reference)
	if err != nil {
		return "", false
	}
	resolved, err := formatNormalizedURL(parsed)
	return resolved, err == nil
}

// resolveWithFastPath resolves the simple references that are most common, about 20 times as fast as the parser.
// It returns false if reference needs the parser.
func (b *Base) resolveWithFastPath(reference string) (string, bool) {
	reference, _, _ = strings.Cut(reference, "#")
	switch {
	case isTriviallyNormalized(reference):
		return reference, true
	case b.url == "" || strings.HasPrefix(reference, "//"):
		return "", false
	case reference == "":
		return b.url, true
	case reference[0] == '/':
		return b.origin + reference, isSimplePath(reference)
	}
	directoryPath := b.directoryPath
	reference = strings.TrimPrefix(reference, "./")
	for strings.HasPrefix(reference, "../") {
		parentEnd := max(0, strings.LastIndexByte(directoryPath[:len(directoryPath)-1], '/'))
		directoryPath = directoryPath[:parentEnd+1]
		reference = reference[len("../"):]
	}
	return b.origin + directoryPath + reference, isSimplePath(reference) && !strings.HasPrefix(reference, ".")
}

// isTriviallyNormalized reports whether a simple scan proves that rawURL is normalized.
// It returns false for some normalized URLs, such as those with a query.
func isTriviallyNormalized(rawURL string) bool {
	site, path := splitURL(rawURL)
	host, port, hasPort := strings.Cut(site, ":")
	if hasPort && (!isCanonicalDecimal(port, 65535) || port == "80" || port == "443") {
		return false
	}
	return path != "" && isSimplePath(path) && isSimpleHost(host)
}

// isSimplePath reports whether path has only unreserved characters and slashes, and no dot after a slash.
func isSimplePath(path string) bool {
	for i := range len(path) {
		char := path[i]
		if !isUnreserved(char) && char != '/' || char == '.' && i > 0 && path[i-1] == '/' {
			return false
		}
	}
	return true
}

// isSimpleHost reports whether host is a dotted-decimal IPv4 address, or a lower-case ASCII name
// without Punycode whose last label starts with a letter.
func isSimpleHost(host string) bool {
	var labelCount, octetCount int
	var lastLabel string
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || strings.HasPrefix(label, "xn--") {
			return false
		}
		for i := range len(label) {
			if char := label[i]; (char < 'a' || char > 'z') && (char < '0' || char > '9') && char != '-' {
				return false
			}
		}
		labelCount++
		lastLabel = label
		if isCanonicalDecimal(label, 255) {
			octetCount++
		}
	}
	return lastLabel[0] >= 'a' || octetCount == 4 && labelCount == 4
}

// isCanonicalDecimal reports whether text is a decimal number of at most maxValue, without leading zeros.
func isCanonicalDecimal(text string, maxValue int) bool {
	value := 0
	for i := range len(text) {
		value = value*10 + int(text[i]-'0')
		if text[i] < '0' || text[i] > '9' || value > maxValue {
			return false
		}
	}
	return text == "0" || text != "" && text[0] != '0'
}
