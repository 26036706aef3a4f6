package oai

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"harvest/extract"
	"harvest/extract/crosswalk"
	"harvest/internal/oaipmh"
	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxKeyBytes limits record keys and generated URLs to a length that both databases can index.
const maxKeyBytes = 1000

// A Repository maps the records and sets of one OAI-PMH endpoint to documents.
// Its methods are safe for concurrent use while SetNames is not modified.
type Repository struct {
	Endpoint string
	// SetNames has the name of each listed set, by setSpec.
	SetNames map[string]string
}

// GetRecordKey returns a key for record that is unique across repositories.
func (r Repository) GetRecordKey(record oaipmh.Record) string {
	return normalizeKey(r.Endpoint + " " + record.Identifier)
}

// MapRecord returns the documents that record describes: one for oai_dc, none for a deleted record. The URL of a
// document is its landing page or, without one, a record: URL. An error means that the payload cannot be mapped.
func (r Repository) MapRecord(record oaipmh.Record) ([]*metadata.Document, error) {
	if record.Deleted {
		return nil, nil
	}
	mappedDocuments, err := crosswalk.MapRecord(record.XML)
	if err != nil {
		return nil, fmt.Errorf("record %.200q: %w", record.Identifier, err)
	}
	documents := make([]*metadata.Document, len(mappedDocuments))
	for i := range mappedDocuments {
		documents[i] = &mappedDocuments[i]
		r.completeDocument(documents[i], record, i)
	}
	return documents, nil
}

// completeDocument sets the fields that a crosswalk leaves empty. documentIndex counts the documents of record.
func (r Repository) completeDocument(document *metadata.Document, record oaipmh.Record, documentIndex int) {
	document.Kind = metadata.KindRecord
	document.Index = true
	document.URL = findLandingPageURL(document.Statements)
	if document.URL == "" {
		document.URL = r.buildRecordURL(record, documentIndex)
	}
	extract.CompleteDocument(document)
	document.Relations = append(r.buildSetRelations(record.Sets), document.Relations...)
}

// buildSetRelations returns an isPartOf relation for each of setSpecs. The first such relation of a document
// decides its collection, so they are sorted by descending specificity.
func (r Repository) buildSetRelations(setSpecs []string) []metadata.Relation {
	sortedSpecs := slices.SortedStableFunc(slices.Values(setSpecs), func(left, right string) int {
		return r.getSetSpecificity(right) - r.getSetSpecificity(left)
	})
	var relations []metadata.Relation
	for _, setSpec := range sortedSpecs {
		relation := metadata.Relation{Kind: metadata.IsPartOf, Label: textutil.NormalizeWhitespace(setSpec)}
		if setName, isListed := r.SetNames[setSpec]; isListed {
			relation.URL = r.buildSetURL(setSpec)
			relation.Label = setName
		}
		if relation.URL != "" || relation.Label != "" {
			relations = append(relations, relation)
		}
	}
	return relations
}

// getSetSpecificity returns the depth of a set in its hierarchy, or a negative value if it is not a collection.
func (r Repository) getSetSpecificity(setSpec string) int {
	setName := r.SetNames[setSpec]
	switch {
	case strings.HasPrefix(setName, "Status = "), setSpec == "driver", setSpec == "openaire":
		return -2 // these sets only select records for aggregators
	case strings.HasPrefix(setSpec, "com_"), strings.HasPrefix(setName, "Type = "):
		return -1 // a DSpace community or an EPrints type is broader than a collection
	}
	return strings.Count(setSpec, ":")
}

// MapSet returns set as a collection document that is part of its nearest listed ancestor set.
func (r Repository) MapSet(set oaipmh.Set) *metadata.Document {
	document := &metadata.Document{
		URL:   r.buildSetURL(set.Spec),
		Title: textutil.NormalizeWhitespace(cmp.Or(set.Name, set.Spec)),
	}
	if statement, ok := metadata.NewStatement("description", set.Description, metadata.FromOAI, true); ok {
		document.Statements = []metadata.Statement{statement}
	}
	if ancestorSpec, ok := r.findListedAncestor(set.Spec); ok {
		document.Relations = []metadata.Relation{{Kind: metadata.IsPartOf, URL: r.buildSetURL(ancestorSpec)}}
	}
	return document
}

// findListedAncestor returns the nearest ancestor of setSpec that is in SetNames.
func (r Repository) findListedAncestor(setSpec string) (string, bool) {
	for strings.Contains(setSpec, ":") {
		setSpec = setSpec[:strings.LastIndexByte(setSpec, ':')]
		if _, isListed := r.SetNames[setSpec]; isListed {
			return setSpec, true
		}
	}
	return "", false
}

func (r Repository) buildRecordURL(record oaipmh.Record, documentIndex int) string {
	recordURL := normalizeKey("record:" + urlutil.GetSite(r.Endpoint) + "/" + url.PathEscape(record.Identifier))
	if documentIndex > 0 {
		recordURL += "/" + strconv.Itoa(documentIndex)
	}
	return recordURL
}

func (r Repository) buildSetURL(setSpec string) string {
	return normalizeKey("set:" + r.Endpoint + "#" + url.PathEscape(setSpec))
}

// normalizeKey truncates key to maxKeyBytes and returns it as valid UTF-8 with normalized white space.
func normalizeKey(key string) string {
	return textutil.NormalizeWhitespace(key[:min(len(key), maxKeyBytes)])
}
