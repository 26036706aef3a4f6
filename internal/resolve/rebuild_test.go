package resolve_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/storetest"
	"harvest/internal/testutil"
	"harvest/metadata"
)

var historyCount = flag.Int("histories", 40, "number of random update histories to compare with a rebuild")

func TestResolve_AnyUpdateOrderEqualsRebuild(t *testing.T) {
	for randomSeed := range *historyCount {
		t.Run(fmt.Sprint("seed ", randomSeed), func(t *testing.T) {
			generator := sourceGenerator{rand.New(rand.NewPCG(uint64(randomSeed), 1)), 3 + randomSeed%8}
			updatedStore := storetest.NewStore(t)
			inputs := applyRandomHistory(t, generator, updatedStore)
			rebuiltStore := storetest.NewStore(t)
			putSeed(t, rebuiltStore, inputs.seed)
			storetest.PutSources(t, rebuiltStore, slices.Collect(maps.Values(inputs.sources))...)
			actual := dumpVisibleState(t, updatedStore)
			expected := dumpVisibleState(t, rebuiltStore)
			if actual != expected {
				t.Errorf("after updates:\n%s\nafter a rebuild:\n%s", actual, expected)
			}
		})
	}
}

// A sourceGenerator generates random sources for a few URLs that refer to each other.
type sourceGenerator struct {
	random   *rand.Rand
	urlCount int
}

func (g sourceGenerator) chooseValue(values ...string) string {
	return values[g.random.IntN(len(values))]
}

func (g sourceGenerator) chooseURL() string {
	paths := []string{"/a", "/bb", "/c", "http://other.example/a", "/dd", "/", "/e", "/ff", "/g", "/hh"}
	return buildURL(g.chooseValue(paths[:g.urlCount]...))
}

func (g sourceGenerator) generateDocument(url string) *metadata.Document {
	var options []documentOption
	if g.random.IntN(2) == 0 { // an exact or near duplicate of other documents
		options = append(options, withContent("Shared", generateText("shared")+g.chooseValue("", "print")))
	}
	for range g.random.IntN(4) {
		otherURL := g.chooseURL()
		candidates := []documentOption{
			withParent(otherURL), withParent(otherURL), withPart(otherURL), withFrame(otherURL),
			withCanonical(otherURL), withCanonical(otherURL), withRelation(metadata.HasFormat, otherURL),
			withHints(otherURL), withHints(otherURL, g.chooseURL()), withTrail("Maps", otherURL),
			withKind(metadata.KindFile), withParentLabel(g.chooseValue("Maps", "MAPS")),
			withStatement(metadata.Subject, otherURL), withStatement(metadata.Description, otherURL),
			withStatement(metadata.Identifier, g.chooseValue("doi:10.1/0", "doi:10.1/1")),
		}
		options = append(options, candidates[g.random.IntN(len(candidates))])
	}
	return newPage(url, options...)
}

func (g sourceGenerator) generateSource() *model.Source {
	url := g.chooseURL()
	switch g.random.IntN(8) {
	case 0:
		return model.NewRedirectSource(url, g.chooseURL())
	case 1:
		document := g.generateDocument(url)
		document.Kind = metadata.KindRecord
		return &model.Source{Document: document, RecordKey: fmt.Sprint("record ", g.random.IntN(3))}
	case 2:
		return newListing(url, withHints(g.chooseURL()))
	default:
		return &model.Source{Document: g.generateDocument(url)}
	}
}

// storedInputs mirrors the seed and the sources in a store.
type storedInputs struct {
	seed store.Seed
	// sources is keyed by record key or, for other sources, by URL.
	sources map[string]*model.Source
}

// applyRandomHistory makes random updates, resolves a random number of dirty URLs after each, and finally all.
func applyRandomHistory(t *testing.T, generator sourceGenerator, testStore *store.Store) *storedInputs {
	t.Helper()
	ctx := t.Context()
	inputs := &storedInputs{seed: store.Seed{Key: seedKey}, sources: map[string]*model.Source{}}
	putSeed(t, testStore, inputs.seed)
	for range 30 {
		err := testStore.Update(ctx, func(tx *store.Tx) error { return applyRandomUpdate(ctx, tx, generator, inputs) })
		testutil.RequireNoError(t, err)
		batchSize := generator.random.IntN(6)
		if batchSize == 5 {
			testutil.RequireNoError(t, resolve.ResolveDirtyURLs(ctx, testStore))
		} else {
			testutil.RequireNoError(t, resolve.ResolveBatch(ctx, testStore, batchSize))
		}
	}
	testutil.RequireNoError(t, resolve.ResolveDirtyURLs(ctx, testStore))
	return inputs
}

func applyRandomUpdate(ctx context.Context, tx *store.Tx, generator sourceGenerator, inputs *storedInputs) error {
	source := generator.generateSource()
	url := source.Document.URL
	switch {
	case generator.random.IntN(20) == 0:
		inputs.seed.Collection = generator.chooseValue("", "Ours")
		inputs.seed.Subject = generator.chooseValue("", "History")
		return tx.PutSeed(ctx, inputs.seed)
	case generator.random.IntN(6) == 0:
		delete(inputs.sources, url)
		return tx.DeleteSources(ctx, []string{url})
	case source.RecordKey != "":
		inputs.sources[source.RecordKey] = source
	default:
		inputs.sources[url] = source
	}
	return tx.PutSources(ctx, []*store.EncodedSource{store.EncodeSource(source)})
}

// dumpVisibleState formats the collections, totals and documents that a reader of testStore sees.
func dumpVisibleState(t *testing.T, testStore *store.Store) string {
	t.Helper()
	var collectionIDs []string
	for _, name := range []string{"maps", "ours", "/a", "/bb", "/c", "/dd", "/"} {
		ids, err := testStore.FindCollections(t.Context(), buildURL(name))
		testutil.RequireNoError(t, err)
		collectionIDs = append(collectionIDs, ids...)
	}
	totals, err := testStore.GetSiteTotals(t.Context())
	testutil.RequireNoError(t, err)
	maps.DeleteFunc(totals, func(_ string, total store.SiteTotal) bool { return total == store.SiteTotal{} })
	dump := fmt.Sprintln(collectionIDs, totals)
	documents := readDocuments(t, testStore)
	for _, path := range slices.Sorted(maps.Keys(documents)) {
		document := documents[path]
		document.Text = fmt.Sprint(len(document.Text)) // keeps a failure message short
		line, err := json.Marshal(document)
		testutil.RequireNoError(t, err)
		dump += string(line) + "\n"
	}
	return dump
}
