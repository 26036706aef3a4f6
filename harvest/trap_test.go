package harvest_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	. "harvest/internal/testutil"
)

const (
	lowercaseLetters = "abcdefghijklmnopqrstuvwxyz"
	uppercaseLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	hexDigits        = "0123456789abcdef"
	chainLength      = 400
)

// generateCode returns groups of random characters of alphabet, with groupLengths, joined by hyphens.
func generateCode(random *rand.Rand, alphabet string, groupLengths ...int) string {
	groups := make([]string, len(groupLengths))
	for i, length := range groupLengths {
		for range length {
			groups[i] += string(alphabet[random.IntN(len(alphabet))])
		}
	}
	return strings.Join(groups, "-")
}

// crawlChain harvests chainLength pages that each link to the next, and returns the number of requests for them.
// buildMarkup receives a generator that is seeded with the page number.
func crawlChain(t *testing.T, buildMarkup func(random *rand.Rand) string) int {
	fixture := newFixture(t)
	serveChainPage := func(w http.ResponseWriter, r *http.Request) {
		pageNumber, _ := strconv.Atoi(r.URL.Query().Get("n"))
		markup := "<!doctype html>" + buildMarkup(rand.New(rand.NewPCG(uint64(pageNumber), 1)))
		nextLink := fmt.Sprintf(`<a href="/view?n=%d">Next</a>`, min(pageNumber+1, chainLength))
		ServeResponse(http.StatusOK, markup+nextLink)(w, r)
	}
	site := NewSite(t, Routes{"/": ServePage("Home", BuildLinks("/view?n=1")), "/view": serveChainPage})
	fixture.runHarvest(site.URL)
	return len(site.ListRequests("/view"))
}

func TestCrawl_EndsTrapWhosePagesDifferByToken(t *testing.T) {
	const base64Digits = lowercaseLetters + uppercaseLetters + "0123456789-_"
	for name, generateID := range map[string]func(*rand.Rand) string{
		"hexadecimal": func(r *rand.Rand) string { return generateCode(r, hexDigits, 32) },
		"short hex":   func(r *rand.Rand) string { return generateCode(r, hexDigits, 6) },
		"UUID":        func(r *rand.Rand) string { return generateCode(r, hexDigits, 8, 4, 4, 4, 12) },
		"base64":      func(r *rand.Rand) string { return generateCode(r, base64Digits, 22) },
		"lower case":  func(r *rand.Rand) string { return generateCode(r, lowercaseLetters, 8) },
		"upper case":  func(r *rand.Rand) string { return generateCode(r, uppercaseLetters, 6) },
		"mixed case":  func(r *rand.Rand) string { return generateCode(r, lowercaseLetters+uppercaseLetters, 16) },
		"four groups": func(r *rand.Rand) string { return generateCode(r, lowercaseLetters, 5, 5, 5, 5) },
		"timestamp":   func(r *rand.Rand) string { return time.Unix(r.Int64N(1<<31), 0).Format(time.RFC1123) },
		"two tokens": func(r *rand.Rand) string {
			return generateCode(r, lowercaseLetters, 12) + " in session " + generateCode(r, lowercaseLetters, 20)
		},
	} {
		t.Run(name, func(t *testing.T) {
			requestCount := crawlChain(t, func(random *rand.Rand) string {
				const format = "<title>Events</title><p>Nothing is scheduled. Request %[1]s failed.<p>Quote %[1]s to us."
				return fmt.Sprintf(format, generateID(random))
			})
			if requestCount >= chainLength {
				t.Errorf("request count = %d, expected below %d", requestCount, chainLength)
			}
		})
	}
}

func TestCrawl_KeepsCatalogueWhosePagesDifferByFewWords(t *testing.T) {
	stems := strings.Fields("Lind Berg Holm Strand Ek Dahl Wester Nor Sand Fors Hall Alm Rosen Hed Ceder Sund Ny")
	endings := strings.Fields("qvist gren man lund blad mark vall feldt by stedt er ius in ell crantz")
	generateName := func(r *rand.Rand) string {
		return stems[r.IntN(len(stems))] + endings[r.IntN(len(endings))] + endings[r.IntN(len(endings))]
	}
	for name, buildMarkup := range map[string]func(*rand.Rand) string{
		"title": func(r *rand.Rand) string { return "<title>" + generateName(r) + "</title><p>A portrait" },
		"code in title": func(r *rand.Rand) string {
			return "<title>" + generateCode(r, uppercaseLetters, 5) + "</title>"
		},
		"name in text": func(r *rand.Rand) string { return "<title>Portrait</title><p>Sitter: " + generateName(r) },
		"recurring words": func(r *rand.Rand) string {
			return "<title>Portrait</title><p>" + stems[r.IntN(len(stems))] + " and " + stems[r.IntN(len(stems))]
		},
	} {
		t.Run(name, func(t *testing.T) { AssertEqual(t, "request count", crawlChain(t, buildMarkup), chainLength) })
	}
}
