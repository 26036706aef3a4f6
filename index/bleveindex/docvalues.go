package bleveindex

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"harvest/index"
	"harvest/index/analysis"
	"harvest/index/query"
	"harvest/metadata"
)

// docValues holds what grouping, sorting, filtering and facet counting need of one document.
//
// It is a stored field. Numbers are unsigned varints, and a string is its length in bytes followed by its bytes:
//
//	number  urlHash
//	number  documentID
//	number  firstDay
//	number  lastDay
//	string  titleKey
//	string  the facet key of the group, or empty
//	string  a facet key, repeated to the end of the field
//
// A facet key is one byte, the facet's index in storedFacets, followed by the value.
type docValues struct {
	// urlHash breaks ties, independently of the indexing order.
	urlHash    uint64
	documentID int64
	// group is the collection under which the document is grouped, or 0.
	group facetOrdinal
	// firstDay and lastDay are in the form of [query.DateRange], and 0 for a document without a date.
	firstDay, lastDay int32
	facetOrdinals     []facetOrdinal
	titleKey          string
}

const (
	maxTitleKeyBytes = 48
	// maxFacetValueBytes excludes longer values, which are sentences in the wrong element.
	maxFacetValueBytes = 300
	// maxFacetYearCount limits the years of one date range. A longer range is counted under its first year only.
	maxFacetYearCount = 100
)

// decodeDocValues decodes encoded, and adds its facet keys to table, whose write lock the caller holds.
// It appends the ordinals to arena, which it returns.
func decodeDocValues(encoded []byte, table *facetTable, arena []facetOrdinal) (docValues, []facetOrdinal) {
	readNumber := func() uint64 {
		number, size := binary.Uvarint(encoded)
		encoded = encoded[size:]
		return number
	}
	readString := func() []byte {
		length := readNumber()
		text := encoded[:length]
		encoded = encoded[length:]
		return text
	}
	var values docValues
	values.urlHash = readNumber()
	values.documentID = int64(readNumber())
	values.firstDay = int32(readNumber())
	values.lastDay = int32(readNumber())
	values.titleKey = string(readString())
	values.group = table.addKey(readString())
	start := len(arena)
	for len(encoded) > 0 {
		arena = append(arena, table.addKey(readString()))
	}
	values.facetOrdinals = slices.Clip(arena[start:])
	return values, arena
}

// appendDocValues appends the encoded doc values of document to encoded.
func appendDocValues(encoded []byte, documentID int64, document *metadata.Document) []byte {
	date := document.Date()
	days, _ := query.GetDateRange(date)
	encoded = binary.AppendUvarint(encoded, xxhash.Sum64String(document.URL))
	encoded = binary.AppendUvarint(encoded, uint64(documentID))
	encoded = binary.AppendUvarint(encoded, uint64(days.From))
	encoded = binary.AppendUvarint(encoded, uint64(days.To))
	encoded = appendString(encoded, analysis.BuildSortKey(document.Title, maxTitleKeyBytes))
	groupKey := ""
	if collectionIDs := listFacetValues(document, index.FacetCollection, date); len(collectionIDs) > 0 {
		groupKey = buildFacetKey(index.FacetCollection, collectionIDs[0])
	}
	encoded = appendString(encoded, groupKey)
	for _, facet := range storedFacets {
		for _, value := range listFacetValues(document, facet, date) {
			if len(value) <= maxFacetValueBytes {
				encoded = appendString(encoded, buildFacetKey(facet, value))
			}
		}
	}
	return encoded
}

func appendString(encoded []byte, text string) []byte {
	return append(binary.AppendUvarint(encoded, uint64(len(text))), text...)
}

// listFacetValues returns the distinct values of facet in document, whose date is given.
// The first collection is the document's group.
func listFacetValues(document *metadata.Document, facet index.Facet, date string) (values []string) {
	switch facet {
	case index.FacetLanguage:
		values = []string{document.Language}
		for _, statement := range document.GetPreferredStatements(metadata.Language) {
			if statement.InheritedFrom == "" || document.Language == "" {
				values = append(values, statement.Normalized)
			}
		}
		slices.Sort(values)
	case index.FacetYear:
		return listFacetYears(date)
	case index.FacetSite:
		values = []string{index.GetDocumentSite(document)}
	case index.FacetCollection:
		values = []string{document.CollectionID}
		for _, trail := range document.ListTrails() {
			for _, ancestor := range trail {
				if !slices.Contains(values, ancestor.ID) {
					values = append(values, ancestor.ID)
				}
			}
		}
	default:
		return document.Values(metadata.Element(facet))
	}
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == "" })
}

func listFacetYears(date string) (years []string) {
	firstYear, lastYear, ok := metadata.GetYearRange(date)
	if !ok {
		return nil
	}
	if lastYear-firstYear >= maxFacetYearCount {
		lastYear = firstYear
	}
	for year := firstYear; year <= lastYear; year++ {
		years = append(years, strconv.Itoa(year))
	}
	return years
}
