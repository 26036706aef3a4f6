package oaiprovider

import (
	"fmt"

	"harvest/internal/oaipmh"
)

// A protocolError is the error element of a response (section 3.6).
type protocolError struct {
	Code    oaipmh.ErrorCode `xml:"code,attr"`
	Message string           `xml:",chardata"`
}

func (e *protocolError) Error() string { return e.Message }

var (
	errBadToken = newProtocolError(oaipmh.BadResumptionToken, "The resumptionToken is invalid; restart the list.")
	errNoSets   = newProtocolError(oaipmh.NoSetHierarchy, "The repository has no sets.")
	errNoItems  = newProtocolError(oaipmh.NoRecordsMatch, "No item matches the set, from and until arguments.")
)

func newProtocolError(code oaipmh.ErrorCode, message string) error {
	return &protocolError{Code: code, Message: message}
}

func newBadArgumentError(format string, arguments ...any) error {
	return newProtocolError(oaipmh.BadArgument, fmt.Sprintf(format, arguments...))
}
