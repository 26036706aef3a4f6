package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"harvest/harvest/importer"
	"harvest/internal/model"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

func countOutcomes(t *testing.T, archive string) model.OutcomeCounts {
	path := filepath.Join(t.TempDir(), "a.warc")
	RequireNoError(t, os.WriteFile(path, []byte(archive), 0o644))
	report, err := importer.Import(t.Context(), storetest.NewStore(t), importer.Options{Paths: []string{path}})
	RequireNoError(t, err)
	return report.Outcomes
}

func TestImport_LimitsRevisitsOfOneBody(t *testing.T) {
	archive := buildResponse("/original", 2020, okHeader+strings.Repeat(" ", 15<<20), "Chart")
	for i := range 10 {
		archive += strings.Replace(buildRevisit(2021, okHeader, "Chart"), origin+"/a", fmt.Sprint(origin, "/", i), 1)
	}
	expected := model.OutcomeCounts{model.OutcomeIndexed: 5, model.OutcomeTooLarge: 6}
	AssertEqual(t, "outcomes", countOutcomes(t, archive), expected)
}

func TestImport_LimitsClassifiedHeaderFields(t *testing.T) {
	buildHeader := func(name string) string {
		return strings.TrimSuffix(okHeader, "\r\n") + name + ": " + strings.Repeat("a", 40<<10) + "\r\n\r\n"
	}
	archive := buildResponse("/a", 2020, buildHeader("X-Robots-Tag"), "A") +
		buildResponse("/b", 2020, buildHeader("Content-Security-Policy"), "B")
	expected := model.OutcomeCounts{model.OutcomeIndexed: 1, model.OutcomeTooLarge: 1}
	AssertEqual(t, "outcomes", countOutcomes(t, archive), expected)
}
