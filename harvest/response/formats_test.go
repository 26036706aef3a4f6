package response

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"harvest/extract"
	"harvest/harvest/fetch"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

func TestFormatsByName_EntriesAreCompleteAndDistinct(t *testing.T) {
	classifier := NewClassifier(Options{})
	defer classifier.Close()
	for name, format := range formatsByName {
		if len(format.mediaTypes) == 0 || classifier.maxBytes[format.sizeClass] == 0 {
			t.Errorf("format %s needs a media type and a size class", name)
		}
		for _, mediaType := range format.mediaTypes {
			testutil.AssertEqual(t, mediaType+" belongs only to "+name, formatsByMediaType[mediaType] == format, true)
		}
		for _, extension := range format.extensions {
			testutil.AssertEqual(t, extension+" belongs only to "+name, formatsByExtension[extension] == format, true)
		}
	}
}

func TestDetectFormat_CombinesHeaderExtensionAndMagicBytes(t *testing.T) {
	const generic, zipPrefix, unsupported = "application/octet-stream", "PK\x03\x04", ""
	for _, testCase := range []struct{ name, path, mediaType, fileName, prefix, expected string }{
		{"media type before extension", "/a.pdf", "text/html; charset=utf-8", "", "text", "html"},
		{"PDF declared as HTML", "/a", "text/html", "", "%PDF-1.7", "pdf"},
		{"PDF declared as an image", "/a", "image/png", "", "%PDF-1.7", unsupported},
		{"ZIP declared as text", "/a", "text/plain", "", zipPrefix, "text"},
		{"extension", "/a.DOCX", generic, "", "", "office"},
		{"attachment name", "/download.html", generic, "a.pdf", "", "pdf"},
		{"unsupported extension", "/a.jpg", generic, "", "<html>", unsupported},
		{"ZIP archive", "/a", "application/zip", "", zipPrefix, unsupported},
		{"EPUB declared as ZIP", "/a.epub", "application/zip", "", zipPrefix, "office"},
		{"undeclared ZIP", "/a", generic, "", zipPrefix, "office"},
		{"undeclared HTML", "/a", "", "", "<!DOCTYPE html>", "html"},
		{"undeclared text", "/a", "", "", "plain text", unsupported},
	} {
		header := http.Header{"Content-Type": {testCase.mediaType}}
		if testCase.fileName != "" {
			header.Set("Content-Disposition", "attachment; filename="+testCase.fileName)
		}
		actual := detectFormat("http://example.org"+testCase.path, header, []byte(testCase.prefix))
		if actual != formatsByName[testCase.expected] {
			t.Errorf("%s: detectFormat = %+v, expected the format %q", testCase.name, actual, testCase.expected)
		}
	}
}

func TestHasUnsupportedExtension_IgnoresQueriesAndWikiPages(t *testing.T) {
	for path, expected := range map[string]bool{
		"/map.JPG": true, "/map.jpg?size=2": true, "/view?file=map.jpg": false, "/wiki/File:Map.jpg": false,
		"/map.pdf": false,
	} {
		testutil.AssertEqual(t, path, HasUnsupportedExtension("http://example.org"+path), expected)
	}
}

func TestClassifyResponse_MapsExtractorFailures(t *testing.T) {
	for _, testCase := range []struct {
		fail            func() error
		expectedOutcome model.Outcome
		expectedCode    model.ReasonCode
	}{
		{
			func() error { return fmt.Errorf("a: %w", extract.ErrUnsupported) },
			model.OutcomeUnsupportedType, model.ReasonText,
		},
		{func() error { return fmt.Errorf("a: %w", extract.ErrTooLarge) }, model.OutcomeTooLarge, model.ReasonText},
		{func() error { return errors.New("malformed") }, model.OutcomeError, model.ReasonText},
		{func() error { panic("index out of range") }, model.OutcomeError, model.ReasonExtractorPanic},
	} {
		classifier := NewClassifier(Options{})
		classifier.extractors[formatsByName["text"]] = extract.ExtractorFunc(
			func(context.Context, extract.Input) (*extract.Page, error) { return nil, testCase.fail() })
		response := &fetch.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: []byte("text")}
		actual := classifier.ClassifyResponse(t.Context(), "http://example.org/a.txt", response)
		testutil.AssertEqual(t, "outcome", actual.Outcome, testCase.expectedOutcome)
		testutil.AssertEqual(t, "reason code", actual.Reason.Code, testCase.expectedCode)
		testutil.RequireNoError(t, classifier.Close())
	}
}
