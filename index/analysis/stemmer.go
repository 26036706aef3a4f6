package analysis

import (
	"strings"
	"sync"
	"unicode/utf8"

	bleve "github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/ckb"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/bleve/v2/analysis/lang/hr"
	"github.com/blevesearch/bleve/v2/analysis/lang/hu"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pl"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ro"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/lang/tr"
)

// A Stemmer identifies the stemming algorithm of one language. The index stores it in 5 bits.
type Stemmer uint8

const (
	englishStemmer  Stemmer = 0 // also used for documents of unknown language
	arabicStemmer   Stemmer = 1
	identityStemmer Stemmer = 31 // changes no term
)

// stemmers is indexed by Stemmer, so its order is part of the index format. The filters receive normalized
// terms. A language's light stemmer is used where it has one, because the full stemmers depend on diacritics.
var stemmers = [...]struct {
	languageCode string
	filter       bleve.TokenFilter
}{
	englishStemmer: {"en", en.NewEnglishStemmerFilter()},
	arabicStemmer:  {"ar", ar.NewArabicStemmerFilter()},
	{"ckb", ckb.NewSoraniStemmerFilter()},
	{"da", da.NewDanishStemmerFilter()},
	{"de", de.NewGermanStemmerFilter()},
	{"es", es.NewSpanishLightStemmerFilter()},
	{"fi", fi.NewFinnishStemmerFilter()},
	{"fr", fr.NewFrenchLightStemmerFilter()},
	{"hi", hi.NewHindiStemmerFilter()},
	{"hr", hr.NewCroatianStemmerFilter()},
	{"hu", hu.NewHungarianStemmerFilter()},
	{"it", it.NewItalianLightStemmerFilterFilter()},
	{"nl", nl.NewDutchStemmerFilter()},
	{"no", no.NewNorwegianStemmerFilter()},
	{"pl", lazyPolishFilter{}},
	{"pt", pt.NewPortugueseLightStemmerFilter()},
	{"ro", ro.NewRomanianStemmerFilter()},
	{"ru", ru.NewRussianStemmerFilter()},
	{"sv", sv.NewSwedishStemmerFilter()},
	{"tr", tr.NewTurkishStemmerFilter()},
}

// lazyPolishFilter loads the large table of the Polish stemmer at its first use.
type lazyPolishFilter struct{}

var loadPolishFilter = sync.OnceValues(pl.NewPolishStemmerFilter)

func (lazyPolishFilter) Filter(tokens bleve.TokenStream) bleve.TokenStream {
	if filter, err := loadPolishFilter(); err == nil {
		return filter.Filter(tokens)
	}
	return tokens
}

// GetStemmer returns the stemmer for an ISO 639 languageCode. For an unsupported language it changes no term.
func GetStemmer(languageCode string) Stemmer {
	switch languageCode {
	case "":
		return englishStemmer
	case "nb", "nn":
		languageCode = "no"
	}
	for i, stemmer := range stemmers {
		if stemmer.languageCode == languageCode {
			return Stemmer(i)
		}
	}
	return identityStemmer
}

// StemTerm returns the stem of a normalized term.
func (s Stemmer) StemTerm(term string) string {
	if int(s) >= len(stemmers) {
		return term
	}
	return string(stemmers[s].filter.Filter(bleve.TokenStream{{Term: []byte(term)}})[0].Term)
}

// ListVariantPrefixes returns the prefixes under which a dictionary holds the terms that have the same stem as term.
// It returns nil if term has no stem variants to search for.
func (s Stemmer) ListVariantPrefixes(term string) []string {
	if int(s) >= len(stemmers) || utf8.RuneCountInString(term) < 3 || strings.ContainsAny(term, "0123456789") {
		return nil
	}
	stem := s.StemTerm(term)
	if s == arabicStemmer { // the only stemmer that removes prefixes
		return []string{
			stem, "و" + stem, "ال" + stem, "وال" + stem, "بال" + stem, "كال" + stem, "فال" + stem, "لل" + stem,
		}
	}
	prefix := []rune(stem)
	// The stemmer may have rewritten the last letter of the stem, as in "librari" and "hope".
	// The Croatian stemmer is too slow for the additional terms that a shorter prefix matches.
	mayRewriteLastLetter := len(prefix) > 3 && (s != englishStemmer || strings.ContainsAny(stem[len(stem)-1:], "ie"))
	if mayRewriteLastLetter && stemmers[s].languageCode != "hr" {
		prefix = prefix[:len(prefix)-1]
	}
	for !strings.HasPrefix(term, string(prefix)) {
		prefix = prefix[:len(prefix)-1]
	}
	if len(prefix) < 2 {
		return nil
	}
	return []string{string(prefix)}
}

var loadStopWords = sync.OnceValue(func() bleve.TokenMap {
	stopWords := bleve.NewTokenMap()
	_ = stopWords.LoadBytes(en.EnglishStopWords) // reading from memory cannot fail
	return stopWords
})

// IsStopWord reports whether a normalized term is an English stop word. Other languages' lists are not used,
// because the language of a query is unknown and their stop words, such as "die" and "war", are English keywords.
func IsStopWord(term string) bool { return loadStopWords()[term] }
