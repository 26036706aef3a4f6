package enrich

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"harvest/internal/model"
	"harvest/internal/testutil"
	"harvest/metadata"
)

const (
	header = "Harbour Museum, open every day from ten."
	footer = "Registered charity, supported by the regional lottery fund."
	rights = "No known copyright restrictions apply to this item."
)

// generateBlock returns 30 words that no other index gives.
func generateBlock(index int) string {
	return strings.TrimSpace(strings.Repeat(fmt.Sprintf("word%d ", index), 30))
}

// generatePages returns pageCount pages below directory. In layout, HEADING, BODY and INDEX stand for a page's own.
func generatePages(directory string, pageCount int, layout ...string) []*metadata.Document {
	documents := make([]*metadata.Document, pageCount)
	for i := range documents {
		title := fmt.Sprint("Object ", i)
		replacer := strings.NewReplacer("HEADING", title, "BODY", generateBlock(i), "INDEX", fmt.Sprint(i+1))
		documents[i] = &metadata.Document{
			URL: fmt.Sprint("https://example.org", directory, i), Title: title,
			Text: replacer.Replace(strings.Join(layout, "\n")),
		}
	}
	return documents
}

func buildSite(documents []*metadata.Document, url string) Site {
	var pages []*SamplePage
	for _, document := range documents {
		pages = append(pages, NewSamplePage(document))
	}
	return GetSite(new(BuildProfile(pages)), url)
}

// getMainText returns the text of documents[index] without the template of documents.
func getMainText(documents []*metadata.Document, index int) string {
	document := *documents[index]
	lines := buildSite(documents, document.URL).FindTemplateLines(&document)
	ApplyEnrichment(&document, &model.Enrichment{TemplateLines: lines, LineCount: CountLines(document.Text)})
	return document.Text
}

func TestFindTemplateLines_RemovesTemplate(t *testing.T) {
	for _, template := range []string{
		header,
		"Home\nVisit us\nShop\nContact",
		header + "\nRecent posts\n" + footer,
		"Last updated on May INDEX, 2024.",
		"Zuletzt geändert am INDEX. Mai 2024 um 10:INDEX Uhr",
		"This page was generated at 2024-01-INDEXT10:00:00Z in 0.INDEX seconds",
		"Built with the generator, version 2.INDEX",
		"You are reading “HEADING”, from the museum's catalogue.",
		"本网站的所有内容版权归博物馆所有",
	} {
		documents := generatePages("/", 20, template, "HEADING", "BODY", template)
		testutil.AssertEqual(t, template, getMainText(documents, 0), "Object 0\n"+generateBlock(0))
	}
}

func TestFindTemplateLines_RemovesGeneratedCitation(t *testing.T) {
	documents := generatePages("/", 20, "HEADING", "BODY")
	for _, document := range documents {
		document.Text += fmt.Sprintf("\n“%s,” Town Archive, accessed May 7, 2024, %s.", document.Title, document.URL)
		document.Title += " · Town Archive"
	}
	testutil.AssertEqual(t, "text", getMainText(documents, 0), "Object 0\n"+generateBlock(0))
}

func TestFindTemplateLines_KeepsContent(t *testing.T) {
	for _, content := range []string{
		"Oil on canvas",
		"The population of the parish was INDEX00 at the census.",
		"This letter was written on INDEX May 1850 in London.",
		"Held in the store under accession number 1987.INDEX.4",
		"Rights\n" + rights + "\nPublisher\nHarbour Museum Press\nFormat\nimage/jpeg",
		"Subject\nShips\nSail\nPilot boats\nHarbours\nType\nImage",
		"Rights: " + rights,
		"Creator Smith, INDEX\nRights " + rights,
	} {
		documents := generatePages("/", 20, "HEADING", "BODY", content, footer)
		testutil.AssertEqual(t, content, getMainText(documents, 0)+"\n"+footer, documents[0].Text)
	}
}

func TestFindTemplateLines_KeepsMetadataValues(t *testing.T) {
	documents := generatePages("/", 20, "HEADING", "BODY", rights)
	documents[0].Statements = []metadata.Statement{{Element: metadata.Rights, Value: rights}}
	testutil.AssertEqual(t, "text", getMainText(documents, 0), documents[0].Text)
}

