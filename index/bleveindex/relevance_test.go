package bleveindex_test

import (
	"encoding/json"
	"html"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"harvest/index"
	"harvest/index/indextest"
	"harvest/internal/search"
	. "harvest/internal/testutil"
	"harvest/metadata"
)

const testCollectionDirectory = "../../../shared/data/relevance/"

// A documentName is a JSON number in one test collection, and a string in another.
type documentName string

func (n *documentName) UnmarshalJSON(encoded []byte) error {
	*n = documentName(strings.Trim(string(encoded), `"`))
	return nil
}

type collectionDocument struct {
	ID                 documentName
	Title, Text        string
	Creators, Subjects []string
}

type judgedQuery struct {
	Query    string
	Relevant []documentName
}

func TestRanking_ReachesMeasuredNDCG(t *testing.T) {
	const tolerance = 0.02
	for collectionName, expected := range map[string]float64{"cranfield": 0.4407, "cacm": 0.5486} {
		service := indexTestCollection(t, collectionName)
		actual := computeMeanNDCG(t, service, readJSONLines[judgedQuery](t, collectionName+".queries.jsonl"))
		t.Logf("%s: nDCG@10 %.4f", collectionName, actual)
		if actual < expected*(1-tolerance) {
			t.Errorf("%s: nDCG@10 = %.4f, expected at least %.4f", collectionName, actual, expected*(1-tolerance))
		}
	}
}

func readJSONLines[Line any](t *testing.T, fileName string) (lines []Line) {
	file, err := os.Open(testCollectionDirectory + fileName)
	if err != nil {
		SkipMissingDependency(t, "the test collections in "+testCollectionDirectory)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line Line
		RequireNoError(t, decoder.Decode(&line))
		lines = append(lines, line)
	}
	return lines
}

func indexTestCollection(t *testing.T, collectionName string) *search.Service {
	var pages []*metadata.Document
	for _, document := range readJSONLines[collectionDocument](t, collectionName+".docs.jsonl") {
		name := string(document.ID)
		markup := []string{
			`<html lang="en">`, BuildMetaTag("DC.title", document.Title), BuildMetaTag("DC.identifier", name),
		}
		for _, creator := range document.Creators {
			markup = append(markup, BuildMetaTag("DC.creator", creator))
		}
		for _, subject := range document.Subjects {
			markup = append(markup, BuildMetaTag("DC.subject", subject))
		}
		pages = append(pages, indextest.BuildPage(name, append(markup, html.EscapeString(document.Text))...))
	}
	return indexDocuments(t, pages...)
}

// computeMeanNDCG returns the mean nDCG@10 of queries.
func computeMeanNDCG(t *testing.T, service *search.Service, queries []judgedQuery) (mean float64) {
	for _, judged := range queries {
		result := indextest.SearchDocuments(t, service, index.Request{Query: judged.Query, Any: true, Flat: true})
		var gain, idealGain float64
		for rank, name := range indextest.ListHitNames(result) {
			if slices.Contains(judged.Relevant, documentName(name)) {
				gain += 1 / math.Log2(float64(rank+2))
			}
		}
		for rank := range min(10, len(judged.Relevant)) {
			idealGain += 1 / math.Log2(float64(rank+2))
		}
		mean += gain / idealGain / float64(len(queries))
	}
	return mean
}
