package highlight

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"harvest/index/analysis"
	"harvest/metadata"
)

const (
	maxSnippetBytes = 240
	// leadingContextBytes is the maximum length of the text before the first match of a snippet.
	leadingContextBytes = 60
	// maxLookaheadBytes is how far after a matching passage a better one is searched for.
	maxLookaheadBytes = 30_000
)

// BuildSnippet returns the passage of document's description or text that has the most query words.
// It obeys document.MaxSnippet, the limit from the robots tags.
func (h *Highlighter) BuildSnippet(document *metadata.Document) string {
	// A page's text often starts with its title, which the hit already shows.
	body := strings.TrimPrefix(document.Text, document.Title+"\n")
	var bestText string
	best := passage{wordCount: -1}
	for _, text := range []string{getDescription(document), body} {
		if text == "" || best.wordCount == h.allWords.countWords() {
			continue
		}
		if candidate := h.findBestPassage(text); candidate.wordCount > best.wordCount {
			bestText = text
			best = candidate
		}
	}
	snippet := extractExcerpt(bestText, best.start)
	if document.MaxSnippet != nil && utf8.RuneCountInString(snippet) > *document.MaxSnippet {
		return string([]rune(snippet)[:max(0, *document.MaxSnippet)])
	}
	return snippet
}

// getDescription returns the description of document. It returns an inherited one only if document has no text.
func getDescription(document *metadata.Document) string {
	statements := document.GetPreferredStatements(metadata.Description)
	if len(statements) == 0 || statements[0].InheritedFrom != "" && document.Text != "" {
		return ""
	}
	return statements[0].Value
}

// A passage is a part of a text that fits in a snippet.
type passage struct {
	start     int // the byte offset of its first match
	wordCount int // the number of distinct query words in it
}

func (m wordMask) countWords() int { return bits.OnesCount64(uint64(m)) }

// findBestPassage returns the first passage of text that has the most query words.
func (h *Highlighter) findBestPassage(text string) (best passage) {
	if h.allWords == 0 {
		return best
	}
	type occurrence struct {
		start int
		words wordMask
	}
	const maxWindowBytes = maxSnippetBytes - leadingContextBytes
	var window []occurrence
	for token := range analysis.Tokenize(text) {
		if best.wordCount > 0 && token.Start > best.start+maxLookaheadBytes {
			break
		}
		words := h.matchTerm(token.Term)
		if words == 0 {
			continue
		}
		window = append(window, occurrence{token.Start, words})
		for len(window) > 1 && (token.End-window[0].start > maxWindowBytes || window[0].words == words) {
			window = window[1:]
		}
		var windowWords wordMask
		for _, match := range window {
			windowWords |= match.words
		}
		if windowWords.countWords() > best.wordCount {
			best = passage{window[0].start, windowWords.countWords()}
		}
		if windowWords == h.allWords {
			break
		}
	}
	return best
}

// extractExcerpt returns the text around matchOffset. It starts at a sentence boundary
// if there is one within leadingContextBytes. An ellipsis marks a truncated end.
func extractExcerpt(text string, matchOffset int) string {
	var prefix, suffix string
	start := max(0, matchOffset-leadingContextBytes)
	if start > 0 {
		leadingText := text[start:matchOffset]
		boundary := max(strings.LastIndexByte(leadingText, '\n'), strings.LastIndex(leadingText, ". "))
		if boundary < 0 {
			boundary = strings.IndexByte(leadingText, ' ')
			prefix = "… "
		}
		start += boundary + 1
	}
	end := min(len(text), start+maxSnippetBytes)
	if end < len(text) {
		if lastSpace := strings.LastIndexAny(text[matchOffset:end], " \n"); lastSpace > maxSnippetBytes/3 {
			end = matchOffset + lastSpace
		}
		suffix = " …"
	}
	excerpt := strings.ReplaceAll(strings.ToValidUTF8(text[start:end], ""), "\n", " ")
	return prefix + strings.TrimSpace(excerpt) + suffix
}
