package bleveindex

import (
	"math"
	"strings"

	"harvest/metadata"
)

// Scoring is BM25F: the frequencies of a term in the body and in the metadata elements are weighted and summed,
// and the sum is saturated once. proximity.go and feedback.go hold the parameters of the two reranking steps.
const (
	bm25K1 = 2.0 // k1, the term frequency saturation
	bm25B  = 0.5 // b, the strength of the body length normalization

	// maxLengthNorm makes a term in a very short body score less than one in a subject, creator or description.
	maxLengthNorm = 1.4
	// minTermFrequency keeps the score above 0 for a term in a field of weight 0.
	minTermFrequency = 0.01

	// stemVariantWeight is the weight of a term that only shares the stem or the prefix of the query term.
	stemVariantWeight = 0.8
	// stopWordWeight keeps words such as "the" from deciding the ranking of a query that has other words.
	stopWordWeight = 0.02
	// inheritedWeight is the field weight of inherited and operator-supplied statements.
	inheritedWeight = 0.125
	// identifierWeight is the field weight of a normalized identifier.
	identifierWeight = 8
	// urlMatchScore ranks the document at a queried URL above the documents that only mention it.
	urlMatchScore = 100
)

// computeIDF returns the inverse document frequency (IDF), in the form that is never negative.
func computeIDF(documentFrequency, documentCount int) float32 {
	return float32(math.Log1p((float64(documentCount-documentFrequency) + 0.5) / (float64(documentFrequency) + 0.5)))
}

// saturateFrequency applies the BM25 saturation function to a weighted term frequency.
func saturateFrequency(frequency float32) float32 {
	return frequency * (bm25K1 + 1) / (frequency + bm25K1)
}

// computeLengthNorms returns the weight of one occurrence in a body of each lengthCode.
func computeLengthNorms(averageLength float64) (norms [lengthCodeCount]float32) {
	for code := range norms {
		length := decodeLength(lengthCode(code))
		norms[code] = float32(min(maxLengthNorm, 1/(1-bm25B+bm25B*length/max(1, averageLength))))
	}
	return norms
}

// computeFieldWeight returns the weight of a term in statement, relative to one in a body of average length.
// elementLength is the number of words in all values of the statement's element.
// A term of weight 0 matches only an exact term or a query that names the field.
func computeFieldWeight(statement *metadata.Statement, elementLength int) float32 {
	// The weight is constant up to typicalLength, and inversely proportional to the length above it.
	weight, typicalLength := float32(1), 20
	switch statement.Element {
	case metadata.Title:
		// Of two titles that contain the term, the shorter is more relevant.
		return 6 / (1 + float32(elementLength)/16)
	case metadata.Subject:
		weight, typicalLength = 1.5, 30
	case metadata.Creator:
		weight, typicalLength = 2, 60
	case metadata.Description:
		weight, typicalLength = 2, 150
	case metadata.Format, metadata.Language:
		return 0
	case metadata.RelationElement, metadata.Rights, metadata.Identifier:
		if len(statement.Value) > len("http") && strings.HasPrefix(statement.Value, "http") {
			return 0
		}
		weight = 0.5
	}
	if statement.InheritedFrom != "" || statement.Source == metadata.FromOperator {
		return inheritedWeight
	}
	return weight * float32(typicalLength) / float32(max(typicalLength, elementLength))
}
