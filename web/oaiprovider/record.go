package oaiprovider

import (
	"slices"
	"strings"

	"harvest/internal/model"
)

func buildHeader(change model.Change) header {
	result := header{Identifier: encodeIdentifier(change.URL), Datestamp: formatDatestamp(change.ChangedAt)}
	if change.Document == nil {
		result.Status = "deleted"
	}
	for _, path := range change.CollectionPaths {
		rootFirst := slices.Clone(path)
		slices.Reverse(rootFirst)
		result.SetSpecs = append(result.SetSpecs, strings.Join(rootFirst, ":"))
	}
	return result
}

// buildRecord returns the record of change. A deleted record has only a header.
func buildRecord(change model.Change) record {
	result := record{Header: buildHeader(change)}
	if change.Document != nil {
		result.Metadata = convertToDublinCore(change.Document)
	}
	return result
}
