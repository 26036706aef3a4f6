// Package export streams documents and other items as JSON Lines or CSV.
package export

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"strings"
	"time"

	"harvest/internal/csvsafe"
	"harvest/metadata"
)

const (
	jsonBufferSize = 64 << 10
	// valueSeparator separates the values of a repeated element in one cell, as in DSpace's CSV format.
	valueSeparator = "||"
)

// WriteJSONLines writes each item as one line of JSON. It stops at the first error of items or output.
func WriteJSONLines[T any](output io.Writer, items iter.Seq2[T, error]) error {
	buffered := bufio.NewWriterSize(output, jsonBufferSize)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for item, err := range items {
		if err != nil {
			return err
		}
		if err := encoder.Encode(item); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// WriteCSV writes header, and then formatRow(item) for each item. It stops at the first error of items or output.
func WriteCSV[T any](output io.Writer, items iter.Seq2[T, error], header []string, formatRow func(T) []string) error {
	writer := csvsafe.NewWriter(output)
	if err := writer.Write(header...); err != nil {
		return err
	}
	for item, err := range items {
		if err != nil {
			return err
		}
		if err := writer.Write(formatRow(item)...); err != nil {
			return err
		}
	}
	return writer.Flush()
}

// WriteDocumentsCSV writes one row per document, with a column for each of the 15 Dublin Core elements.
func WriteDocumentsCSV(output io.Writer, documents iter.Seq2[*metadata.Document, error]) error {
	header := []string{
		"url", "kind", "shown_title", "shown_date", "collection", "collection_url", "platform", "fetched_at",
	}
	for _, element := range metadata.ListElements() {
		header = append(header, string(element))
	}
	return WriteCSV(output, documents, header, formatDocumentRow)
}

func formatDocumentRow(document *metadata.Document) []string {
	var collection metadata.Collection
	if document.Collection != nil {
		collection = *document.Collection
	}
	row := []string{
		document.URL, string(document.Kind), document.Title, document.Date(),
		collection.Title, collection.URL, document.Platform, FormatTime(document.FetchedAt),
	}
	for _, element := range metadata.ListElements() {
		row = append(row, strings.Join(document.Values(element), valueSeparator))
	}
	return row
}

// FormatTime returns timestamp in RFC 3339 format in UTC, or "" for the zero time.
func FormatTime(timestamp time.Time) string {
	if timestamp.IsZero() {
		return ""
	}
	return timestamp.UTC().Format(time.RFC3339)
}
