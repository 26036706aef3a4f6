package harvest_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"harvest/internal/storetest"
	. "harvest/internal/testutil"
)

const (
	modelItemCount = 30
	// modelMaxDeletions keeps real deletions below the threshold of the circuit breaker.
	modelMaxDeletions = 8
)

// An itemModel is the truth about the pages of a site, or the records of a repository.
type itemModel struct {
	// versions has the content version of each item that exists.
	versions    map[int]int
	isTakenDown map[int]bool
}

func newItemModel() *itemModel {
	items := &itemModel{versions: map[int]int{}, isTakenDown: map[int]bool{}}
	for number := range modelItemCount {
		items.versions[number] = 1
	}
	return items
}

// changeRandomItem edits, deletes or restores one item.
func (m *itemModel) changeRandomItem(random *rand.Rand) {
	number := random.IntN(modelItemCount)
	switch {
	case m.versions[number] == 0:
		m.versions[number] = 1
	case random.IntN(2) == 0 && modelItemCount-len(m.versions) < modelMaxDeletions:
		delete(m.versions, number)
	default:
		m.versions[number]++
	}
}

// A simulation serves a site and a repository from their models, with outages, and kills harvests.
type simulation struct {
	fixture        *crawlFixture
	random         *rand.Rand
	site           *Site
	repository     *Site
	pages, records *itemModel
	// wasIndexed has the URLs that were documents after the last step.
	wasIndexed map[string]bool

	// requestsUntilKill counts down to the request that cancels the harvest.
	requestsUntilKill atomic.Int32
	kill              atomic.Pointer[context.CancelFunc]
}

func (s *simulation) getPageURL(number int) string { return fmt.Sprint(s.site.URL, "/p", number) }
func (s *simulation) getRecordURL(number int) string {
	return fmt.Sprint(landingSite.URL, "/", number+1)
}

func (s *simulation) countRequest(route http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.requestsUntilKill.Add(-1) == 0 {
			(*s.kill.Load())()
		}
		route(w, r)
	}
}

// pageOutages give the response of every page during an outage.
var pageOutages = []func(path string) http.HandlerFunc{
	func(string) http.HandlerFunc { return http.NotFound },
	func(string) http.HandlerFunc { return ServeResponse(403, "") },
	func(string) http.HandlerFunc { return ServeResponse(503, "") },
	func(string) http.HandlerFunc { return serveTemporaryRedirect("/notice") },
	func(string) http.HandlerFunc { return ServePage("One moment", BuildMetaTag("robots", "noindex")) },
	func(path string) http.HandlerFunc { return ServePage("Casino " + generateToken(path, 8)) },
	func(path string) http.HandlerFunc {
		return ServeResponse(
			200,
			"<title>Error</title>The database is down, try again later. ID "+generateToken(path, 7),
		)
	},
}

func (s *simulation) publishPages(isOutage bool) {
	routes := BuildLinkedPages(modelItemCount)
	routes["/notice"] = http.NotFound
	buildOutageRoute := pageOutages[s.random.IntN(len(pageOutages))]
	for number := range modelItemCount {
		path := fmt.Sprint("/p", number)
		switch version := s.pages.versions[number]; {
		case isOutage:
			routes[path] = buildOutageRoute(path)
			routes["/notice"] = ServePage("Down for maintenance")
		case version == 0:
			routes[path] = http.NotFound
		default:
			routes[path] = ServePage(fmt.Sprint("Page ", number), fmt.Sprintf("badger v%d.", version))
		}
		routes[path] = s.countRequest(routes[path])
	}
	s.site.SetRoutes(routes)
}

// publishRecords serves a repository that reports no deletions, and whose datestamps never move.
func (s *simulation) publishRecords(isOutage bool) {
	var numbers []int
	for number := range modelItemCount {
		if s.records.versions[number] > 0 {
			numbers = append(numbers, number+1)
		}
	}
	full, incremental := buildRecordList("", numbers...), noRecordsMatch
	if isOutage {
		full = []string{noRecordsMatch, "<broken", buildRecordList("", buildNumberRange(modelItemCount, -1)...)}[s.random.IntN(3)]
		incremental = full
	}
	s.repository.SetRoutes(Routes{"/oai": s.countRequest(serveRepository("no", func(query url.Values) string {
		if query.Has("from") {
			return incremental
		}
		return full
	}))})
}

