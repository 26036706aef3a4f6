package bleveindex_test

import (
	"testing"

	"harvest/index"
	"harvest/index/bleveindex"
	"harvest/index/indextest"
	"harvest/internal/search"
)

type directoryBackend struct{ directory string }

func (b directoryBackend) OpenIndexer() (index.Indexer, error) {
	return bleveindex.OpenWriter(b.directory)
}

func (b directoryBackend) OpenSearcher(source *search.StoreSource) (index.Searcher, error) {
	return bleveindex.OpenReader(b.directory, source)
}

func TestBackend_Conforms(t *testing.T) {
	indextest.RunConformanceTests(t, func(t *testing.T) indextest.Backend { return directoryBackend{t.TempDir()} })
}
