package language

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// maxSampleCount is the number of samples that [Confirm] takes from a long text.
	maxSampleCount = 3
	// minProseWords is the number of words from which a line can be prose.
	minProseWords = 6
)

// Confirm chooses between detected, the result of [Detect] for text, and prior, the language of related texts.
// It returns prior unless the prose in text is clearly in another language, which is "" if it is not identified.
// It ignores code, tables and lists of names, which a detector assigns to arbitrary languages.
func Confirm(text, detected, prior string) string {
	prose := extractProse(text)
	if len(prose) < minSampleBytes {
		return prior
	}
	if prior == "en" && detected != "" && len(prose) >= maxSampleBytes && !mayBeEnglish(prose) {
		return detected // saves running the detector again
	}
	return chooseBySamples(prose, detected, prior)
}

// chooseBySamples returns prior if most samples of prose have it, or else a language that two detections agree on.
// Without such agreement it returns detected.
func chooseBySamples(prose, detected, prior string) string {
	sampleCount := 1
	if len(prose) >= 2*maxSampleBytes {
		sampleCount = maxSampleCount
	}
	priorCount := 0
	var otherLanguages []string
	for i := range sampleCount {
		language := classifyProse(prose[i*len(prose)/sampleCount:(i+1)*len(prose)/sampleCount], prior)
		switch {
		case language == prior:
			priorCount++
		case language != "" && (language == detected || slices.Contains(otherLanguages, language)):
			return language
		default:
			otherLanguages = append(otherLanguages, language)
		}
		if 2*priorCount > sampleCount {
			return prior
		}
	}
	if sampleCount == 1 {
		return otherLanguages[0]
	}
	return detected
}

// classifyProse returns the language of prose if it is reliable, else prior if that is plausible, else "".
func classifyProse(prose, prior string) string {
	if language := detectSample(getMiddleSample(prose)); language != "" {
		return language
	}
	if prior == "en" && len(prose) >= maxSampleBytes/2 && !mayBeEnglish(prose) {
		return ""
	}
	return prior
}

// mayBeEnglish reports whether prose has at least one common English word per 25 words.
func mayBeEnglish(prose string) bool {
	const maxWordsPerCommonWord = 25
	var wordCount, commonWordCount int
	for word := range strings.FieldsSeq(prose) {
		wordCount++
		if isEnglishStopWord(word) || word == "of" || word == "to" || word == "is" || word == "for" || word == "by" {
			commonWordCount++
		}
	}
	return maxWordsPerCommonWord*commonWordCount >= wordCount
}

// maxProseBytes limits the prose that is extracted from the start of a text.
const maxProseBytes = 16 << 10

func extractProse(text string) string {
	var prose strings.Builder
	for line := range strings.Lines(text) {
		if line = line[:min(len(line), maxProseBytes)]; isProse(line) {
			prose.WriteString(line)
		}
		if prose.Len() >= maxProseBytes {
			break
		}
	}
	return prose.String()
}

// isProse reports whether line is mostly in a script other than Latin, or has minProseWords words that are mostly
// lower-case letters, some of them as short as function words are.
func isProse(line string) bool {
	const maxFunctionWordBytes = 4
	var wordCount, plainCount, shortCount, nonLatinBytes int
	for word := range strings.FieldsSeq(line) {
		wordCount++
		word = strings.TrimRight(word, ".,;:!?")
		switch {
		case strings.ContainsFunc(word, isNonLatinLetter):
			nonLatinBytes += len(word)
		case word != "" && !strings.ContainsFunc(word, isNotPlainCharacter):
			plainCount++
			if len(word) <= maxFunctionWordBytes {
				shortCount++
			}
		}
	}
	return 2*nonLatinBytes > len(line) || wordCount >= minProseWords && 2*plainCount > wordCount && shortCount > 0
}

func isNonLatinLetter(character rune) bool {
	return character > unicode.MaxLatin1 && unicode.IsLetter(character) && !unicode.Is(unicode.Latin, character)
}

func isNotPlainCharacter(character rune) bool {
	return !unicode.IsLower(character) && character != '\'' && character != '’'
}
