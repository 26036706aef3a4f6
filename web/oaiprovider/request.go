package oaiprovider

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"harvest/internal/oaipmh"
)

// A request holds the validated arguments of an OAI-PMH request.
type request struct {
	verb            oaipmh.Verb
	metadataPrefix  string
	identifier      string
	setSpec         string
	resumptionToken string
	// from is zero, and until is maxDatestamp, if the argument is missing. Both are inclusive.
	from  time.Time
	until time.Time
}

var maxDatestamp = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)

// setSpecPattern matches a setSpec or the empty string. A metadataPrefix has the same syntax without the colons.
var setSpecPattern = regexp.MustCompile(`^([\w.!~*'()-]+(:[\w.!~*'()-]+)*)?$`)

// verbArguments lists the names of the arguments of one verb.
type verbArguments struct {
	required []string
	optional []string
}

// getVerbArguments returns the arguments that section 4 defines for verb, or false for an unknown verb.
func getVerbArguments(verb oaipmh.Verb) (verbArguments, bool) {
	switch verb {
	case oaipmh.Identify:
		return verbArguments{}, true
	case oaipmh.ListMetadataFormats:
		return verbArguments{optional: []string{"identifier"}}, true
	case oaipmh.ListSets:
		return verbArguments{optional: []string{"resumptionToken"}}, true
	case oaipmh.GetRecord:
		return verbArguments{required: []string{"identifier", "metadataPrefix"}}, true
	case oaipmh.ListIdentifiers, oaipmh.ListRecords:
		return verbArguments{
			required: []string{"metadataPrefix"},
			optional: []string{"from", "until", "set", "resumptionToken"},
		}, true
	}
	return verbArguments{}, false
}

// parseRequest validates arguments. Every error is a badVerb or badArgument protocolError.
func parseRequest(arguments url.Values) (request, error) {
	if err := validateArgumentNames(arguments); err != nil {
		return request{}, err
	}
	parsed := request{
		verb:            oaipmh.Verb(arguments.Get("verb")),
		metadataPrefix:  arguments.Get("metadataPrefix"),
		identifier:      arguments.Get("identifier"),
		setSpec:         arguments.Get("set"),
		resumptionToken: arguments.Get("resumptionToken"),
	}
	switch {
	case !setSpecPattern.MatchString(parsed.setSpec):
		return request{}, newBadArgumentError("The set argument is not a valid setSpec.")
	case !setSpecPattern.MatchString(parsed.metadataPrefix) || strings.Contains(parsed.metadataPrefix, ":"):
		return request{}, newBadArgumentError("The metadataPrefix argument contains an invalid character.")
	case !isURI(parsed.identifier):
		return request{}, newBadArgumentError("The identifier argument is not a URI.")
	}
	var err error
	parsed.from, parsed.until, err = parseDateRange(arguments.Get("from"), arguments.Get("until"))
	return parsed, err
}

// validateArgumentNames checks the verb, and that its arguments are allowed, complete, and have one value each.
func validateArgumentNames(arguments url.Values) error {
	verb := oaipmh.Verb(arguments.Get("verb"))
	allowed, isKnownVerb := getVerbArguments(verb)
	if !isKnownVerb || len(arguments["verb"]) > 1 {
		return newProtocolError(oaipmh.BadVerb, "The request must have one of the six verbs, such as verb=Identify.")
	}
	for name, values := range arguments {
		if name != "verb" && !slices.Contains(allowed.required, name) && !slices.Contains(allowed.optional, name) {
			return newBadArgumentError("%s does not accept the argument %q.", verb, name)
		}
		if len(values) > 1 || values[0] == "" {
			return newBadArgumentError("The argument %s must have exactly one value.", name)
		}
	}
	if arguments.Has("resumptionToken") {
		if len(arguments) > 2 {
			return newBadArgumentError("resumptionToken cannot be combined with any argument except verb.")
		}
		return nil
	}
	for _, name := range allowed.required {
		if !arguments.Has(name) {
			return newBadArgumentError("%s requires the argument %s.", verb, name)
		}
	}
	return nil
}

// parseDateRange parses the optional from and until arguments, which must have the same granularity (section 3.3.1).
// An until date without a time includes that whole day.
func parseDateRange(fromText, untilText string) (from, until time.Time, err error) {
	layout := datestampLayout
	if max(len(fromText), len(untilText)) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	from, isFromValid := parseOptionalDatestamp(layout, fromText)
	until, isUntilValid := parseOptionalDatestamp(layout, untilText)
	switch {
	case !isFromValid || !isUntilValid:
		return from, until, newBadArgumentError(
			"from and until must have the same format: either 2024-05-06 or 2024-05-06T07:08:09Z.")
	case untilText == "":
		until = maxDatestamp
	case layout == time.DateOnly:
		until = until.Add(24*time.Hour - time.Second)
	}
	if from.After(until) {
		return from, until, newBadArgumentError("from is later than until.")
	}
	return from, until, nil
}

// parseOptionalDatestamp returns the zero time for an empty text, and false for an invalid one.
func parseOptionalDatestamp(layout, text string) (time.Time, bool) {
	if text == "" {
		return time.Time{}, true
	}
	datestamp, err := time.Parse(layout, text)
	// time.Parse also accepts a one-digit hour and fractional seconds, which the length check rejects.
	return datestamp, err == nil && len(text) == len(layout)
}
