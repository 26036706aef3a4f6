// Package urlutil converts each HTTP URL to one normalized form, which is the form that is requested,
// checked against robots.txt and stored. Normalization is idempotent.
package urlutil

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// ErrScheme is the error for a URL whose scheme is neither http nor https.
var ErrScheme = errors.New("only http and https URLs can be harvested")

// whatwgParser parses URLs as browsers and Colly do.
var whatwgParser = whatwg.NewParser(whatwg.WithPercentEncodeSinglePercentSign())

// Parse returns the normalized form of an absolute http or https URL.
// That form has no fragment, credentials, tracking parameters or session ID.
func Parse(rawURL string) (string, error) {
	if isTriviallyNormalized(rawURL) {
		return rawURL, nil
	}
	parsed, err := whatwgParser.Parse(rawURL)
	if err != nil {
		return "", errors.New("not a valid URL; expected the form https://example.org/")
	}
	return formatNormalizedURL(parsed)
}

// ParseUserInput is [Parse] for a URL that a user typed. The default scheme is https.
func ParseUserInput(input string) (string, error) {
	input = strings.TrimSpace(input)
	beforeColon, afterColon, _ := strings.Cut(input, ":")
	port, _, _ := strings.Cut(afterColon, "/")
	hasPort := port != "" && strings.Trim(port, "0123456789") == ""
	if afterColon == "" || strings.ContainsAny(beforeColon, "./[") || hasPort {
		input = "https://" + strings.TrimPrefix(input, "//")
	}
	return Parse(input)
}

func formatNormalizedURL(parsed *whatwg.Url) (string, error) {
	if parsed.Scheme() != "http" && parsed.Scheme() != "https" {
		return "", ErrScheme
	}
	origin := parsed.Scheme() + "://" + parsed.Host()
	// Colly passes the URL to net/url, which rejects some hosts that browsers accept.
	if _, err := url.Parse(origin); err != nil {
		return "", fmt.Errorf("%q is not a host name", parsed.Host())
	}
	path := removePathSessionID(normalizeEscapes(parsed.Pathname(), isPathByte))
	query := removeTrackingParameters(normalizeEscapes(parsed.Query(), isQueryByte))
	if query != "" {
		return origin + path + "?" + query, nil
	}
	return origin + path, nil
}

// GetSite returns the host of a URL from [Parse], with its port unless that is the scheme's default.
// It returns "" if the scheme is neither http nor https.
func GetSite(normalizedURL string) string {
	site, _ := splitURL(normalizedURL)
	return site
}

// GetRequestURI returns the path and query of a URL from [Parse].
func GetRequestURI(normalizedURL string) string {
	_, requestURI := splitURL(normalizedURL)
	return requestURI
}

// GetOrigin returns the scheme, host and port of a URL from [Parse]. One robots.txt applies to one origin.
func GetOrigin(normalizedURL string) string {
	return normalizedURL[:len(normalizedURL)-len(GetRequestURI(normalizedURL))]
}

// GetHost returns the host of a URL from [Parse], without a port or IPv6 brackets.
func GetHost(normalizedURL string) string { return (&url.URL{Host: GetSite(normalizedURL)}).Hostname() }

// IsHTTP reports whether storedURL is an http or https URL. That of an OAI-PMH record may be an OAI identifier.
func IsHTTP(storedURL string) bool { return GetSite(storedURL) != "" }

func splitURL(normalizedURL string) (site, requestURI string) {
	rest, ok := strings.CutPrefix(normalizedURL, "http://")
	if !ok {
		rest, ok = strings.CutPrefix(normalizedURL, "https://")
	}
	if !ok {
		return "", ""
	}
	if pathStart := strings.IndexByte(rest, '/'); pathStart >= 0 {
		return rest[:pathStart], rest[pathStart:]
	}
	return rest, ""
}

// SwapScheme replaces http with https, and https with http. It returns "" for any other scheme.
func SwapScheme(normalizedURL string) string {
	if rest, ok := strings.CutPrefix(normalizedURL, "https://"); ok {
		return "http://" + rest
	}
	if rest, ok := strings.CutPrefix(normalizedURL, "http://"); ok {
		return "https://" + rest
	}
	return ""
}
