package office_test

import (
	"errors"
	"strings"
	"testing"

	"harvest/extract"
	"harvest/extract/office"
	"harvest/internal/model"
	"harvest/internal/testutil"
)

func TestExtractPage_RejectsExpandingFile(t *testing.T) {
	paragraphs := strings.Repeat("<p>"+strings.Repeat("word ", 1000)+"</p>", 2000)
	keywords := ">" + strings.Repeat("<keyword>a</keyword>", 20_001)
	for _, testCase := range []struct {
		name     string
		entries  []archiveEntry
		expected model.ReasonCode
	}{
		{"DOCX text", buildDOCXEntries(">", paragraphs), model.ReasonTextTooLarge},
		{"EPUB text", buildEPUBEntries(">", paragraphs), model.ReasonTextTooLarge},
		{"one text node", buildODTEntries(">", "<p>"+strings.Repeat("a", 17<<20)), model.ReasonXMLLimit},
		{"attributes", buildDOCXEntries(">", "<p"+strings.Repeat(" a", 1<<20)), model.ReasonXMLLimit},
		{"properties", buildDOCXEntries(">"+paragraphs, docxBodyXML), model.ReasonArchiveTooLarge},
		{"keywords", buildODTEntries(keywords, odtBodyXML), model.ReasonTooManyStatements},
	} {
		_, err := office.ExtractPage(t.Context(), buildArchive(t, testCase.entries...))
		if !errors.Is(err, extract.ErrTooLarge) {
			t.Fatalf("%s: error = %v, expected %v", testCase.name, err, extract.ErrTooLarge)
		}
		testutil.AssertEqual(t, testCase.name, model.GetErrorReason(err).Code, testCase.expected)
	}
}

func TestExtractPage_DoesNotExpandRepetitions(t *testing.T) {
	const table = `<row number-rows-repeated="999999"><cell number-columns-repeated="999999">` +
		`<p>by<s c="999999999"/>rivers</p></cell></row>`
	const packageXML = `<package><item id="a" href="c.xhtml"/><item id="b" href="./c.xhtml"/>` +
		`<itemref idref="a"/><itemref idref="a"/><itemref idref="b"/></package>`
	for name, entries := range map[string][]archiveEntry{
		"ODT table": buildODTEntries(">", table),
		"EPUB spine": {
			{"META-INF/container.xml", `<rootfile full-path="a.opf"/>`},
			{"a.opf", packageXML},
			{"c.xhtml", "by rivers"},
		},
	} {
		page, err := office.ExtractPage(t.Context(), buildArchive(t, entries...))
		testutil.RequireNoError(t, err)
		testutil.AssertEqual(t, name, page.Text, "by rivers")
	}
}
