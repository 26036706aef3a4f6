package coverage_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"harvest/extract"
	"harvest/internal/coverage"
	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func buildPage(hostAndPath string, markup ...string) *metadata.Document {
	input := extract.Input{URL: "https://" + hostAndPath, Body: []byte(BuildHTML(hostAndPath, markup...))}
	return &extract.HTML(input).Document
}

// buildRecord returns an OAI-PMH record whose only statement is a rights statement.
func buildRecord(hostAndPath string) *metadata.Document {
	statement, _ := metadata.NewStatement("rights", "Open", metadata.FromOAI, true)
	return &metadata.Document{
		URL:        "https://" + hostAndPath,
		Kind:       metadata.KindRecord,
		Title:      hostAndPath,
		Statements: []metadata.Statement{statement},
	}
}

func analyzeStore(t *testing.T, documentStore *store.Store, groupBy coverage.Grouping) *coverage.Analysis {
	t.Helper()
	analysis, err := coverage.Analyze(t.Context(), documentStore, groupBy)
	RequireNoError(t, err)
	return analysis
}

// listURLs returns the sorted URLs of the list listName, without their scheme.
func listURLs(t *testing.T, analysis *coverage.Analysis, listName string) []string {
	t.Helper()
	instances, _, ok := analysis.ListInstances(listName, "")
	if !ok {
		t.Fatalf("ListInstances does not accept %q", listName)
	}
	var urls []string
	for instance := range instances {
		urls = append(urls, strings.TrimPrefix(instance.URL, "https://"))
	}
	slices.Sort(urls)
	return urls
}

func TestAnalyze_CountsOnlyOwnDublinCore(t *testing.T) {
	storetest.RunOnBothDatabases(t, func(t *testing.T, documentStore *store.Store) {
		subjectTag := BuildMetaTag("DC.subject", "Maps")
		storetest.PutDocuments(t, documentStore,
			buildPage("example.org/", subjectTag, subjectTag, BuildMetaTag("DCTERMS.abstract", "Short")),
			buildPage("example.org/child", `<link rel="DCTERMS.isPartOf" href="/">`),
			buildPage("example.org/mapped", BuildMetaTag("citation_title", "B")),
			buildRecord("example.org/mapped"),
			buildPage("example.net/", BuildMetaTag("dc:subject", "Maps")),
			buildRecord("example.net/record"))
		analysis := analyzeStore(t, documentStore, coverage.BySource)
		AssertEqual(t, "documents", analysis.DocumentCount, 5)
		AssertEqual(t, "documents with Dublin Core", analysis.DublinCoreCount, 4)
		AssertEqual(t, "sites", analysis.SiteCount, 2)
		AssertEqual(t, "documents that declare a collection", analysis.WithCollectionCount, 1)
		subject := analysis.Elements["subject"]
		AssertEqual(t, "documents, values, distinct values and sites of subject",
			[]int{subject.DocumentCount, subject.ValueCount, subject.DistinctValueCount, subject.SiteCount},
			[]int{2, 3, 1, 2})
		AssertEqual(t, "with-rights", listURLs(t, analysis, "with-rights"), []string{"example.net/record"})
		AssertEqual(t, "without-dc", listURLs(t, analysis, "without-dc"), []string{"example.org/mapped"})
		AssertEqual(t, "top values", analysis.TopValues["subject"], []coverage.Count{{Name: "Maps", Frequency: 2}})
		AssertEqual(t, "elements per document", analysis.ElementsPerDocument[:3], []int{1, 3, 1})
		var groupSizes []string
		for _, group := range slices.Concat(analysis.Kinds, analysis.Groups) {
			groupSizes = append(groupSizes, fmt.Sprint(group.Name, " ", group.DocumentCount))
		}
		AssertEqual(t, "groups", groupSizes,
			[]string{"page 4", "record 1", "meta 2", "(no Dublin Core) 1", "link 1", "oai 1"})
	})
}

