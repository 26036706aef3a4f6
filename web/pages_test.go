package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"harvest/internal/model"
	. "harvest/internal/testutil"
	"harvest/web"
)

type pageTestCase struct {
	requestURI         string
	expectedSubstrings []string
}

// listPageTestCases returns one request for each type of page, for a server of buildSampleDocuments.
func listPageTestCases() []pageTestCase {
	mapsID := model.GetCollectionID(origin + "/maps/")
	return []pageTestCase{
		{"/", []string{"11 documents", "Coastal Atlas", "Harbours"}},
		{"/search?q=lighthouse",
			[]string{"6 hits", "<mark>lighthouses</mark>", "All 5 in this collection", "Ek, Anna", "One list"}},
		{"/search?q=lighthouse&subject=Tides", []string{"2 hits", "Remove "}},
		{"/search?q=lighthouse&flat=1&n=2", []string{`rel="next"`}},
		{"/search?q=spindle", []string{`href="` + origin + `/frames"`}},
		{"/search?q=spindel", []string{"Did you mean", "spindle"}},
		{"/search?q=lynx", []string{"alert(1)"}},
		{"/search?flat=1&group=" + mapsID, []string{"1 hit"}},
		{"/record?url=" + origin + "/injection", []string{"alert(1)"}},
		{"/record?url=" + origin + "/essay", []string{"References", "North sheet"}},
		{"/record?url=" + origin + "/maps/", []string{"Its parts", "East sheet"}},
		{"/record?url=" + origin + "/maps/atlas/North", []string{
			`<meta name="DC.creator" content="Ek, Anna">`, "DC.creator in ", "inherited from", "Map Room", "An essay",
			"Coastal Atlas",
		}},
		{"/collections", []string{"All our maps", "Coastal Atlas"}},
		{"/collections?find=ATL", []string{"1 collection with"}},
		{"/collections?id=" + mapsID, []string{"Collections within it", "North sheet", `name="collection"`}},
		{"/browse", []string{"Browse by subject", "Harbours", "Tides"}},
		{"/browse?by=creator&order=name", []string{"Ek, Anna"}},
		{"/browse?by=year", []string{"1600", "1950"}},
		{"/browse?by=year&from=1850&to=1859", []string{"year=1851..1851"}},
		{"/advanced", []string{`name="in.creator"`}},
		{"/help", []string{"photo*"}},
		{"/status", []string{"library.example.edu", `class="state-ok"`}},
		{"/coverage", []string{"<svg", "list=unreadable-date"}},
		{"/coverage/pages?list=unreadable-date", []string{"An essay", "soon"}},
	}
}

func assertPagesRender(t *testing.T, server *web.Server) {
	t.Helper()
	for _, testCase := range listPageTestCases() {
		response := getResponse(server, testCase.requestURI)
		body := response.Body.String()
		AssertEqual(t, testCase.requestURI, response.Code, http.StatusOK)
		AssertContains(t, body, testCase.expectedSubstrings...)
		AssertContains(t, response.Header().Get("Content-Security-Policy"), "default-src 'none'")
		// html/template writes ZgotmplZ in place of an unsafe URL.
		for _, forbiddenText := range []string{"<script", `href="javascript`, "ZgotmplZ"} {
			if strings.Contains(body, forbiddenText) {
				t.Errorf("%s contains %q from harvested metadata", testCase.requestURI, forbiddenText)
			}
		}
	}
}

func TestPages_RenderAndEscapeHarvestedText(t *testing.T) {
	assertPagesRender(t, newServer(t, web.Options{}, buildSampleDocuments()...))
}

func TestPages_RenderWithEmptyIndex(t *testing.T) {
	server := newServer(t, web.Options{})
	for _, requestURI := range []string{
		"/", "/search?q=a", "/search?sort=added", "/collections", "/browse", "/browse?by=year", "/status", "/coverage",
		"/feed?q=a", "/oai?verb=Identify",
	} {
		AssertEqual(t, requestURI, getResponse(server, requestURI).Code, http.StatusOK)
	}
}

func TestSearchPage_RedirectsAdvancedFormToQuery(t *testing.T) {
	const formData = "q=map&phrase=old+town&either=a+b&without=c&in.creator=ek&in.title=&from=1900&to="
	response := getResponse(newServer(t, web.Options{}), "/search?"+formData)
	location, err := url.Parse(response.Header().Get("Location"))
	RequireNoError(t, err)
	expected := url.Values{"q": {`map "old town" (a OR b) -c creator:ek`}, "year": {"1900.."}}
	AssertEqual(t, "query", location.Query(), expected)
}

func TestSearchPage_AcceptsAnyTrueValueForFlat(t *testing.T) {
	server := newServer(t, web.Options{}, buildSampleDocuments()...)
	expected := getBody(server, "/search?q=lighthouse&flat=1")
	normalizer := strings.NewReplacer("flat=true", "flat=1", `value="true"`, `value="1"`)
	actual := normalizer.Replace(getBody(server, "/search?q=lighthouse&flat=true"))
	if actual != expected {
		t.Error("the page for flat=true differs from the page for flat=1")
	}
}
