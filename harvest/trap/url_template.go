package trap

import (
	"slices"
	"strings"

	"harvest/internal/urlutil"
)

const (
	digits = "0123456789"
	// minTokenSegmentLength is the length of a 64-bit number in hexadecimal.
	minTokenSegmentLength = 16
)

// A urlTemplate is what similar URLs share: "/events/2020/5?view=day&p=2" has the template "/events/#/#?p&view".
type urlTemplate struct {
	// path has "#" for each sequence of digits, and for each segment that is a token such as a UUID.
	path string
	// query is "?" and the sorted parameter names, or "" for a URL without a query.
	query string
}

func (t urlTemplate) String() string { return t.path + t.query }

// buildURLTemplate returns the template of url. hasVariants is false if no other URL can have that template.
func buildURLTemplate(url string) (template urlTemplate, hasVariants bool) {
	path, query, hasQuery := strings.Cut(urlutil.GetRequestURI(url), "?")
	template.path = buildPathTemplate(replaceTokenSegments(path))
	if hasQuery {
		template.query = buildQueryTemplate(query)
	}
	return template, hasQuery || template.path != path
}

// replaceTokenSegments replaces each segment of path that is a token with digits by "0".
func replaceTokenSegments(path string) string {
	for segment := range strings.SplitSeq(path, "/") {
		if len(segment) >= minTokenSegmentLength && isEncodedToken(segment) && strings.ContainsAny(segment, digits) {
			path = strings.Replace(path, segment, "0", 1)
		}
	}
	return path
}

// buildPathTemplate replaces each sequence of digits in path with "#", except in percent escapes.
func buildPathTemplate(path string) string {
	template := make([]byte, 0, len(path))
	for i := 0; i < len(path); i++ {
		character := path[i]
		switch {
		case character == '%' && i+2 < len(path):
			template = append(template, path[i:i+3]...)
			i += 2
		case character < '0' || character > '9':
			template = append(template, character)
		case len(template) == 0 || template[len(template)-1] != '#':
			template = append(template, '#')
		}
	}
	return string(template)
}

func buildQueryTemplate(query string) string {
	var names []string
	for parameter := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(parameter, "=")
		names = append(names, strings.Trim(name, digits))
	}
	slices.Sort(names)
	return "?" + strings.Join(slices.Compact(names), "&")
}
