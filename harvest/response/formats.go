package response

import (
	"bytes"
	"context"
	"net/http"
	"strings"

	"harvest/extract"
	"harvest/extract/office"
	"harvest/extract/pdf"
)

// formatsByName lists every supported file format. To add one, write an [extract.Extractor] and add an entry.
// No two entries may share a media type or an extension.
var formatsByName = map[string]*fileFormat{
	"html": {
		mediaTypes:    []string{"text/html", "application/xhtml+xml"},
		extensions:    []string{".html", ".htm", ".xhtml", ".shtml"},
		hasMagicBytes: matchSniffedType("text/html"),
		sizeClass:     sizeClassPage,
		newExtractor:  useParser(extract.HTML),
	},
	"text": {
		mediaTypes:   []string{"text/plain"},
		extensions:   []string{".txt"},
		sizeClass:    sizeClassPage,
		newExtractor: useParser(extract.ParsePlainText),
	},
	"pdf": {
		mediaTypes:           []string{pdf.MediaType, "application/x-pdf"},
		extensions:           []string{".pdf"},
		hasMagicBytes:        matchPrefix("%PDF-"),
		magicOverridesHeader: true,
		sizeClass:            sizeClassFile,
		newExtractor: func(options Options) extract.Extractor {
			return &pdf.Reader{CacheDir: options.CacheDirectory}
		},
	},
	"office": {
		mediaTypes:    []string{office.DOCX, office.ODT, office.EPUB},
		extensions:    []string{".docx", ".odt", ".epub"},
		hasMagicBytes: matchPrefix("PK\x03\x04"),
		sizeClass:     sizeClassFile,
		newExtractor:  useExtractor(office.ExtractPage),
	},
}

// A fileFormat describes how to recognize one format and how to extract it.
type fileFormat struct {
	// mediaTypes are in lower case. The first is the format's standard one.
	mediaTypes []string
	// extensions are in lower case, with their dot. They are used if the media type is generic.
	extensions []string
	// hasMagicBytes, if set, recognizes the format from the first bytes of a body.
	// It is used if neither the media type nor the extension identifies a format.
	hasMagicBytes func(prefix []byte) bool
	// magicOverridesHeader makes hasMagicBytes apply also to a body that is declared as another supported format.
	magicOverridesHeader bool
	sizeClass            sizeClass
	// newExtractor is called once for each Classifier, which closes the result if it is an io.Closer.
	newExtractor func(options Options) extract.Extractor
}

// A sizeClass selects a size limit and a concurrency limit.
type sizeClass string

const (
	sizeClassPage sizeClass = "page" // limited by Options.MaxPageBytes
	sizeClassFile sizeClass = "file" // limited by Options.MaxFileBytes
)

func matchPrefix(magicBytes string) func(prefix []byte) bool {
	expected := []byte(magicBytes)
	return func(prefix []byte) bool { return bytes.HasPrefix(prefix, expected) }
}

func matchSniffedType(mediaType string) func(prefix []byte) bool {
	return func(prefix []byte) bool { return strings.HasPrefix(http.DetectContentType(prefix), mediaType) }
}

// useExtractor returns a newExtractor function for an extractor that needs no options.
func useExtractor(extractor extract.ExtractorFunc) func(Options) extract.Extractor {
	return func(Options) extract.Extractor { return extractor }
}

// useParser returns a newExtractor function for a parser that cannot fail.
func useParser(parse func(extract.Input) *extract.Page) func(Options) extract.Extractor {
	return useExtractor(func(_ context.Context, input extract.Input) (*extract.Page, error) {
		return parse(input), nil
	})
}
