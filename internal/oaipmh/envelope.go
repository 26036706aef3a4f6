package oaipmh

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"harvest/internal/textutil"
	"harvest/internal/xmlutil"
)

// Limits on what an [Error] keeps of an error response.
const (
	maxErrorCodes        = 8
	maxErrorMessageRunes = 300
)

// maxUTCOffset is the largest offset of any time zone.
const maxUTCOffset = 14 * time.Hour

// ParseResponse parses a response body, dropping the characters that XML forbids. The Response is never nil.
// With an [*Error] it has the date. If body is truncated or malformed, it has the complete records before that point.
func ParseResponse(body io.Reader) (*Response, error) {
	var document bytes.Buffer
	if sizedBody, ok := body.(interface{ Len() int }); ok {
		document.Grow(sizedBody.Len() + bytes.MinRead)
	}
	_, readErr := document.ReadFrom(xmlutil.DecodeCharset(body))
	parser := envelopeParser{reader: xmlutil.NewBytesReader(document.Bytes()), document: document.Bytes()}
	err := parser.parseDocument()
	if err != nil && readErr != nil {
		err = fmt.Errorf("reading the response: %w", readErr)
	}
	return &parser.response, err
}

type envelopeParser struct {
	reader              *xmlutil.Reader
	document            []byte
	response            Response
	protocolError       Error
	addedNamespaceBytes int
	setSpecCount        int
}

func (p *envelopeParser) parseDocument() error {
	// Other top-level elements are skipped, because PHP prints its warnings as markup before the document.
	for element := range p.reader.IterateChildren() {
		if element.Name.Local == "OAI-PMH" {
			return p.parseEnvelope(element)
		}
		if strings.EqualFold(element.Name.Local, "html") {
			break
		}
	}
	return ErrNotOAI
}

func (p *envelopeParser) parseEnvelope(root xml.StartElement) error {
	for element := range p.reader.IterateChildren() {
		verb := Verb(element.Name.Local)
		switch verb {
		case "responseDate":
			p.response.Date = parseResponseDate(p.reader.ReadText())
		case "error":
			p.parseError(element)
		case Identify:
			p.response.Verb = verb
			p.parseIdentity()
		case ListMetadataFormats, ListSets, ListIdentifiers, ListRecords, GetRecord:
			p.response.Verb = verb
			if err := p.parseList(collectNamespaces(root, element)); err != nil {
				return err
			}
		}
	}
	switch {
	case p.reader.Err() != nil:
		return fmt.Errorf("the response is malformed: %w", p.reader.Err())
	case len(p.protocolError.Codes) > 0:
		return &Error{Codes: p.protocolError.Codes, Message: p.protocolError.Message}
	case p.response.Verb == "":
		return errors.New("the response contains neither a result nor an error")
	}
	return nil
}

// parseResponseDate returns the zero time if value is invalid. A value without a time zone may be local time,
// so it is read as the earliest instant it can denote: an incremental harvest may repeat records, but misses none.
func parseResponseDate(value string) time.Time {
	if date, err := time.Parse(time.RFC3339, value); err == nil {
		return date.UTC()
	}
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if date, err := time.Parse(layout, value); err == nil {
			return date.Add(-maxUTCOffset)
		}
	}
	return time.Time{}
}

func (p *envelopeParser) parseError(element xml.StartElement) {
	code := ErrorCode(cmp.Or(xmlutil.GetAttribute(element, "code"), "an error"))
	if len(p.protocolError.Codes) < maxErrorCodes && !slices.Contains(p.protocolError.Codes, code) {
		p.protocolError.Codes = append(p.protocolError.Codes, code)
	}
	if p.protocolError.Message == "" {
		p.protocolError.Message = readTruncatedText(p.reader, maxErrorMessageRunes)
	}
}

func (p *envelopeParser) parseIdentity() {
	identity := &p.response.Identity
	for element := range p.reader.IterateChildren() {
		value := readTruncatedText(p.reader, maxIdentityValueRunes)
		switch element.Name.Local {
		case "repositoryName":
			identity.Name = value
		case "baseURL":
			identity.BaseURL = value
		case "protocolVersion":
			identity.ProtocolVersion = value
		case "earliestDatestamp":
			identity.EarliestDatestamp = value
		case "granularity":
			identity.Granularity = value
		case "deletedRecord":
			identity.DeletedRecord = value
		case "adminEmail":
			identity.AdminEmails = append(identity.AdminEmails, value)
		}
	}
}

// parseList parses the children of a verb element. namespaces are the declarations in scope in that element.
func (p *envelopeParser) parseList(namespaces []namespaceDeclaration) error {
	for element := range p.reader.IterateChildren() {
		switch element.Name.Local {
		case "record":
			p.addRecord(p.parseRecordWithXML(element, namespaces))
		case "header":
			p.addRecord(parseHeader(p.reader, element))
		case "set":
			p.addSet(parseSet(p.reader))
		case "metadataFormat":
			p.parseMetadataFormat()
		case "resumptionToken":
			p.parseResumptionToken(element)
		}
		if err := p.checkLimits(); err != nil {
			return err
		}
	}
	return nil
}

func (p *envelopeParser) parseRecordWithXML(element xml.StartElement, namespaces []namespaceDeclaration) Record {
	startOffset := p.reader.GetTokenOffset()
	record := parseRecordElement(p.reader, element)
	sourceXML := p.document[startOffset:p.reader.GetInputOffset()]
	record.XML = addNamespaces(sourceXML, element, namespaces)
	p.addedNamespaceBytes += len(record.XML) - len(sourceXML)
	return record
}

// addRecord adds record to the response if it is complete and has an identifier.
func (p *envelopeParser) addRecord(record Record) {
	if record.Identifier != "" && p.reader.Err() == nil {
		p.response.Records = append(p.response.Records, record)
		p.setSpecCount += len(record.Sets)
	}
}

// addSet adds set to the response if it is complete and has a setSpec.
func (p *envelopeParser) addSet(set Set) {
	if isValidSetSpec(set.Spec) && p.reader.Err() == nil {
		p.response.Sets = append(p.response.Sets, set)
	}
}

func (p *envelopeParser) parseMetadataFormat() {
	for element := range p.reader.IterateChildren() {
		if element.Name.Local == "metadataPrefix" {
			p.response.Formats = append(p.response.Formats, p.reader.ReadText())
		}
	}
}

func (p *envelopeParser) parseResumptionToken(element xml.StartElement) {
	p.response.Token = p.reader.ReadText()
	if listSize, err := strconv.Atoi(xmlutil.GetAttribute(element, "completeListSize")); err == nil {
		p.response.ListSize = max(listSize, 0)
	}
}

// readTruncatedText returns up to maxRunes of the text of the current element, with white space normalized.
func readTruncatedText(reader *xmlutil.Reader, maxRunes int) string {
	return fmt.Sprintf("%.*s", maxRunes, textutil.NormalizeWhitespace(reader.ReadText()))
}
