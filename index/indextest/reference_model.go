package indextest

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harvest/index"
	"harvest/internal/search"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// referenceVocabulary has no two words with the same stem, so the reference model needs no stemmer.
const referenceVocabulary = "oak elm ash fir yew box fig palm pine plum"

// A referenceDocument is a document of the reference model, which evaluates a query by a linear scan.
type referenceDocument struct {
	title, text, subject, collection string
	year                             int
}

type documentPredicate func(referenceDocument) bool

// testReferenceModel compares the results of random queries with those of the reference model.
// Each iteration adds, changes and deletes documents, which produces several segments with deletions.
func testReferenceModel(t *testing.T, backend Backend) {
	random := rand.New(rand.NewPCG(1, 2))
	fixture := newFixture(t, backend)
	references := map[string]referenceDocument{}
	for iteration := range 6 {
		var documents []*metadata.Document
		for i := range 40 {
			name := fmt.Sprint(random.IntN(150))
			references[name] = generateDocument(random)
			documents = append(documents, references[name].buildPage(name, fmt.Sprintf("n%dx%d", iteration, i)))
		}
		storetest.PutDocuments(t, fixture.store, documents...)
		for _, name := range slices.Sorted(maps.Keys(references))[iteration : iteration+3] {
			storetest.DeletePages(t, fixture.store, BaseURL+name)
			delete(references, name)
		}
		fixture.updateIndex(t)
		for range 60 {
			queryText, isMatch := generateQuery(random, 2)
			sort := pickRandom(random, index.SortByRelevance, index.SortNewest, index.SortByTitle)
			expected := maps.Clone(references)
			maps.DeleteFunc(expected, func(_ string, document referenceDocument) bool { return !isMatch(document) })
			request := index.Request{Query: queryText, PageSize: 7, PerGroup: 150, Sort: sort}
			assertResultPages(t, fixture.service, request, expected)
		}
	}
}

func pickRandom[Item any](random *rand.Rand, items ...Item) Item {
	return items[random.IntN(len(items))]
}

func generateWords(random *rand.Rand, wordCount int) string {
	words := make([]string, wordCount)
	for i := range words {
		words[i] = pickRandom(random, strings.Fields(referenceVocabulary)...)
	}
	return strings.Join(words, " ")
}

func generateDocument(random *rand.Rand) referenceDocument {
	return referenceDocument{
		title:      generateWords(random, 2),
		text:       generateWords(random, 1+random.IntN(6)),
		subject:    generateWords(random, 1),
		collection: pickRandom(random, "", "S1", "S2", "S3"),
		year:       1990 + random.IntN(12),
	}
}

// buildPage returns d as a page. uniqueWord keeps it from being a duplicate of another.
func (d referenceDocument) buildPage(name, uniqueWord string) *metadata.Document {
	return BuildPage(name, `<html lang="en"><title>`, d.title, "</title>",
		testutil.BuildMetaTag("DC.subject", d.subject),
		testutil.BuildMetaTag("DC.date", fmt.Sprint(d.year)),
		testutil.BuildMetaTag("DCTERMS.isPartOf", d.collection),
		d.text, " ", uniqueWord)
}

func newSubstringPredicate(substring string) documentPredicate {
	return func(document referenceDocument) bool {
		return strings.Contains(" "+document.title+" | "+document.text+" | "+document.subject+" ", substring)
	}
}

// generateQuery returns a random query with at most maxDepth levels of operators, and its meaning.
func generateQuery(random *rand.Rand, maxDepth int) (string, documentPredicate) {
	word := generateWords(random, 1)
	kind := random.IntN(5 + 5*min(maxDepth, 1))
	switch kind {
	case 0:
		return word, newSubstringPredicate(" " + word + " ")
	case 1:
		phrase := generateWords(random, 2)
		return `"` + phrase + `"`, newSubstringPredicate(" " + phrase + " ")
	case 2:
		return word[:2] + "*", newSubstringPredicate(" " + word[:2])
	case 3:
		return "title:" + word, func(document referenceDocument) bool {
			return slices.Contains(strings.Fields(document.title), word)
		}
	case 4:
		firstYear := 1990 + random.IntN(10)
		return fmt.Sprintf("date:%d..%d", firstYear, firstYear+3), func(document referenceDocument) bool {
			return document.year >= firstYear && document.year <= firstYear+3
		}
	}
	left, matchesLeft := generateQuery(random, maxDepth-1)
	right, matchesRight := generateQuery(random, maxDepth-1)
	switch kind {
	case 5, 6:
		return "(" + left + " " + right + ")", func(document referenceDocument) bool {
			return matchesLeft(document) && matchesRight(document)
		}
	case 7:
		return "(" + left + " -" + right + ")", func(document referenceDocument) bool {
			return matchesLeft(document) && !matchesRight(document)
		}
	}
	return "(" + left + " OR " + right + ")", func(document referenceDocument) bool {
		return matchesLeft(document) || matchesRight(document)
	}
}

// assertResultPages reads all pages of request, and compares their hits, groups and facets with expected.
func assertResultPages(
	t *testing.T, service *search.Service, request index.Request, expected map[string]referenceDocument,
) {
	expectedGroups := map[string]int{}
	expectedSubjects := map[string]int{}
	for name, document := range expected {
		expectedSubjects[document.subject]++
		expectedGroups[cmp.Or(document.collection, BaseURL+name)]++
	}
	var actualNames []string
	actualGroups := map[string]int{}
	actualSubjects := map[string]int{}
	for request.Page = 1; request.Page <= 1+len(expectedGroups)/request.PageSize; request.Page++ {
		result := SearchDocuments(t, service, request)
		testutil.AssertEqual(t, "total hits of "+request.Query, result.TotalHits, len(expected))
		testutil.AssertEqual(t, "total groups of "+request.Query, result.TotalGroups, len(expectedGroups))
		actualNames = append(actualNames, ListHitNames(result)...)
		for _, group := range result.Groups {
			if group.Collection != nil {
				actualGroups[group.Collection.Title] += group.TotalHits
			} else {
				actualGroups[group.Hits[0].URL] += group.TotalHits
			}
		}
		for _, value := range result.Facets[index.FacetSubject] {
			actualSubjects[value.Value] = value.Count
		}
	}
	slices.Sort(actualNames)
	testutil.AssertEqual(t, "hits of "+request.Query, actualNames, slices.Sorted(maps.Keys(expected)))
	testutil.AssertEqual(t, "groups of "+request.Query, actualGroups, expectedGroups)
	testutil.AssertEqual(t, "subjects of "+request.Query, actualSubjects, expectedSubjects)
}
