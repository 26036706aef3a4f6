// Package language detects the language of a text. It does no I/O.
package language

import (
	"cmp"
	"strings"

	"github.com/abadojack/whatlanggo"

	"harvest/metadata"
)

// The length of the text from which a language is detected.
const (
	minSampleBytes = 60
	maxSampleBytes = 400
)

// A sample is English if it has minEnglishStopWords stop words, and at least one per maxWordsPerStopWord words.
const (
	minEnglishStopWords = 3
	maxWordsPerStopWord = 14
)

// Detect returns the ISO 639 code of the language of text, or "" if the detection is unreliable.
func Detect(text string) string {
	if len(text) < minSampleBytes {
		return ""
	}
	language := detectSample(getMiddleSample(text))
	if language != "en" || len(text) < 3*maxSampleBytes {
		return language
	}
	// Texts in other languages quote English, as in program output, so the two outer thirds can outvote the middle.
	firstSample := getMiddleSample(text[:len(text)/3])
	lastSample := getMiddleSample(text[2*len(text)/3:])
	if mayBeEnglish(firstSample) || mayBeEnglish(lastSample) {
		return language
	}
	if otherLanguage := detectSample(firstSample); otherLanguage != "" && otherLanguage == detectSample(lastSample) {
		return otherLanguage
	}
	return language
}

// getMiddleSample returns the middle of text, which is least likely to be navigation.
func getMiddleSample(text string) string {
	startOffset := max(0, len(text)-maxSampleBytes) / 2
	return text[startOffset:min(len(text), startOffset+maxSampleBytes)]
}

func detectSample(sample string) string {
	if hasEnglishStopWords(sample) {
		return "en"
	}
	detection := whatlanggo.Detect(sample)
	if !detection.IsReliable() {
		return ""
	}
	return metadata.ReadLanguageCode(cmp.Or(detection.Lang.Iso6391(), detection.Lang.Iso6393()))
}

// hasEnglishStopWords is a fast path for the most common language: the detector takes as long as parsing a page.
func hasEnglishStopWords(sample string) bool {
	var wordCount, stopWordCount int
	for word := range strings.FieldsSeq(sample) {
		wordCount++
		if isEnglishStopWord(word) {
			stopWordCount++
		}
	}
	return stopWordCount >= minEnglishStopWords && maxWordsPerStopWord*stopWordCount >= wordCount
}

func isEnglishStopWord(word string) bool {
	switch word {
	case "the", "The", "and", "that", "with", "this", "This", "which", "from",
		"are", "be", "can", "not", "or", "you", "it":
		return true
	}
	return false
}
