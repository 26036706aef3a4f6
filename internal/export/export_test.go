package export_test

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"
	"time"

	"harvest/internal/export"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

// iterateItems yields items, and then finalErr unless it is nil.
func iterateItems[T any](finalErr error, items ...T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
		if finalErr != nil {
			var zero T
			yield(zero, finalErr)
		}
	}
}

func TestWriteJSONLines_WritesOneLinePerItem(t *testing.T) {
	var output strings.Builder
	RequireNoError(t, export.WriteJSONLines(&output, iterateItems(nil, "<a>&", "two\nlines")))
	AssertEqual(t, "output", output.String(), `"<a>&"`+"\n"+`"two\nlines"`+"\n")
}

func TestWriteDocumentsCSV_WritesOneColumnPerElement(t *testing.T) {
	document := &metadata.Document{
		URL:       "https://example.org/chart",
		Kind:      metadata.KindPage,
		Title:     "=Chart",
		FetchedAt: time.Date(2020, 2, 3, 12, 0, 0, 0, time.FixedZone("CET", 3600)),
	}
	document.Collection = &metadata.Collection{Title: "Maps", URL: "https://example.org/"}
	for _, subject := range []string{"Harbours", "Tides"} {
		statement, _ := metadata.NewStatement("subject", subject, metadata.FromOAI, true)
		document.Statements = append(document.Statements, statement)
	}
	emptyDocument := &metadata.Document{URL: "https://example.org/empty"}
	var output strings.Builder
	RequireNoError(t, export.WriteDocumentsCSV(&output, iterateItems(nil, document, emptyDocument)))

	rows, err := csv.NewReader(strings.NewReader(output.String())).ReadAll()
	RequireNoError(t, err)
	AssertEqual(t, "row count", len(rows), 3)
	AssertEqual(t, "column count", len(rows[0]), 8+15)
	expectedByColumn := map[string]string{
		"url":            "https://example.org/chart",
		"kind":           "page",
		"shown_title":    "'=Chart",
		"collection":     "Maps",
		"collection_url": "https://example.org/",
		"fetched_at":     "2020-02-03T11:00:00Z",
		"subject":        "Harbours||Tides",
	}
	for i, column := range rows[0] {
		AssertEqual(t, column, rows[1][i], expectedByColumn[column])
	}
	AssertEqual(t, "cells of the empty document", strings.Join(rows[2], ""), emptyDocument.URL)
}

func TestWriters_ReturnErrors(t *testing.T) {
	errItems := errors.New("iteration failed")
	pipeReader, closedOutput := io.Pipe()
	RequireNoError(t, pipeReader.Close())
	for format, writeItems := range map[string]func(io.Writer, iter.Seq2[string, error]) error{
		"JSON Lines": export.WriteJSONLines[string],
		"CSV": func(output io.Writer, items iter.Seq2[string, error]) error {
			return export.WriteCSV(output, items, []string{"words"}, strings.Fields)
		},
	} {
		if err := writeItems(io.Discard, iterateItems(errItems, "a")); !errors.Is(err, errItems) {
			t.Errorf("%s: error = %v, expected %v", format, err, errItems)
		}
		if err := writeItems(closedOutput, iterateItems(nil, "a")); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: error = %v, expected %v", format, err, io.ErrClosedPipe)
		}
	}
}