// runStep changes the models, and runs one harvest that may meet an outage, have a budget, or be killed.
func (s *simulation) runStep(isCalm bool) {
	isRare := func(n int) bool { return !isCalm && s.random.IntN(n) == 0 }
	for _, items := range []*itemModel{s.pages, s.records} {
		for !isCalm && s.random.IntN(2) == 0 {
			items.changeRandomItem(s.random)
		}
	}
	if number := s.random.IntN(modelItemCount); isRare(5) {
		s.fixture.takeDown(s.getPageURL(number))
		s.fixture.takeDown(s.getRecordURL(number))
		s.pages.isTakenDown[number] = true
		s.records.isTakenDown[number] = true
	}
	isOutage := isRare(3)
	s.publishPages(isOutage)
	s.publishRecords(isOutage)
	s.fixture.options.Limits.MaxPages = 0
	if isRare(5) {
		s.fixture.options.Limits.MaxPages = 4 + s.random.IntN(10)
	}
	ctx, cancel := context.WithCancel(s.fixture.t.Context())
	defer cancel()
	s.kill.Store(&cancel)
	s.requestsUntilKill.Store(0)
	if isRare(4) {
		s.requestsUntilKill.Store(1 + s.random.Int32N(modelItemCount))
	}
	s.fixture.t.Logf("harvest with outage %v, budget %d, kill at request %d, %d pages",
		isOutage, s.fixture.options.Limits.MaxPages, s.requestsUntilKill.Load(), len(s.pages.versions))
	_, err := s.fixture.tryHarvest(ctx, s.site.URL, s.repository.URL+oaiSeedSuffix)
	if ctx.Err() == nil {
		RequireNoError(s.fixture.t, err)
	}
}

// checkItems asserts the invariants. isConverged also demands that the documents equal the model.
func (s *simulation) checkItems(items *itemModel, site *Site, getURL func(int) string, isConverged bool) {
	t := s.fixture.t
	documents := s.fixture.loadDocuments(site)
	for number := range modelItemCount {
		url := getURL(number)
		document := documents[strings.TrimPrefix(url, site.URL)]
		shouldExist := items.versions[number] > 0 && !items.isTakenDown[number]
		switch {
		case document == nil && shouldExist && (s.wasIndexed[url] || isConverged):
			t.Fatalf("%s is lost", url)
		case document == nil:
		case items.isTakenDown[number] || !shouldExist && (!s.wasIndexed[url] || isConverged):
			t.Fatalf("%s is published, although it is deleted or taken down", url)
		case !strings.HasPrefix(document.Title, "Page ") && !strings.HasPrefix(document.Title, "Thesis "):
			t.Fatalf("%s has the title %q of an outage", url, document.Title)
		case isConverged && site == s.site:
			AssertContains(t, document.Text, fmt.Sprintf("v%d.", items.versions[number]))
		}
		s.wasIndexed[url] = document != nil
	}
}

func TestHarvest_LosesAndRepublishesNothingInRandomHistories(t *testing.T) {
	const historyCount, stepCount = 20, 14
	for seed := range uint64(historyCount) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := &simulation{
				fixture: newFixtureWithStore(t, storetest.NewStore(t)), random: rand.New(rand.NewPCG(seed, 0)),
				site: NewSite(t, nil), repository: NewSite(t, nil),
				pages: newItemModel(), records: newItemModel(), wasIndexed: map[string]bool{},
			}
			// The last two steps are calm: one may only finish a pass that was killed.
			for step := range stepCount {
				s.runStep(step == 0 || step >= stepCount-2)
				isConverged := step == 0 || step == stepCount-1
				s.checkItems(s.pages, s.site, s.getPageURL, isConverged)
				s.checkItems(s.records, landingSite, s.getRecordURL, isConverged)
			}
		})
	}
}
