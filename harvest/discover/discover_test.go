package discover_test

import (
	"net/http"
	"testing"
	"time"

	"harvest/harvest/discover"
	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/harvest/seeds"
	. "harvest/internal/testutil"
)

// probeSite probes url, and checks that every proposed line is a valid seed.
func probeSite(t *testing.T, url string) *discover.Site {
	fetcher := fetch.NewCollyFetcher(fetch.Options{
		UserAgent: "harvestbot", Timeout: time.Minute, AllowedPrivateHosts: []string{url},
	})
	defer fetcher.Close()
	client := fetch.NewPolitenessClient(fetcher, fetch.PolitenessOptions{
		Agent: "harvestbot", GetDelay: func(string) time.Duration { return 0 },
	})
	classifier := response.NewClassifier(response.Options{})
	defer classifier.Close()
	site, err := discover.ProbeSite(t.Context(), client, classifier, url)
	RequireNoError(t, err)
	for _, proposal := range site.Seeds {
		_, err := seeds.ParseLine(proposal.Seed+" # "+proposal.Comment, seeds.GetDefaults())
		RequireNoError(t, err)
	}
	return site
}

func serveOAIEndpoint(w http.ResponseWriter, r *http.Request) {
	payload := map[string]string{
		"Identify": "<Identify><repositoryName>Repo</repositoryName></Identify>",
		"ListSets": "<ListSets><set><setSpec>col_1</setSpec><setName>Theses</setName></set></ListSets>",
	}[r.FormValue("verb")]
	ServeText(`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">`+payload+"</OAI-PMH>")(w, r)
}

func TestProbeSite_FindsEndpointOfEachPlatform(t *testing.T) {
	for _, testCase := range []struct{ generator, expectedPlatform, pagePath, endpointPath string }{
		{"DSpace 7.6", "DSpace", "/home", "/server/oai/request"},
		{"DSpace 6.3", "DSpace", "/xmlui/", "/oai/request"},
		{"EPrints 3.4", "EPrints", "/", "/cgi/oai2"},
		{"Open Journal Systems 3.3", "OJS", "/index.php/coast/issue/current", "/index.php/coast/oai"},
		{"Omeka S", "Omeka", "/omeka/s/coast", "/omeka/oai"},
		{"InvenioRDM", "InvenioRDM", "/", "/oai2d"},
		{"Islandora", "Islandora", "/", "/oai/request"},
		{"", "", "/", "/oai"},
	} {
		server := NewSite(t, Routes{
			testCase.pagePath:     ServePage("Home", BuildMetaTag("generator", testCase.generator)),
			testCase.endpointPath: serveOAIEndpoint,
			"/sitemap.xml":        ServeText("http://example.org/a"),
		})
		site := probeSite(t, server.URL+testCase.pagePath)
		endpointSeed := server.URL + testCase.endpointPath + " type=oai"
		oaiSeeds := site.Seeds[len(site.Seeds)-2:]
		AssertEqual(t, testCase.generator,
			[]string{site.Platform, site.Sitemaps[0], oaiSeeds[0].Seed, oaiSeeds[1].Seed},
			[]string{testCase.expectedPlatform, server.URL + "/sitemap.xml", endpointSeed, endpointSeed + " set=col_1"})
	}
}

func TestProbeSite_DoesNotRequestDisallowedEndpoint(t *testing.T) {
	server := NewSite(t, Routes{
		"/robots.txt": ServeText("User-agent: *\nDisallow: /cgi/"),
		"/":           ServePage("Home", BuildMetaTag("generator", "EPrints")),
		"/cgi/oai2":   serveOAIEndpoint,
	})
	proposal := probeSite(t, server.URL+"/").Seeds[1]
	AssertContains(t, proposal.Seed, "/cgi/oai2", "robots=ignore")
	AssertEqual(t, "Optional", proposal.Optional, true)
	AssertEqual(t, "request count", len(server.ListRequests("/cgi")), 0)
}

func TestProbeSite_KeepsRootAsSeedAfterRedirect(t *testing.T) {
	server := NewSite(t, Routes{"/": ServeRedirect("/en/home"), "/en/home": ServePage("Home")})
	site := probeSite(t, server.URL+"/")
	AssertEqual(t, "URL", site.URL, server.URL+"/en/home")
	AssertEqual(t, "seed", site.Seeds[0].Seed, server.URL+"/")
}
