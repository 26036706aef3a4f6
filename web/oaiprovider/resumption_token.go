package oaiprovider

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"harvest/internal/model"
)

// optionalCollectionIDPattern matches a collection ID or the empty string.
// A collection ID is one component of a setSpec, and is also the resumption token of ListSets.
var optionalCollectionIDPattern = regexp.MustCompile(`^([0-9a-f]{16})?$`)

// The resumption token of an item list encodes the whole change query, so it never expires and is valid on every
// server of the same store. Underscores replace the spaces of tokenFormat.
const (
	tokenFormat = "%d %d %t %s"
	// tokenCollectionPrefix keeps the last field non-empty, as fmt.Sscanf requires.
	tokenCollectionPrefix = "c"
)

func encodeResumptionToken(query model.ChangeQuery) string {
	collectionField := tokenCollectionPrefix + query.Collection
	token := fmt.Sprintf(tokenFormat, query.After, query.Until.Unix(), query.WithRemoved, collectionField)
	return strings.ReplaceAll(token, " ", "_")
}

// decodeResumptionToken returns the query that token encodes, without a limit.
func decodeResumptionToken(token string) (model.ChangeQuery, error) {
	var query model.ChangeQuery
	var untilSeconds int64
	var collectionField string
	fields := strings.ReplaceAll(token, "_", " ")
	_, err := fmt.Sscanf(fields, tokenFormat, &query.After, &untilSeconds, &query.WithRemoved, &collectionField)
	collectionID, hasPrefix := strings.CutPrefix(collectionField, tokenCollectionPrefix)
	if err != nil || query.After < 1 || !hasPrefix || !optionalCollectionIDPattern.MatchString(collectionID) {
		return model.ChangeQuery{}, errBadToken
	}
	query.Until = time.Unix(untilSeconds, 0)
	query.Collection = collectionID
	return query, nil
}
