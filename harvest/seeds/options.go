package seeds

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"harvest/harvest/robots"
	"harvest/internal/oaipmh"
	"harvest/internal/urlutil"
)

var optionNames = [...]string{
	"scope", "depth", "max-pages", "delay", "include", "exclude", "noindex",
	"name", "collection", "subject", "type", "set", "format", "robots",
}

var (
	// pathListPattern matches several paths, or a trailing separator. As one pattern, these would match no URL.
	pathListPattern = regexp.MustCompile(`[,;\s]/|[^*][,;]$`)
	// metadataPrefixPattern is metadataPrefixType in the OAI-PMH 2.0 schema: the unreserved characters of RFC 2396.
	metadataPrefixPattern = regexp.MustCompile(`^[A-Za-z0-9\-_.!~*'()]+$`)
)

func isRepeatableOption(name string) bool {
	return name == "include" || name == "exclude" || name == "noindex"
}

// SetOption sets the option that has the given name in the seeds file. After an error, the option's value is undefined.
func (s *Seed) SetOption(name, value string) error {
	var isValid bool
	var expected string
	switch name {
	case "scope":
		s.Scope = Scope(strings.ToLower(value))
		isValid = s.Scope == Prefix || s.Scope == Host || s.Scope == Domain
		expected = "prefix, host or domain"
	case "depth":
		s.Depth, isValid = parseInteger(value, 0)
		expected = "a number of links, 0 or more"
	case "max-pages":
		s.MaxPages, isValid = parseInteger(value, 1)
		expected = "a number of pages, 1 or more"
	case "delay":
		s.Delay, isValid = parseDelay(value)
		expected = "a duration such as 2s or 500ms"
	case "format":
		s.MetadataPrefix = value
		isValid = metadataPrefixPattern.MatchString(value)
		expected = "an OAI-PMH metadata prefix such as oai_dc (letters, digits and -_.!~*'())"
	case "type":
		s.OAI = strings.ToLower(value) == "oai"
		isValid = s.OAI
		expected = "only oai (in a spreadsheet, rename a column that lists other types)"
	case "robots":
		s.IgnoreRobots = strings.ToLower(value) == "ignore"
		isValid = s.IgnoreRobots
		expected = "only ignore"
	default:
		return s.setTextOption(name, value)
	}
	if !isValid {
		return newValueError(name, expected, value)
	}
	return nil
}

// setTextOption sets an option whose value is a path pattern or free text.
func (s *Seed) setTextOption(name, value string) error {
	switch name {
	case "include":
		return appendPattern(&s.Include, name, value)
	case "exclude":
		return appendPattern(&s.Exclude, name, value)
	case "noindex":
		return appendPattern(&s.NoIndex, name, value)
	case "name":
		s.Name = value
	case "collection":
		s.Collection = value
	case "subject":
		s.Subject = value
	case "set":
		s.Set = value
	default:
		return fmt.Errorf("there is no option %q; the options are %s", name, strings.Join(optionNames[:], ", "))
	}
	return nil
}

func newValueError(name, expected, value string) error {
	return fmt.Errorf("%s takes %s, not %q", name, expected, value)
}

// parseInteger also accepts a ".0" suffix, which pandas writes in an integer column that has empty cells.
func parseInteger(value string, minimum int) (int, bool) {
	number, err := strconv.Atoi(strings.TrimSuffix(value, ".0"))
	return number, err == nil && number >= minimum
}

// parseDelay parses a non-negative duration. It accepts a decimal comma, and the default unit is seconds.
func parseDelay(value string) (time.Duration, bool) {
	if strings.Trim(value, "0123456789.,") == "" {
		value += "s"
	}
	delay, err := time.ParseDuration(strings.Replace(strings.ToLower(value), ",", ".", 1))
	return delay, err == nil && delay >= 0
}

func appendPattern(patterns *[]*robots.Pattern, name, value string) error {
	if pathListPattern.MatchString(value) {
		return newValueError(name, "one path at a time, so repeat the option or its column "+
			"(if the comma, semicolon or space is part of the path, put * after it)", value)
	}
	if !strings.HasPrefix(value, "/") && !strings.HasPrefix(value, "*") {
		return newValueError(name, "a path that starts with / or *, as in robots.txt", value)
	}
	// Clip forces a copy, because all seeds of a file share the backing array of the default patterns.
	*patterns = append(slices.Clip(*patterns), robots.NewPattern(value))
	return nil
}

// validateOptions rejects the options that need type=oai on other seeds, and normalizes the URL of an OAI-PMH seed.
func (s *Seed) validateOptions() error {
	switch {
	case s.OAI:
		var err error
		s.URL, err = urlutil.Parse(oaipmh.NormalizeEndpoint(s.URL))
		return err
	case s.Set != "":
		return fmt.Errorf("set=%s needs type=oai", s.Set)
	case s.MetadataPrefix != "":
		return fmt.Errorf("format=%s needs type=oai", s.MetadataPrefix)
	case s.IgnoreRobots:
		return errors.New("robots=ignore is only for type=oai; ask the site's operator to allow this crawler")
	}
	return nil
}
