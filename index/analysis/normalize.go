package analysis

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A characterClass is the role of a character in tokenization.
type characterClass uint8

const (
	classSeparator characterClass = iota
	classSpaced                   // a letter or digit of a script with spaces between words
	classDiacritic                // continues a word and adds nothing to its term
	classUnspaced                 // a letter of a script without spaces between words
)

// A characterInfo describes a non-ASCII character.
type characterInfo struct {
	class characterClass
	// normalized may be empty for an unspaced character that is its own normalized form.
	normalized string
}

const combiningBreve = '\u0306'

// characterBlocks caches the characters below U+2100. Each block of 256 is computed at its first use.
var characterBlocks = func() (blocks [0x21]func() *[256]characterInfo) {
	for blockIndex := range blocks {
		blocks[blockIndex] = sync.OnceValue(func() *[256]characterInfo {
			var block [256]characterInfo
			for i := range block {
				block[i] = classifyCharacter(rune(blockIndex<<8 + i))
			}
			return &block
		})
	}
	return blocks
}()

func getCharacterInfo(character rune) characterInfo {
	switch {
	case int(character>>8) < len(characterBlocks):
		return characterBlocks[character>>8]()[character&0xff]
	case 0x4E00 <= character && character <= 0x9FFF, // common Han
		0xAC00 <= character && character <= 0xD7A3, // Hangul syllables
		0x3041 <= character && character <= 0x3096, // hiragana
		0x30A1 <= character && character <= 0x30FA: // katakana
		return characterInfo{class: classUnspaced}
	}
	return classifyCharacter(character)
}

func classifyCharacter(character rune) characterInfo {
	switch {
	case isDiacritic(character):
		return characterInfo{class: classDiacritic}
	case !isWordCharacter(character) || character == 'ʼ':
		return characterInfo{class: classSeparator}
	case isUnspacedScript(character):
		return characterInfo{classUnspaced, norm.NFKC.String(string(character))}
	}
	return characterInfo{classSpaced, normalizeLetter(character)}
}

func isWordCharacter(character rune) bool {
	return unicode.In(character, unicode.Letter, unicode.Number, unicode.Mark)
}

func isUnspacedScript(character rune) bool {
	return character == 'ー' || character == 'ｰ' || unicode.In(character,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// isDiacritic reports whether users omit character from queries. That excludes the vowel signs of Indic scripts.
func isDiacritic(character rune) bool {
	const softHyphen, tatweel, zeroWidthNonJoiner, zeroWidthJoiner = '\u00ad', '\u0640', '\u200c', '\u200d'
	switch character {
	case softHyphen, tatweel, zeroWidthNonJoiner, zeroWidthJoiner, 'ʹ', 'ʻ':
		return true
	}
	return unicode.Is(unicode.Mn, character) && (character < 0x0700 || character >= 0x1AB0 && !isVoicingMark(character))
}

func isVoicingMark(character rune) bool {
	return character == '\u3099' || character == '\u309A' || character == 'ﾞ' || character == 'ﾟ'
}

// letterReplacer maps letters that have no Unicode decomposition to the letters that users type for them.
var letterReplacer = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th",
	"ى", "ي", "ی", "ي", "ک", "ك", "ة", "ه",
)

// normalizeLetter returns letter case-folded and without diacritics.
func normalizeLetter(letter rune) string {
	if unicode.ToLower(letter) == 'й' { // a distinct letter, which the stemmers need
		return "й"
	}
	decomposed := cases.Fold().String(norm.NFKD.String(string(letter)))
	return letterReplacer.Replace(strings.Map(func(character rune) rune {
		if isDiacritic(character) || !isWordCharacter(character) {
			return -1
		}
		return character
	}, decomposed))
}

// appendComposedTerm normalizes word after NFC composition, so that "и" with a combining breve becomes "й".
func appendComposedTerm(term []byte, word string) []byte {
	for _, character := range norm.NFC.String(word) {
		term = append(term, getCharacterInfo(character).normalized...)
	}
	return term
}

func appendNFKC(term []byte, text string) []byte { return append(term, norm.NFKC.String(text)...) }
