package bleveindex_test

import (
	"fmt"
	"testing"

	"harvest/index"
	"harvest/index/indextest"
	"harvest/internal/searchtest"
	"harvest/internal/storetest"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

func buildBenchmarkPages(pageCount int) (pages []*metadata.Document) {
	for i := range pageCount {
		collection := BuildMetaTag("DCTERMS.isPartOf", fmt.Sprint("Shelf ", i%50))
		pages = append(pages, indextest.BuildPage(fmt.Sprint(i), BuildHTML(fmt.Sprint(i), collection, "common words")))
	}
	return pages
}

func BenchmarkSearchDocuments(b *testing.B) {
	service := indexDocuments(b, buildBenchmarkPages(10_000)...)
	for _, queryText := range []string{"common", `"common words"`, "b*"} {
		b.Run(queryText, func(b *testing.B) {
			for b.Loop() {
				indextest.SearchDocuments(b, service, index.Request{Query: queryText})
			}
		})
	}
}

func BenchmarkApplyChanges(b *testing.B) {
	documentStore := storetest.NewStore(b, buildBenchmarkPages(10_000)...)
	for b.Loop() {
		searchtest.UpdateIndex(b, b.TempDir(), documentStore)
	}
}
