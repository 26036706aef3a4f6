package seeds

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"harvest/internal/urlutil"
)

// A LineError is an error on one line of a seeds file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

var errAmbiguousComment = errors.New(`a # followed by a number may start a name or a comment; ` +
	`remove the # to harvest the row, or write "# " to skip it`)

// freeTextRemedy ends the error for words beside a URL, which may be its name, a remark or a prohibition.
const freeTextRemedy = `To skip the URL, start the line with #; to name it, write name="…" after it; ` +
	`to keep a remark, put it after a #`

// Parse parses the content of a seeds file. Each seed starts as a copy of defaults.
// A seed that is repeated with the same options is returned once.
func Parse(content []byte, defaults Seed) ([]*Seed, error) {
	text, err := decodeFile(content)
	if err != nil {
		return nil, err
	}
	type occurrence struct {
		seed       *Seed
		lineNumber int
	}
	var seeds []*Seed
	firstByKey := map[string]occurrence{}
	for _, row := range extractSeedRows(text) {
		if row.err != nil {
			return nil, &LineError{Line: row.lineNumber, Err: row.err}
		}
		seed, err := ParseLine(row.text, defaults)
		if err != nil {
			return nil, &LineError{Line: row.lineNumber, Err: err}
		}
		first, isDuplicate := firstByKey[seed.GetKey()]
		if !isDuplicate {
			seeds = append(seeds, seed)
			firstByKey[seed.GetKey()] = occurrence{seed: seed, lineNumber: row.lineNumber}
		} else if first.seed.String() != seed.String() {
			err := fmt.Errorf("%s is also on line %d, with different options; delete one of the lines",
				seed.URL, first.lineNumber)
			return nil, &LineError{Line: row.lineNumber, Err: err}
		}
	}
	if len(seeds) == 0 {
		return nil, errors.New("the file contains no URL; write one per line, such as https://library.example.edu/")
	}
	return seeds, nil
}

var (
	optionNamePattern = regexp.MustCompile(`^([A-Za-z_-]+) *= *`)
	// Without a scheme, the host needs a dot or a port, which distinguishes it from a header or a mistyped command.
	urlStartPattern = regexp.MustCompile(`(?i)^(?:[a-z][a-z0-9+.-]*://|//|localhost\b|\[[0-9a-f:.]+\]|` +
		`[\pL\pN_-]+(?:(?:\.[\pL\pN_-]+)+\.?(?::\d+)?|:\d+)(?:[/?#]|$))`)
)

// LooksLikeURL reports whether word starts like a URL, with or without a scheme.
func LooksLikeURL(word string) bool { return urlStartPattern.MatchString(word) }

// ParseLine parses a URL followed by options. The seed starts as a copy of defaults.
func ParseLine(line string, defaults Seed) (*Seed, error) {
	rawURL, options := cutValue(strings.TrimSpace(line))
	if !LooksLikeURL(rawURL) {
		if strings.Contains(line, "://") || labeledHostPattern.MatchString(line) {
			return nil, fmt.Errorf("%q precedes the URL; put the URL first. %s", formatExcerpt(rawURL), freeTextRemedy)
		}
		return nil, fmt.Errorf("%q is not a URL; delete the line, or make it a comment with #", formatExcerpt(line))
	}
	url, err := parseSeedURL(rawURL)
	if err != nil {
		return nil, err
	}
	seed := defaults
	seed.URL = url
	if err := seed.parseOptions(options); err != nil {
		return nil, err
	}
	if err := seed.validateOptions(); err != nil {
		return nil, err
	}
	return &seed, nil
}

// parseSeedURL normalizes rawURL, and rejects it if it contains credentials.
func parseSeedURL(rawURL string) (string, error) {
	url, err := urlutil.ParseUserInput(rawURL)
	if err != nil {
		return "", fmt.Errorf("%s: %w", formatExcerpt(rawURL), err)
	}
	authority, _, _ := strings.Cut(strings.Replace(rawURL, "//", "", 1), "/")
	if strings.Contains(authority, "@") {
		return "", fmt.Errorf("the URL on %s contains a user name or password; only public pages can be harvested",
			urlutil.GetSite(url))
	}
	return url, nil
}

// parseOptions applies the name=value pairs in text, up to a comment.
func (s *Seed) parseOptions(text string) error {
	valuesByName := map[string]string{}
	for text != "" && text[0] != '#' {
		match := optionNamePattern.FindStringSubmatch(text)
		if match == nil {
			return newOptionSyntaxError(text)
		}
		value, rest := cutValue(text[len(match[0]):])
		if rest == unterminatedQuote {
			return fmt.Errorf("the quote after %s= is not closed", match[1])
		}
		name := strings.ToLower(match[1])
		if previous, isRepeated := valuesByName[name]; isRepeated && previous != value && !isRepeatableOption(name) {
			return fmt.Errorf("%s= is given twice, but only include, exclude and noindex can be repeated; "+
				"write one line per set, and separate subjects with ;", name)
		}
		valuesByName[name] = value
		if err := s.SetOption(name, value); err != nil {
			return err
		}
		text = rest
	}
	return nil
}

// newOptionSyntaxError returns the error for text that should start with name= and does not.
func newOptionSyntaxError(text string) error {
	word, _ := cutValue(text)
	switch {
	case LooksLikeURL(word):
		return fmt.Errorf("%s is a second URL; write one URL per line", formatExcerpt(word))
	case strings.Trim(word, "-–—") == "":
		return fmt.Errorf("the text after the dash is not an option. %s", freeTextRemedy)
	}
	return fmt.Errorf(`%q is not an option; write name=value, put a value with spaces in "quotes", `+
		`write a space in a URL as %%20, or start a comment with #`, formatExcerpt(word))
}

// formatExcerpt trims and truncates text for quoting in an error message.
func formatExcerpt(text string) string {
	const maxRunes = 80
	text = strings.TrimSpace(text)
	if runes := []rune(text); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return text
}
