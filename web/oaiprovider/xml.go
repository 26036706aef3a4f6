package oaiprovider

import (
	"encoding/xml"
	"net/url"
	"time"
)

const (
	xsiNamespace           = "http://www.w3.org/2001/XMLSchema-instance"
	envelopeSchemaLocation = "http://www.openarchives.org/OAI/2.0/ http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd"
	datestampLayout        = "2006-01-02T15:04:05Z"
)

// An envelope is the root element of a response. Exactly one of its pointers is set.
type envelope struct {
	XMLName        xml.Name    `xml:"http://www.openarchives.org/OAI/2.0/ OAI-PMH"`
	XSINamespace   string      `xml:"xmlns:xsi,attr"`
	SchemaLocation string      `xml:"xsi:schemaLocation,attr"`
	ResponseDate   string      `xml:"responseDate"`
	Request        requestEcho `xml:"request"`

	Error               *protocolError         `xml:"error"`
	Identify            *repositoryDescription `xml:"Identify"`
	ListMetadataFormats *listPage              `xml:"ListMetadataFormats"`
	ListSets            *listPage              `xml:"ListSets"`
	ListIdentifiers     *listPage              `xml:"ListIdentifiers"`
	ListRecords         *listPage              `xml:"ListRecords"`
	GetRecord           *listPage              `xml:"GetRecord"`
}

type requestEcho struct {
	Arguments []xml.Attr `xml:",any,attr"`
	BaseURL   string     `xml:",chardata"`
}

type repositoryDescription struct {
	Name              string `xml:"repositoryName"`
	BaseURL           string `xml:"baseURL"`
	ProtocolVersion   string `xml:"protocolVersion"`
	AdminEmail        string `xml:"adminEmail"`
	EarliestDatestamp string `xml:"earliestDatestamp"`
	DeletedRecord     string `xml:"deletedRecord"`
	Granularity       string `xml:"granularity"`
}

// A listPage is the content of every verb element except Identify. Only one of its slices is used.
type listPage struct {
	Formats         []metadataFormat `xml:"metadataFormat"`
	Sets            []set            `xml:"set"`
	Headers         []header         `xml:"header"`
	Records         []record         `xml:"record"`
	ResumptionToken *string          `xml:"resumptionToken"`
}

type metadataFormat struct {
	Prefix    string `xml:"metadataPrefix"`
	Schema    string `xml:"schema"`
	Namespace string `xml:"metadataNamespace"`
}

type set struct {
	Spec        string      `xml:"setSpec"`
	Name        string      `xml:"setName"`
	Description *dublinCore `xml:"setDescription>oai_dc:dc"`
}

type header struct {
	Status     string   `xml:"status,attr,omitempty"`
	Identifier string   `xml:"identifier"`
	Datestamp  string   `xml:"datestamp"`
	SetSpecs   []string `xml:"setSpec"`
}

type record struct {
	Header   header      `xml:"header"`
	Metadata *dublinCore `xml:"metadata>oai_dc:dc"`
}

func newEnvelope(baseURL string, responseDate time.Time) *envelope {
	return &envelope{
		XSINamespace:   xsiNamespace,
		SchemaLocation: envelopeSchemaLocation,
		ResponseDate:   formatDatestamp(responseDate),
		Request:        requestEcho{BaseURL: baseURL},
	}
}

// newListPage returns an empty last page for a request with requestToken. The last page of a resumed list has an
// empty resumptionToken element, and a list of one page has none (section 3.5).
func newListPage(requestToken string) *listPage {
	if requestToken == "" {
		return &listPage{}
	}
	return &listPage{ResumptionToken: new("")}
}

func convertToAttributes(arguments url.Values) []xml.Attr {
	var attributes []xml.Attr
	for name, values := range arguments {
		attributes = append(attributes, xml.Attr{Name: xml.Name{Local: name}, Value: values[0]})
	}
	return attributes
}

func formatDatestamp(timestamp time.Time) string { return timestamp.UTC().Format(datestampLayout) }
