package metadata

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// defaultHandlePrefix is used by every DSpace installation without a registered prefix, so its handles are not unique.
const defaultHandlePrefix = "123456789/"

var (
	doiPattern = regexp.MustCompile(`^(?:(?:info:|urn:)?doi[:/ ] ?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?` +
		`(10\.\d{4,9}(?:\.\d+)*/\S+)$`)
	handlePattern = regexp.MustCompile(`^(?:(?:info:|urn:)?(?:hdl|handle)[:/] ?|(?:https?://)?hdl\.handle\.net/|` +
		`https?://\S+/handle/)(\d[\d.]*/[^\s?#;]+)`)
	// standardNumberPattern matches an ISBN or ISSN. Its groups are the optional label and the number.
	standardNumberPattern = regexp.MustCompile(`^(?:urn:)?([ep]?-?is[bs]n(?:-1[03])?)?:? ?` +
		`(\d[\d -]{6,16}[\dx])(?: \(.*\))?$`)
)

// ReadIdentifier returns the normalized form of a DOI, handle, ISBN or ISSN with any prefix or hyphenation:
// "doi:10.1000/182", "hdl:1721.1/5", "isbn:9789172030008" or "issn:00280836". It returns "" for any other value.
func ReadIdentifier(value string) string {
	value = strings.ToLower(value)
	if decodedValue, err := url.PathUnescape(value); err == nil {
		value = strings.ToValidUTF8(strings.ReplaceAll(decodedValue, "\x00", ""), "")
	}
	if match := doiPattern.FindStringSubmatch(value); match != nil {
		return "doi:" + match[1]
	}
	if match := handlePattern.FindStringSubmatch(value); match != nil {
		if handle := match[1]; !strings.HasPrefix(handle, defaultHandlePrefix) {
			return "hdl:" + strings.TrimSuffix(handle, "/")
		}
	}
	if match := standardNumberPattern.FindStringSubmatch(value); match != nil {
		return normalizeStandardNumber(match[2], match[1] != "")
	}
	return ""
}

// normalizeStandardNumber returns number as an ISSN or an ISBN-13, or "". Without a label, an ISSN needs its hyphen
// and a valid check digit, and an ISBN-10 needs either its three hyphens or a valid check digit.
func normalizeStandardNumber(number string, hasLabel bool) string {
	digits := strings.NewReplacer("-", "", " ", "").Replace(number)
	switch {
	case len(digits) == 8 && (hasLabel || number[4] == '-' && hasValidMod11Checksum(digits)):
		return "issn:" + digits
	case len(digits) == 10 && (hasLabel || strings.Count(number, "-") == 3 || hasValidMod11Checksum(digits)):
		return "isbn:" + appendISBN13CheckDigit("978"+digits[:9])
	case len(digits) == 13 && (strings.HasPrefix(digits, "978") || strings.HasPrefix(digits, "979")):
		return "isbn:" + digits
	}
	return ""
}

// hasValidMod11Checksum verifies the check digit of an ISSN or ISBN-10, where x means 10.
func hasValidMod11Checksum(digits string) bool {
	sum := 0
	for i := range len(digits) {
		sum += (len(digits) - i) * min(10, int(digits[i]-'0'))
	}
	return sum%11 == 0
}

// appendISBN13CheckDigit completes the first 12 digits of an ISBN-13.
func appendISBN13CheckDigit(digits string) string {
	sum := 0
	for i := range len(digits) {
		weight := 1 + i%2*2
		sum += weight * int(digits[i]-'0')
	}
	return digits + strconv.Itoa((10-sum%10)%10)
}