func TestAnalyze_FindsQualityIssues(t *testing.T) {
	documentStore := storetest.NewStore(t,
		buildPage("example.org/a", BuildMetaTag("DC.date", "soon"), BuildMetaTag("DC.type", "Thesis"),
			BuildMetaTag("DC.language", "English"), BuildMetaTag("DCTERMS.references", "/dead")),
		buildPage("example.org/b", BuildMetaTag("DC.date", "1997"), BuildMetaTag("DC.type", "Thesis"),
			BuildMetaTag("DC.type", "Text"), BuildMetaTag("DC.language", "en-GB"),
			BuildMetaTag("DCTERMS.hasPart", "/c")),
		buildPage("example.org/c", BuildMetaTag("DCTERMS.isPartOf", "/b")),
		buildPage("example.org/d", BuildMetaTag("DCTERMS.isPartOf", "/b")))
	storetest.UpdateAndResolve(t, documentStore, func(tx *store.Tx) error {
		capture := store.Capture{URL: "https://example.org/dead", Outcome: model.OutcomeGone, DeletesSource: true}
		return tx.PutCaptures(t.Context(), []store.Capture{capture})
	})
	for i, description := range append(slices.Repeat([]string{"Welcome"}, 9), "Unique") {
		storetest.PutDocuments(t, documentStore, buildPage(fmt.Sprint("example.net/", i),
			BuildMetaTag("DC.description", description), BuildMetaTag("DC.publisher", "Us")))
	}
	analysis := analyzeStore(t, documentStore, "")
	for _, listName := range []string{"unreadable-date", "unknown-type", "uncoded-language", "dead-relation"} {
		AssertEqual(t, listName, listURLs(t, analysis, listName), []string{"example.org/a"})
	}
	AssertEqual(t, "one-way-relation", listURLs(t, analysis, "one-way-relation"), []string{"example.org/d"})
	AssertEqual(t, "boilerplate", len(listURLs(t, analysis, "boilerplate")), 9)
	AssertEqual(t, "excluded URLs", analysis.ExcludedURLs, model.OutcomeCounts{model.OutcomeGone: 1})
}

func TestListInstances_RejectsUnknownName(t *testing.T) {
	analysis := analyzeStore(t, storetest.NewStore(t), "")
	for _, listName := range []string{"", "with", "with-colour", "some-title", "some-dc"} {
		if _, _, ok := analysis.ListInstances(listName, ""); ok {
			t.Errorf("ListInstances accepts %q", listName)
		}
	}
}

func TestWriters_ShowChangeAndEscapeHarvestedText(t *testing.T) {
	unsafeTag := BuildMetaTag("DCTERMS.isPartOf", "=<script>\x1b[2J")
	documentStore := storetest.NewStore(t, buildPage("example.org/a", unsafeTag), buildPage("example.org/b", unsafeTag))
	savedReport, err := json.Marshal(analyzeStore(t, documentStore, "").Report)
	RequireNoError(t, err)
	savedReport, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(savedReport)
	RequireNoError(t, err)
	previous, err := coverage.ReadReport(bytes.NewReader(savedReport))
	RequireNoError(t, err)
	storetest.PutDocuments(t, documentStore, buildPage("example.org/c"), buildPage("example.org/d"))
	analysis := analyzeStore(t, documentStore, coverage.ByCollection)
	analysis.CompareWith(previous)
	AssertEqual(t, "change", *analysis.Change.Elements["relation"],
		coverage.PrevalenceChange{PreviousShare: 1, ShareDelta: -0.5})

	var textOutput, htmlOutput, csvOutput strings.Builder
	RequireNoError(t, analysis.WriteText(&textOutput))
	RequireNoError(t, analysis.WriteHTML(&htmlOutput))
	RequireNoError(t, analysis.WriteCSV(&csvOutput))
	AssertContains(t, textOutput.String(), "2 of 4 pages (50.0%)", "-50.0 points", "those sites only")
	AssertContains(t, htmlOutput.String(), "<svg", "&lt;script&gt;")
	rows, err := csv.NewReader(strings.NewReader(csvOutput.String())).ReadAll()
	RequireNoError(t, err)
	AssertEqual(t, "row count", len(rows), 1+3*16)
	AssertEqual(t, "text has an escape sequence", strings.Contains(textOutput.String(), "\x1b"), false)
	AssertEqual(t, "HTML has a script", strings.Contains(htmlOutput.String(), "<script"), false)
	AssertEqual(t, "CSV has a formula", strings.Contains(csvOutput.String(), ",="), false)
}

func TestReadReport_RejectsOtherJSON(t *testing.T) {
	_, err := coverage.ReadReport(strings.NewReader(`{"documents": 3}`))
	AssertContains(t, fmt.Sprint(err), "not a report")
}

func TestCompareWith_ComparesSites(t *testing.T) {
	documentStore := storetest.NewStore(t,
		buildPage("example.org/a", BuildMetaTag("DC.title", "A")), buildPage("example.net/a"))
	previousBySite := analyzeStore(t, documentStore, coverage.BySite)
	previousUngrouped := analyzeStore(t, documentStore, "")
	storetest.PutDocuments(t, documentStore, buildPage("example.org/b"), buildPage("example.com/new"))

	analysis := analyzeStore(t, documentStore, coverage.BySite)
	analysis.CompareWith(&previousBySite.Report)
	var csvOutput strings.Builder
	RequireNoError(t, analysis.WriteCSV(&csvOutput))
	AssertContains(t, csvOutput.String(),
		"site,example.org,,any,2,1,0.500000,,,1,1,0.500000,,,1.000000",
		"site,example.com,,any,1,0,0.000000,,,1,0,0.000000,,,\n")

	analysis = analyzeStore(t, documentStore, coverage.BySite)
	analysis.CompareWith(&previousUngrouped.Report)
	AssertContains(t, strings.Join(analysis.Notes, " "), "not saved with -by site")
}
