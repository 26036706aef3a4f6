package analysis

import (
	"slices"
	"strings"
	"testing"
)

func TestTokenize_NormalizesTerms(t *testing.T) {
	for text, expected := range map[string]string{
		"MALMÖ, Straße & l'Œuvre":     "malmo strasse l oeuvre",
		"cho\u0302meurs bib\u00adlio": "chomeurs biblio",
		"ΑΘΗΝΑ αθήνας İstanbul":       "αθηνα αθηνασ istanbul",
		"Ёлки музеи\u0306 Музей":      "елки музей музей",
		"pg_stat ３ＡＢ ﬁn":              "pg stat 3ab fin",
		"図書館のPDF":                     "図書 書館 館の の pdf",
		"ｶﾞｲﾄﾞ":                       "ガイ イド ド",
		"किताब \xff—":                 "किताब",
	} {
		var actual []string
		for token := range Tokenize(text) {
			actual = append(actual, string(token.Term))
		}
		if strings.Join(actual, " ") != expected {
			t.Errorf("Tokenize(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestListVariantPrefixes_FindsStemVariants(t *testing.T) {
	for language, variants := range map[string][]string{
		"en": {"library", "libraries"}, "": {"hope", "hoping", "hopes"}, "de": {"bibliothek", "bibliotheken"},
		"fr": {"chomeur", "chomeurs"}, "ru": {"библиотека", "библиотеками"}, "sv": {"flicka", "flickorna"},
		"es": {"libro", "libros"}, "it": {"biblioteca", "biblioteche"}, "pt": {"biblioteca", "bibliotecas"},
		"nb": {"bibliotek", "biblioteket"}, "ar": {"كتاب", "الكتاب"}, "pl": {"miasto", "miastach"},
		"fi": {"kirjasto", "kirjastossa"}, "tr": {"kitap", "kitaplar"}, "nl": {"boek", "boeken"},
	} {
		stemmer := GetStemmer(language)
		for _, term := range variants {
			prefixes := stemmer.ListVariantPrefixes(term)
			for _, variant := range variants {
				isPrefix := func(prefix string) bool { return strings.HasPrefix(variant, prefix) }
				if !slices.ContainsFunc(prefixes, isPrefix) {
					t.Errorf("%s: the prefixes %q of %s do not match %s", language, prefixes, term, variant)
				}
				if expected, actual := stemmer.StemTerm(term), stemmer.StemTerm(variant); actual != expected {
					t.Errorf("%s: StemTerm(%q) = %q, expected %q", language, variant, actual, expected)
				}
			}
		}
	}
}

func TestBuildSortKey(t *testing.T) {
	for text, expected := range map[string]string{"": "", "«Éland»!": "eland ", "A very long title": "a very l"} {
		if actual := BuildSortKey(text, 8); actual != expected {
			t.Errorf("BuildSortKey(%q, 8) = %q, expected %q", text, actual, expected)
		}
	}
}
