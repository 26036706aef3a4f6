// Package highlight finds the terms of a query in a text, and selects the snippet of a hit.
// It does no I/O and works with any back end.
package highlight

import (
	"harvest/index"
	"harvest/index/analysis"
	"harvest/index/query"
)

// A wordMask has one bit for each word of a query. All prefixes share prefixBit.
type wordMask uint64

const prefixBit wordMask = 1

// A Highlighter finds the terms of one query. It is safe for concurrent use.
type Highlighter struct {
	// maskByTerm maps each word and stem variant to the bit of its query word.
	maskByTerm map[string]wordMask
	prefixes   []string
	// isFirstByte is true for the first byte of each term and prefix. It rejects most tokens without a map lookup.
	isFirstByte [256]bool
	allWords    wordMask
}

// NewHighlighter returns a highlighter for the positive leaves of tree. stemVariants maps a word of the query to
// the terms that it matches. Stop words are highlighted only if they are in a phrase or the query has no other words.
func NewHighlighter(tree query.Node, stemVariants map[string][]string) *Highlighter {
	highlighter := &Highlighter{maskByTerm: map[string]wordMask{}}
	maskByWord := map[string]wordMask{}
	addTerm := func(term, word string) {
		if maskByWord[word] == 0 {
			maskByWord[word] = 1 << (1 + len(maskByWord)%63)
		}
		highlighter.maskByTerm[term] = maskByWord[word]
		highlighter.allWords |= maskByWord[word]
		highlighter.isFirstByte[term[0]] = true
	}
	hasKeyword := query.HasKeyword(tree)
	for leaf := range query.IteratePositiveLeaves(tree) {
		switch leaf := leaf.(type) {
		case query.Word:
			if hasKeyword && analysis.IsStopWord(leaf.Text) {
				continue
			}
			addTerm(leaf.Text, leaf.Text)
			for _, variant := range stemVariants[leaf.Text] {
				addTerm(variant, leaf.Text)
			}
		case query.Phrase:
			for _, word := range leaf.Words {
				addTerm(word, word)
			}
		case query.Prefix:
			highlighter.prefixes = append(highlighter.prefixes, leaf.Text)
			highlighter.allWords |= prefixBit
			highlighter.isFirstByte[leaf.Text[0]] = true
		}
	}
	return highlighter
}

// FindMarks returns the spans of text that match the query, in ascending order and without overlap.
func (h *Highlighter) FindMarks(text string) (marks []index.Span) {
	for token := range analysis.Tokenize(text) {
		if h.matchTerm(token.Term) == 0 {
			continue
		}
		if last := len(marks) - 1; last >= 0 && token.Start <= marks[last][1] { // character bigrams overlap
			marks[last][1] = max(marks[last][1], token.End)
		} else {
			marks = append(marks, index.Span{token.Start, token.End})
		}
	}
	return marks
}

// matchTerm returns the query words that term matches.
func (h *Highlighter) matchTerm(term []byte) wordMask {
	if !h.isFirstByte[term[0]] {
		return 0
	}
	for _, prefix := range h.prefixes {
		if len(term) >= len(prefix) && string(term[:len(prefix)]) == prefix {
			return prefixBit | h.maskByTerm[string(term)]
		}
	}
	return h.maskByTerm[string(term)]
}
