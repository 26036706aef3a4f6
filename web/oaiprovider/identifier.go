package oaiprovider

import (
	"net/url"
	"regexp"
	"strings"
)

// escapedURLPrefix marks an identifier whose remainder is a percent-encoded URL.
const escapedURLPrefix = "url:"

// uriPattern matches the characters of RFC 3986, which allows brackets only around a host.
var uriPattern = regexp.MustCompile(`^(\w+://\[[[:xdigit:]:.]+\])?([\w.~!$&'()*+,;=:@/?#-]|%[[:xdigit:]]{2})*$`)

func isURI(text string) bool {
	_, err := url.Parse(text)
	return err == nil && uriPattern.MatchString(text)
}

// encodeIdentifier returns the identifier of the document at documentURL. An identifier must be a URI (section 2.4),
// which a URL with "?f[0]=a" is not. Such a URL is escaped entirely, because escaping only its brackets could give
// the URL of another document.
func encodeIdentifier(documentURL string) string {
	if isURI(documentURL) {
		return documentURL
	}
	return escapedURLPrefix + url.PathEscape(documentURL)
}

// decodeIdentifier is the inverse of encodeIdentifier. identifier must satisfy isURI.
func decodeIdentifier(identifier string) string {
	if escapedURL, ok := strings.CutPrefix(identifier, escapedURLPrefix); ok {
		documentURL, _ := url.PathUnescape(escapedURL) // isURI has validated the escapes
		return documentURL
	}
	return identifier
}
