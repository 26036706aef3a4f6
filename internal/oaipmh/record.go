package oaipmh

import (
	"encoding/xml"
	"errors"
	"fmt"

	"harvest/internal/xmlutil"
)

// ParseRecord parses the value of [Record.XML] and returns a Record equal to the one it came from.
// The XML field of the result is recordXML itself, not a copy.
func ParseRecord(recordXML []byte) (Record, error) {
	reader := xmlutil.NewBytesReader(recordXML)
	var record Record
	for element := range reader.IterateChildren() {
		if element.Name.Local == "record" {
			record = parseRecordElement(reader, element)
			break
		}
	}
	if err := reader.Err(); err != nil {
		return Record{}, fmt.Errorf("the record XML is malformed: %w", err)
	}
	if record.Identifier == "" {
		return Record{}, errors.New("the record XML contains no record element with an identifier")
	}
	record.XML = recordXML
	return record, nil
}

// parseRecordElement parses the header of recordElement, the current element of reader, and skips its payload.
func parseRecordElement(reader *xmlutil.Reader, recordElement xml.StartElement) Record {
	var record Record
	for element := range reader.IterateChildren() {
		if element.Name.Local == "header" {
			record = parseHeader(reader, element)
		} else {
			reader.SkipElement()
		}
	}
	// OAI-PMH 1 had the status attribute on the record element, and some repositories still put it there.
	record.Deleted = record.Deleted || hasDeletedStatus(recordElement)
	return record
}

func parseHeader(reader *xmlutil.Reader, headerElement xml.StartElement) Record {
	record := Record{Deleted: hasDeletedStatus(headerElement)}
	for element := range reader.IterateChildren() {
		value := reader.ReadText()
		switch element.Name.Local {
		case "identifier":
			record.Identifier = value
		case "datestamp":
			record.Datestamp = value
		case "setSpec":
			if isValidSetSpec(value) && len(record.Sets) < maxSetsPerRecord {
				record.Sets = append(record.Sets, value)
			}
		}
	}
	return record
}

func hasDeletedStatus(element xml.StartElement) bool {
	return xmlutil.GetAttribute(element, "status") == "deleted"
}