func TestFindTemplateLines_NeedsMostPagesOfLargeEnoughSite(t *testing.T) {
	smallSite := generatePages("/", minTemplatePages-1, "HEADING", "BODY", footer)
	testutil.AssertEqual(t, "small site", getMainText(smallSite, 0), smallSite[0].Text)
	mixedSite := slices.Concat(generatePages("/a", 10, "HEADING", "BODY", footer), generatePages("/b", 10, "HEADING"))
	testutil.AssertEqual(t, "half of the pages", getMainText(mixedSite, 0), mixedSite[0].Text)
}

func TestFindTemplateLines_KeepsBodyOfNearlyIdenticalPages(t *testing.T) {
	documents := generatePages("/", 20, header, "HEADING", generateBlock(100), generateBlock(101), "Edition INDEX")
	testutil.AssertEqual(t, "text", header+"\n"+getMainText(documents, 0), documents[0].Text)
}

func TestFindTemplateLines_SeparatesSitesButNotSections(t *testing.T) {
	expected := "Object 0\n" + generateBlock(0)
	sites := slices.Concat(
		generatePages("/sites/museum/", 15, header, "HEADING", "BODY"),
		generatePages("/sites/library/", 15, "Town Library, closed on public holidays.", "HEADING", "BODY", footer))
	testutil.AssertEqual(t, "museum", getMainText(sites, 0), expected)
	testutil.AssertEqual(t, "library", getMainText(sites, 15), expected)

	const note = "From the papers of the Smith family."
	for _, layout := range [][]string{{header, "HEADING", "BODY"}, {"HEADING", "BODY"}} {
		sections := generatePages("/smith/", 15, append(layout, note)...)
		sections = append(sections, generatePages("/maps/", 20, layout...)...)
		testutil.AssertEqual(t, "section", getMainText(sections, 0), expected+"\n"+note)
	}
}

func TestTrimTitle_RemovesSiteName(t *testing.T) {
	for _, testCase := range []struct{ siteFormat, title, expected string }{
		{"%s - Town Library", "Maps - Coast - Town Library", "Maps - Coast"},
		{"%s — Python 3.11 documentation", "Library — Python 3.11 documentation", "Library"},
		{"Town Library | %s", "Town Library | Maps", "Maps"},
		{"Town Library: %s", "Town Library: Maps", "Maps"},
		{"%s - Town Library", "Town Library", "Town Library"},
		{"%s", "Maps - Coast", "Maps - Coast"},
	} {
		documents := generatePages("/", 4)
		for _, document := range documents {
			document.Title = fmt.Sprintf(testCase.siteFormat, document.Title)
		}
		actual := buildSite(documents, documents[0].URL).TrimTitle(testCase.title)
		testutil.AssertEqual(t, testCase.title, actual, testCase.expected)
	}
}

func TestConfirmLanguage_UsesPriorOfDirectory(t *testing.T) {
	documents := slices.Concat(generatePages("/", 20), generatePages("/de/", 5))
	for _, document := range documents {
		document.Language = "en"
		if strings.Contains(document.URL, "/de/") {
			document.Language = "de"
		}
	}
	const code = "SELECT relname, relpages FROM pg_class;\ndouble precision\ncontent_type des_crypt la_table un_lien"
	const french = "Cette page décrit les collections de la bibliothèque, qui sont ouvertes à tous les lecteurs " +
		"pendant la semaine. Vous pouvez aussi consulter les archives dans la salle de lecture."
	site := buildSite(documents, "https://example.org/page")
	testutil.AssertEqual(t, "code", site.ConfirmLanguage(code, "fr"), "en")
	testutil.AssertEqual(t, "French prose", site.ConfirmLanguage(french, "fr"), "fr")
	germanSite := buildSite(documents, "https://example.org/de/page")
	testutil.AssertEqual(t, "code in /de/", germanSite.ConfirmLanguage(code, "fr"), "de")
	testutil.AssertEqual(t, "doubts a declared language", site.DoubtsLanguage(&model.SourceSummary{}), false)
}
