package bleveindex

import (
	"slices"
	"sync"

	"harvest/index"
	"harvest/index/analysis"
)

// storedFacets numbers the facets in facet keys, so its order is part of the index format.
var storedFacets = [...]index.Facet{
	index.FacetSubject, index.FacetCreator, index.FacetType, index.FacetLanguage,
	index.FacetYear, index.FacetSite, index.FacetCollection,
}

// buildFacetKey returns value prefixed with the number of facet.
func buildFacetKey(facet index.Facet, value string) string {
	return string(rune(slices.Index(storedFacets[:], facet))) + value
}

// getKeyValue returns the value in facetKey, or "" for the empty key.
func getKeyValue(facetKey string) string { return facetKey[min(1, len(facetKey)):] }

// A facetOrdinal numbers one value of one facet within a process. 0 means no value.
type facetOrdinal uint32

// A facetTable assigns ordinals to the facet keys of the loaded doc values, so that they can be counted in arrays.
type facetTable struct {
	mutex        sync.RWMutex
	ordinalByKey map[string]facetOrdinal
	keys         []string

	sortKeysMutex sync.Mutex
	sortKeys      []string
}

func newFacetTable() *facetTable {
	return &facetTable{ordinalByKey: map[string]facetOrdinal{"": 0}, keys: []string{""}}
}

// addKey returns the ordinal of key, and assigns one if needed. The caller holds t.mutex for writing.
func (t *facetTable) addKey(key []byte) facetOrdinal {
	ordinal, ok := t.ordinalByKey[string(key)]
	if !ok {
		ordinal = facetOrdinal(len(t.keys))
		t.keys = append(t.keys, string(key))
		t.ordinalByKey[t.keys[ordinal]] = ordinal
	}
	return ordinal
}

// getOrdinal returns 0 for a value that is in none of the doc values loaded so far.
func (t *facetTable) getOrdinal(facet index.Facet, value string) facetOrdinal {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.ordinalByKey[buildFacetKey(facet, value)]
}

// getKeys returns the keys added so far, indexed by ordinal.
func (t *facetTable) getKeys() []string {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.keys
}

// getSortKeys returns the normalized forms of the values added so far, indexed by ordinal.
func (t *facetTable) getSortKeys() []string {
	t.sortKeysMutex.Lock()
	defer t.sortKeysMutex.Unlock()
	for _, key := range t.getKeys()[len(t.sortKeys):] {
		t.sortKeys = append(t.sortKeys, analysis.BuildSortKey(getKeyValue(key), maxFacetValueBytes))
	}
	return t.sortKeys
}
