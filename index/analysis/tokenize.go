// Package analysis splits text into normalized tokens and stems them. It does no I/O.
// Documents, queries and snippets all use it, so their terms agree.
package analysis

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// maxTermBytes is the length at which a term is truncated.
const maxTermBytes = 64

// A Token is one word of a text, or one character bigram in a script that has no spaces between words.
type Token struct {
	// Term is the token without case and diacritics. It is valid only until the next token is read.
	Term []byte
	// Start and End are byte offsets in the text.
	Start, End int
	// IsUnspaced is true in a script without spaces. There, each character forms a bigram with the next.
	IsUnspaced bool
	// IsRunEnd is true for the last character of an unspaced run, which forms a token alone.
	IsRunEnd bool
}

// Tokenize yields the tokens of text, which are runs of letters and digits. It reuses one Token.
func Tokenize(text string) iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		token := Token{Term: make([]byte, 0, 2*maxTermBytes)}
		for offset := 0; offset < len(text); {
			if character := text[offset]; character < utf8.RuneSelf && normalizedASCII[character] == 0 {
				offset++
				continue
			}
			token.Term = token.Term[:0]
			token.Start = offset
			token.IsUnspaced, token.IsRunEnd = false, false
			offset = token.readWord(text, offset)
			if offset == token.Start {
				offset = token.readBigram(text, offset)
			}
			if len(token.Term) > maxTermBytes {
				token.truncateTerm()
			}
			if len(token.Term) > 0 && !yield(&token) {
				return
			}
		}
	}
}

// normalizedASCII maps an ASCII letter or digit to lower case, and any other byte to 0.
var normalizedASCII = func() (table [utf8.RuneSelf]byte) {
	for i := range table {
		if unicode.IsLetter(rune(i)) || unicode.IsDigit(rune(i)) {
			table[i] = byte(unicode.ToLower(rune(i)))
		}
	}
	return table
}()

// truncateTerm shortens the term to at most maxTermBytes, at a character boundary.
func (t *Token) truncateTerm() {
	length := maxTermBytes
	for !utf8.RuneStart(t.Term[length]) {
		length--
	}
	t.Term = t.Term[:length]
}

// readWord reads the word at offset and returns its end. It returns offset if no word starts there.
func (t *Token) readWord(text string, offset int) int {
	term := t.Term
	hasBreve := false
	for offset < len(text) {
		if character := text[offset]; character < utf8.RuneSelf {
			if normalizedASCII[character] == 0 {
				break
			}
			term = append(term, normalizedASCII[character])
			offset++
			continue
		}
		character, size := utf8.DecodeRuneInString(text[offset:])
		info := getCharacterInfo(character)
		if info.class != classSpaced && info.class != classDiacritic {
			break
		}
		term = append(term, info.normalized...)
		offset += size
		hasBreve = hasBreve || character == combiningBreve
	}
	if hasBreve {
		term = appendComposedTerm(term[:0], text[t.Start:offset])
	}
	t.Term = term
	t.End = offset
	return offset
}

// readBigram reads the two unspaced characters at offset, or skips one character of another class.
// It returns the end of the first character.
func (t *Token) readBigram(text string, offset int) int {
	firstEnd := t.appendUnspacedCharacter(text, offset)
	if firstEnd == offset {
		_, size := utf8.DecodeRuneInString(text[offset:])
		return offset + size
	}
	t.End = t.appendUnspacedCharacter(text, firstEnd)
	t.IsUnspaced = true
	t.IsRunEnd = t.End == firstEnd
	return firstEnd
}

// appendUnspacedCharacter appends the character at offset, with its voicing mark, and returns its end.
// It returns offset if the character is not of an unspaced script.
func (t *Token) appendUnspacedCharacter(text string, offset int) int {
	character, size := utf8.DecodeRuneInString(text[offset:])
	info := getCharacterInfo(character)
	if info.class != classUnspaced {
		return offset
	}
	end := offset + size
	if next, nextSize := utf8.DecodeRuneInString(text[end:]); isVoicingMark(next) {
		t.Term = appendNFKC(t.Term, text[offset:end+nextSize])
		return end + nextSize
	}
	if info.normalized == "" {
		info.normalized = text[offset:end]
	}
	t.Term = append(t.Term, info.normalized...)
	return end
}

// BuildSortKey returns the first maxBytes of the terms of text, each followed by a space.
// Such keys sort without regard to case, diacritics and punctuation.
func BuildSortKey(text string, maxBytes int) string {
	var key []byte
	for token := range Tokenize(text) {
		key = append(append(key, token.Term...), ' ')
		if len(key) >= maxBytes {
			return string(key[:maxBytes])
		}
	}
	return string(key)
}
