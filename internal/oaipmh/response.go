package oaipmh

import (
	"strings"
	"time"
)

// A Response is the response to any verb. Only the fields that belong to that verb are set.
type Response struct {
	// Verb is the verb that the repository responded to. It is empty in an error response.
	Verb Verb
	// Date is the responseDate, by the clock of the repository. It is zero if it is missing or invalid.
	Date     time.Time
	Identity Identity
	// Formats are the supported metadata prefixes.
	Formats []string
	Sets    []Set
	// Records have no XML in a response to ListIdentifiers.
	Records []Record
	// Token is the resumption token for the next page of the list. It is empty on the last page.
	Token string
	// ListSize is the completeListSize, an estimate of the length of the whole list. It is 0 if it is missing.
	ListSize int
}

// An Identity is the result of the Identify verb (section 4.2).
type Identity struct {
	Name              string
	BaseURL           string
	ProtocolVersion   string
	EarliestDatestamp string
	Granularity       string
	// DeletedRecord says how long the repository reports deletions: "no", "transient" or "persistent".
	DeletedRecord string
	AdminEmails   []string
}

// FormatDatestamp formats timestamp in the granularity of the repository.
// The default is day granularity, which every repository supports (section 3.3.1).
func (i Identity) FormatDatestamp(timestamp time.Time) string {
	if strings.HasPrefix(i.Granularity, "YYYY-MM-DDThh:mm:ss") {
		return timestamp.UTC().Format(time.RFC3339)
	}
	return timestamp.UTC().Format(time.DateOnly)
}

// A Set is a group of records (section 2.6).
type Set struct {
	// Spec is the setSpec: the colon-separated path of the set from the root of the hierarchy.
	Spec        string
	Name        string
	Description string
}

// A Record is the parsed header and the raw XML of one record (section 2.5).
type Record struct {
	Identifier string
	Datestamp  string
	// Sets are the setSpec values of the header.
	Sets    []string
	Deleted bool
	// XML is the whole record element in UTF-8, with the namespace declarations of its ancestors added to its
	// start tag. Malformed markup is not repaired, so read it with [ParseRecord] or package xmlutil.
	XML []byte
}
