package model

import (
	"fmt"
	"strings"
	"testing"

	"harvest/metadata"
)

func TestNewSourceSummary_FingerprintIgnoresOwnURL(t *testing.T) {
	computePageFingerprint := func(url, text string) int64 {
		statements := []metadata.Statement{{Term: "identifier", Value: url}}
		return NewSourceSummary(&metadata.Document{URL: url, Text: text, Statements: statements}, 1).Fingerprint
	}
	original := computePageFingerprint("https://example.org/a", "text")
	if duplicate := computePageFingerprint("https://example.org/b", "text"); duplicate != original || original == 0 {
		t.Errorf("fingerprints = %d and %d, expected equal and non-zero", original, duplicate)
	}
	if actual := computePageFingerprint("https://example.org/a", " \n"); actual != 0 {
		t.Errorf("fingerprint without text = %d, expected 0", actual)
	}
}

func buildWordSequence(first, count int) string {
	var builder strings.Builder
	for i := range count {
		fmt.Fprintf(&builder, "word%d ", first+i)
	}
	return builder.String()
}

func TestEstimateSimilarity_ApproximatesJaccardSimilarity(t *testing.T) {
	text := buildWordSequence(0, 600)
	for _, testCase := range []struct {
		name, left, right        string
		expectedMin, expectedMax float64
	}{
		{"identical", text, text, 1, 1},
		{"different white space", text, strings.ReplaceAll(text, " ", "\n "), 1, 1},
		{"half shared", text, buildWordSequence(200, 600), 0.3, 0.7},
		{"disjoint", text, buildWordSequence(1000, 600), 0, 0.1},
		{"both empty", "", "", 0, 0},
	} {
		actual := computeMinHash(testCase.left).EstimateSimilarity(computeMinHash(testCase.right))
		if actual < testCase.expectedMin || actual > testCase.expectedMax {
			t.Errorf("%s: similarity = %.2f, expected %.2f to %.2f",
				testCase.name, actual, testCase.expectedMin, testCase.expectedMax)
		}
	}
}
