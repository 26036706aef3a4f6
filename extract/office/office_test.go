package office_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"harvest/extract"
	"harvest/extract/office"
	"harvest/internal/testutil"
)

const (
	// propertiesXML completes an open start tag and adds two Dublin Core elements.
	propertiesXML = ` xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Voles</dc:title><dc:creator>Ek</dc:creator>`
	docxBodyXML   = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">` +
		`<w:p><w:r><w:t>Bur</w:t></w:r><w:r><w:t>rows</w:t></w:r></w:p>` +
		`<w:p><w:del><w:t>deleted</w:t></w:del><w:r><w:t>by rivers</w:t></w:r></w:p></w:document>`
	odtBodyXML = `<content xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">` +
		`<text:h>Bur<text:span>rows</text:span></text:h><text:p>by<text:s/>rivers</text:p></content>`
)

type archiveEntry struct{ name, content string }

func buildArchive(t *testing.T, entries ...archiveEntry) extract.Input {
	t.Helper()
	var archive bytes.Buffer
	zipWriter := zip.NewWriter(&archive)
	for _, entry := range entries {
		entryWriter, err := zipWriter.Create(entry.name)
		testutil.RequireNoError(t, err)
		_, err = io.WriteString(entryWriter, entry.content)
		testutil.RequireNoError(t, err)
	}
	testutil.RequireNoError(t, zipWriter.Close())
	return extract.Input{URL: "https://example.org/file", Body: archive.Bytes()}
}

func buildDOCXEntries(properties, body string) []archiveEntry {
	return []archiveEntry{
		{"word/document.xml", body},
		{"docProps/core.xml", "<coreProperties" + properties + "</coreProperties>"},
	}
}

func buildODTEntries(properties, body string) []archiveEntry {
	return []archiveEntry{
		{"mimetype", office.ODT},
		{"content.xml", body},
		{"meta.xml", "<document-meta><meta" + properties + "</meta></document-meta>"},
	}
}

func buildEPUBEntries(properties, chapter string) []archiveEntry {
	return []archiveEntry{
		{"META-INF/container.xml", `<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>`},
		{"book/one page.xhtml", chapter},
		{"book/a.opf", "<package><metadata" + properties + "</metadata>" +
			`<manifest><item id="c" href="one%20page.xhtml" media-type="application/xhtml+xml"/></manifest>` +
			`<spine><itemref idref="c"/></spine></package>`},
	}
}

func TestExtractPage_ReadsEachFormat(t *testing.T) {
	for mediaType, entries := range map[string][]archiveEntry{
		office.DOCX: buildDOCXEntries(propertiesXML, docxBodyXML),
		office.ODT:  buildODTEntries(propertiesXML, odtBodyXML),
		office.EPUB: buildEPUBEntries(propertiesXML, "<h1>Burrows</h1><p>by rivers"),
	} {
		page, err := office.ExtractPage(t.Context(), buildArchive(t, entries...))
		testutil.RequireNoError(t, err)
		actual := []string{page.MediaType, page.Title, strings.Join(page.Values("creator"), ""), page.Text}
		testutil.AssertEqual(t, mediaType, actual, []string{mediaType, "Voles", "Ek", "Burrows\nby rivers"})
	}
}

func TestExtractPage_MapsKeywordsToSubjects(t *testing.T) {
	entries := buildDOCXEntries("><keywords>maps, tides</keywords>", docxBodyXML)
	page, err := office.ExtractPage(t.Context(), buildArchive(t, entries...))
	testutil.RequireNoError(t, err)
	testutil.AssertEqual(t, "subjects", page.Values("subject"), []string{"maps", "tides"})
}

func TestExtractPage_WrapsErrorCategories(t *testing.T) {
	for _, testCase := range []struct {
		entry                      archiveEntry
		expected, expectedCategory error
	}{
		{archiveEntry{"photo.jpg", "x"}, office.ErrUnsupportedArchive, extract.ErrUnsupported},
		{archiveEntry{"word/document.xml", strings.Repeat(" ", 129<<20)}, office.ErrTooLarge, extract.ErrTooLarge},
	} {
		_, err := office.ExtractPage(t.Context(), buildArchive(t, testCase.entry))
		if !errors.Is(err, testCase.expected) || !errors.Is(err, testCase.expectedCategory) {
			t.Errorf("%s: error = %v, expected %v", testCase.entry.name, err, testCase.expected)
		}
	}
}

func TestExtractPage_RejectsEncryptedFiles(t *testing.T) {
	for _, entries := range [][]archiveEntry{
		append(buildODTEntries(propertiesXML, "x"), archiveEntry{"META-INF/manifest.xml", "<encryption-data/>"}),
		append(buildEPUBEntries(propertiesXML, "x"), archiveEntry{"META-INF/encryption.xml", `"book/one page.xhtml"`}),
	} {
		_, err := office.ExtractPage(t.Context(), buildArchive(t, entries...))
		if err == nil || !strings.Contains(err.Error(), "encrypted") {
			t.Errorf("%s: error = %v, expected an encryption error", entries[len(entries)-1].name, err)
		}
	}
}

func FuzzExtractPage(f *testing.F) {
	f.Add(propertiesXML, docxBodyXML)
	f.Fuzz(func(t *testing.T, properties, body string) {
		for _, input := range []extract.Input{
			{Body: []byte(body)},
			buildArchive(t, buildDOCXEntries(properties, body)...),
			buildArchive(t, buildODTEntries(properties, body)...),
			buildArchive(t, buildEPUBEntries(properties, body)...),
		} {
			page, err := office.ExtractPage(t.Context(), input)
			if err == nil && !utf8.ValidString(page.Title+page.Text) {
				t.Errorf("title = %q and text = %q, expected valid UTF-8", page.Title, page.Text)
			}
		}
	})
}
