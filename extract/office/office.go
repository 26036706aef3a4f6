// Package office extracts the text and metadata of DOCX, ODT and EPUB files.
// All three formats are ZIP archives of XML files with Dublin Core metadata.
package office

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"strings"

	"harvest/extract"
	"harvest/extract/internal/filelimit"
	"harvest/internal/model"
	"harvest/internal/xmlutil"
	"harvest/metadata"
)

// The supported media types.
const (
	DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	ODT  = "application/vnd.oasis.opendocument.text"
	EPUB = "application/epub+zip"
)

// Errors for a valid archive that yields no document.
var (
	ErrUnsupportedArchive = fmt.Errorf("%w: the archive is not a DOCX, ODT or EPUB file", extract.ErrUnsupported)
	ErrTooLarge           = filelimit.NewError(model.ReasonArchiveTooLarge, maxDecompressedBytes>>20)
)

var errEncrypted = errors.New("the file is encrypted and needs a password")

// fileContent is the result of reading an archive in one of the supported formats.
type fileContent struct {
	mediaType     string
	text          string
	propertiesXML []byte
}

// ExtractPage extracts the text and metadata of input.Body. It detects the format from the entries of the
// archive and ignores input.ContentType. It has the signature of [extract.ExtractorFunc].
func ExtractPage(ctx context.Context, input extract.Input) (*extract.Page, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	archive, err := openArchive(input.Body)
	if err != nil {
		return nil, err
	}
	content, err := readContent(archive)
	if err != nil {
		return nil, err
	}
	statements := extract.ParseXMLRecord(content.propertiesXML, metadata.FromFile)
	statements = append(statements, parseKeywords(content.propertiesXML)...)
	if err := filelimit.CheckStatements(statements); err != nil {
		return nil, err
	}
	return extract.NewFilePage(input, content.mediaType, content.text, statements), nil
}

func readContent(archive *archiveReader) (fileContent, error) {
	declaredMediaType := strings.TrimSpace(string(archive.readMetadataEntry("mimetype")))
	switch {
	case archive.hasEntry("word/document.xml"):
		return readDOCX(archive)
	case declaredMediaType == ODT:
		return readODT(archive)
	case archive.hasEntry(epubContainerPath):
		return readEPUB(archive)
	}
	return fileContent{}, ErrUnsupportedArchive
}

func readDOCX(archive *archiveReader) (fileContent, error) {
	content := fileContent{mediaType: DOCX, propertiesXML: archive.readMetadataEntry("docProps/core.xml")}
	content.text = extractText(archive, "word/document.xml", "word/footnotes.xml", "word/endnotes.xml")
	return content, archive.err
}

func readODT(archive *archiveReader) (fileContent, error) {
	content := fileContent{mediaType: ODT, propertiesXML: archive.readMetadataEntry("meta.xml")}
	if bytes.Contains(archive.readMetadataEntry("META-INF/manifest.xml"), []byte("encryption-data")) {
		return fileContent{}, errEncrypted
	}
	content.text = extractText(archive, "content.xml")
	return content, archive.err
}

// parseKeywords returns the keywords in propertiesXML. DOCX and ODT store them outside the Dublin Core namespace.
func parseKeywords(propertiesXML []byte) []metadata.Statement {
	var statements []metadata.Statement
	reader := newXMLReader(propertiesXML)
	walkElements(reader, func(element xml.StartElement) bool {
		if !strings.HasPrefix(element.Name.Local, "keyword") || len(statements) > filelimit.MaxStatements {
			return true
		}
		if statement, ok := metadata.NewStatement("subject", reader.ReadText(), metadata.FromFile, false); ok {
			statement.Name = "keywords"
			statements = append(statements, statement)
		}
		return false
	})
	return statements
}

func newXMLReader(documentXML []byte) *xmlutil.Reader {
	return xmlutil.NewReader(xmlutil.DecodeCharset(bytes.NewReader(documentXML)))
}

// walkElements calls visit for each element, depth first. It descends into an element if visit returns true.
func walkElements(reader *xmlutil.Reader, visit func(xml.StartElement) bool) {
	for element := range reader.IterateChildren() {
		if visit(element) {
			walkElements(reader, visit)
		}
	}
}
