package language

import (
	"strings"
	"testing"

	"harvest/internal/testutil"
)

const (
	english = "The reading room is open to all visitors, and the staff can help you with the catalogue.\n"
	french  = "Cette page décrit les collections de la bibliothèque, qui sont ouvertes à tous les lecteurs " +
		"pendant la semaine. Vous pouvez aussi consulter les archives dans la salle de lecture.\n"
	japanese = "この図書館には、地域の歴史に関する資料がたくさんあります。どなたでもご利用いただけます。\n"
	code     = "SELECT relname, relpages FROM pg_class;\ndouble precision\ncontent_type des_crypt la_table un_lien\n"
)

func TestDetect_OutvotesEnglishQuotation(t *testing.T) {
	text := strings.Repeat(french, 4) + strings.Repeat(english, 6) + strings.Repeat(french, 4)
	testutil.AssertEqual(t, "language", Detect(text), "fr")
}

func TestConfirm_KeepsOnlyClearLanguage(t *testing.T) {
	for _, testCase := range []struct{ name, text, detected, prior, expected string }{
		{"no text", "", "", "de", "de"},
		{"code", strings.Repeat(code, 10), "fr", "en", "en"},
		{"English around code", english + strings.Repeat(code, 10) + english, "fr", "en", "en"},
		{"short French page", french, "fr", "en", "fr"},
		{"French around code", strings.Repeat(french+code, 8), "", "en", "fr"},
		{"English page of a French site", english, "en", "fr", "en"},
		{"script without spaces", japanese, "ja", "en", "ja"},
	} {
		actual := Confirm(testCase.text, testCase.detected, testCase.prior)
		testutil.AssertEqual(t, testCase.name, actual, testCase.expected)
	}
}
