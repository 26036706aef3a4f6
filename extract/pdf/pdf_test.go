package pdf_test

import (
	"errors"
	"strings"
	"testing"

	"harvest/extract"
	"harvest/extract/pdf"
	"harvest/internal/testutil"
)

const (
	textContent         = "BT /F 12 Tf 20 100 Td (Burrows by rivers) Tj ET"
	metadataTypeEntries = "/Type/Metadata/Subtype/XML"
)

// TestExtractPage shares one Reader between its subtests, because compiling PDFium takes seconds.
func TestExtractPage(t *testing.T) {
	var reader pdf.Reader
	defer reader.Close()
	t.Run("PrefersDocumentXMP", func(t *testing.T) { testTitleSources(t, &reader) })
	t.Run("ReturnsErrorForUnreadableFile", func(t *testing.T) { testErrors(t, &reader) })
	t.Run("RetriesWithMaximumMemory", func(t *testing.T) { testMemoryRetry(t, &reader) })
	t.Run("RejectsFilePastMemoryLimit", func(t *testing.T) { testMemoryLimit(t, &reader) })
	t.Run("StopsAtCancellation", func(t *testing.T) { testCancellation(t, &reader) })
}

func buildFileWithXMP(catalogEntries, xmpObject string) testFile {
	return testFile{
		pageContent:    textContent,
		catalogEntries: catalogEntries,
		trailerEntries: "/Info" + extraReference,
		xmpObject:      xmpObject,
		extraObject:    "<</Title(From Info)/CreationDate(D:19970716102030)>>",
	}
}

func testTitleSources(t *testing.T, extractor extract.Extractor) {
	const metadataEntry = "/Metadata" + xmpReference
	packet := buildXMPPacket("From XMP")
	plainStream := buildStream(metadataTypeEntries, packet)
	compressedFile := buildFileWithXMP(metadataEntry, buildCompressedStream(metadataTypeEntries, packet))
	oversizedStream := buildCompressedStream(metadataTypeEntries, strings.Repeat(" ", 4<<20)+packet)
	for _, testCase := range []struct {
		name          string
		file          []byte
		expectedTitle string
	}{
		{"uncompressed stream", buildFileWithXMP(metadataEntry, plainStream).encode(), "From XMP"},
		{"stream without a type", buildFileWithXMP(metadataEntry, buildStream("", packet)).encode(), "From XMP"},
		{"compressed stream", compressedFile.encode(), "From XMP"},
		{"catalog in an object stream", compressedFile.encodeWithObjectStream(), "From XMP"},
		{"unreferenced stream", buildFileWithXMP("", plainStream).encode(), "From Info"},
		{"stream of another object", buildFileWithXMP("/A<<"+metadataEntry+">>", plainStream).encode(), "From Info"},
		{"packet past the size limit", buildFileWithXMP(metadataEntry, oversizedStream).encode(), "From Info"},
	} {
		page, err := extractor.ExtractPage(t.Context(), extract.Input{Body: testCase.file})
		testutil.RequireNoError(t, err)
		actual := []string{page.Title, page.Text, page.Date()}
		expected := []string{testCase.expectedTitle, "Burrows by rivers", "1997-07-16"}
		testutil.AssertEqual(t, testCase.name, actual, expected)
		isDublinCore := page.GetPreferredStatements("title")[0].DC
		testutil.AssertEqual(t, testCase.name+": DC", isDublinCore, testCase.expectedTitle == "From XMP")
	}
}

func testErrors(t *testing.T, extractor extract.Extractor) {
	passwordHash := "(" + strings.Repeat("k", 32) + ")"
	imageOnlyFile := testFile{pageContent: "0 0 9 9 re f"}
	encryptedFile := testFile{
		pageContent:    textContent,
		trailerEntries: "/Encrypt" + extraReference + "/ID[(a)(a)]",
		extraObject:    "<</Filter/Standard/V 1/R 2/P -4/O" + passwordHash + "/U" + passwordHash + ">>",
	}
	for expected, file := range map[error]testFile{
		pdf.ErrNoText:          imageOnlyFile,
		extract.ErrUnsupported: imageOnlyFile,
		pdf.ErrEncrypted:       encryptedFile,
	} {
		if _, err := extractor.ExtractPage(t.Context(), extract.Input{Body: file.encode()}); !errors.Is(err, expected) {
			t.Errorf("error = %v, expected %v", err, expected)
		}
	}
	if _, err := extractor.ExtractPage(t.Context(), extract.Input{Body: []byte("%PDF-1.4\nnothing")}); err == nil {
		t.Error("ExtractPage succeeded on a malformed file, expected an error")
	}
}
