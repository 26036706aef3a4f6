// Package oaipmh builds OAI-PMH 2.0 request URLs and parses responses. It parses the envelope and the record
// headers, and leaves each metadata payload as raw XML. It does no I/O. Section numbers refer to
// https://www.openarchives.org/OAI/openarchivesprotocol.html.
package oaipmh

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// A Verb is one of the six request types of the protocol (section 4).
type Verb string

// The verbs.
const (
	Identify            Verb = "Identify"
	ListMetadataFormats Verb = "ListMetadataFormats"
	ListSets            Verb = "ListSets"
	ListIdentifiers     Verb = "ListIdentifiers"
	ListRecords         Verb = "ListRecords"
	GetRecord           Verb = "GetRecord"
)

// DefaultMetadataPrefix is the metadata format that every repository must support (section 3.4).
const DefaultMetadataPrefix = "oai_dc"

// A Request holds the arguments of one OAI-PMH request.
type Request struct {
	Verb Verb
	// MetadataPrefix is the format for ListRecords, ListIdentifiers and GetRecord. "" means [DefaultMetadataPrefix].
	MetadataPrefix string
	// Set restricts a list to the records of one set.
	Set string
	// From restricts a list to the records changed since a datestamp from [Identity.FormatDatestamp].
	From string
	// Identifier is the item for GetRecord or ListMetadataFormats.
	Identifier string
	// Token is the resumption token. If it is set, it is the only argument sent with the verb (section 3.5).
	Token string
}

// BuildURL returns the URL that sends the request to endpoint.
func (r Request) BuildURL(endpoint string) string {
	baseURL := NormalizeEndpoint(endpoint)
	separator := "?"
	if strings.Contains(baseURL, "?") {
		separator = "&"
	}
	return baseURL + separator + strings.Join(r.encodeParameters(), "&")
}

func (r Request) encodeParameters() []string {
	parameters := appendParameter(nil, "verb", string(r.Verb))
	if r.Token != "" {
		return appendParameter(parameters, "resumptionToken", r.Token)
	}
	if r.Verb == ListRecords || r.Verb == ListIdentifiers || r.Verb == GetRecord {
		parameters = appendParameter(parameters, "metadataPrefix", cmp.Or(r.MetadataPrefix, DefaultMetadataPrefix))
	}
	parameters = appendParameter(parameters, "identifier", r.Identifier)
	parameters = appendParameter(parameters, "from", r.From)
	return appendParameter(parameters, "set", r.Set)
}

// appendParameter appends name=value to parameters, unless value is empty.
func appendParameter(parameters []string, name, value string) []string {
	if value == "" {
		return parameters
	}
	// Section 3.1.1.3 encodes a space as %20, not as +.
	return append(parameters, name+"="+strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
}

// NormalizeEndpoint returns the base URL of a repository. rawURL may be a complete request copied from a browser:
// its fragment and its OAI-PMH parameters are removed, and its other parameters are kept.
func NormalizeEndpoint(rawURL string) string {
	rawURL, _, _ = strings.Cut(rawURL, "#")
	baseURL, query, _ := strings.Cut(rawURL, "?")
	otherParameters := slices.DeleteFunc(strings.Split(query, "&"), isProtocolParameter)
	if len(otherParameters) == 0 {
		return baseURL
	}
	return baseURL + "?" + strings.Join(otherParameters, "&")
}

// isProtocolParameter reports whether parameter, in the form name=value, is an OAI-PMH argument or has no name.
func isProtocolParameter(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	switch name {
	case "", "verb", "metadataPrefix", "identifier", "from", "until", "set", "resumptionToken":
		return true
	}
	return false
}
