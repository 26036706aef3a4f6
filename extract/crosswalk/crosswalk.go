// Package crosswalk maps the metadata payload of an OAI-PMH record to documents with Dublin Core statements.
// It does no I/O. To add a metadata format, write its [Crosswalk] in a new file and add it to crosswalksByNamespace.
package crosswalk

import (
	"encoding/xml"
	"fmt"
	"iter"

	"harvest/extract/internal/filelimit"
	"harvest/internal/model"
	"harvest/internal/xmlutil"
	"harvest/metadata"
)

// Version is incremented whenever the same record XML would map to different documents,
// so that stored records are mapped again.
const Version = 1

// maxRecordBytes limits the XML of one record, which is stored whole.
const maxRecordBytes = 16 << 20

// A Crosswalk maps recordXML, a whole OAI-PMH record element in UTF-8, to the documents that it describes.
// It sets the statements of each document. The caller derives the URL, title, language and relations from them.
type Crosswalk func(recordXML []byte) ([]metadata.Document, error)

// crosswalksByNamespace has the crosswalk for each XML namespace of a payload's root element.
var crosswalksByNamespace = map[string]Crosswalk{
	"http://www.openarchives.org/OAI/2.0/oai_dc/": mapOAIDC,
}

// An UnsupportedFormatError is the error for a payload in a metadata format that has no crosswalk.
type UnsupportedFormatError struct {
	// Namespace is the XML namespace of the root element of the payload.
	Namespace string
}

func (e *UnsupportedFormatError) Error() string {
	return fmt.Sprintf("unsupported metadata format: no crosswalk for the XML namespace %.200q", e.Namespace)
}

// MapRecord maps recordXML with the crosswalk for the namespace of its payload. Repositories often send oai_dc
// with a wrong or missing namespace, so a payload in an unknown namespace is mapped as oai_dc if it resembles it.
// For any other payload the error is an [*UnsupportedFormatError].
// The error for a record that exceeds a size limit wraps extract.ErrTooLarge.
func MapRecord(recordXML []byte) ([]metadata.Document, error) {
	if len(recordXML) > maxRecordBytes {
		return nil, filelimit.NewError(model.ReasonMetadataTooLarge, maxRecordBytes>>20)
	}
	documents, err := applyCrosswalk(recordXML)
	for i := range documents {
		if err := filelimit.CheckStatements(documents[i].Statements); err != nil {
			return nil, err
		}
	}
	return documents, err
}

func applyCrosswalk(recordXML []byte) ([]metadata.Document, error) {
	namespace := findPayloadNamespace(recordXML)
	if crosswalk, ok := crosswalksByNamespace[namespace]; ok {
		return crosswalk(recordXML)
	}
	if namespace == "" || resemblesOAIDC(recordXML) {
		return mapOAIDC(recordXML)
	}
	return nil, &UnsupportedFormatError{Namespace: namespace}
}

// findPayloadNamespace returns the namespace of the root element of the payload, or "" if there is no payload.
func findPayloadNamespace(recordXML []byte) string {
	for root := range iteratePayloadRoots(xmlutil.NewBytesReader(recordXML)) {
		return root.Name.Space
	}
	return ""
}

// iteratePayloadRoots yields each child of the metadata element. A valid record has exactly one.
// reader must be at the start of the record XML.
func iteratePayloadRoots(reader *xmlutil.Reader) iter.Seq[xml.StartElement] {
	return func(yield func(xml.StartElement) bool) {
		for range iterateMetadataElements(reader) {
			for root := range reader.IterateChildren() {
				if !yield(root) {
					return
				}
			}
		}
	}
}

// iterateMetadataElements yields each metadata child of the record element. A valid record has at most one.
// reader must be at the start of the record XML.
func iterateMetadataElements(reader *xmlutil.Reader) iter.Seq[xml.StartElement] {
	return func(yield func(xml.StartElement) bool) {
		for range reader.IterateChildren() {
			for element := range reader.IterateChildren() {
				if element.Name.Local != "metadata" {
					reader.SkipElement()
				} else if !yield(element) {
					return
				}
			}
			// Stop at the end of the record: if the end tag of its parent closed it, reading on is a syntax error.
			return
		}
	}
}
