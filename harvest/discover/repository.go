package discover

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"harvest/harvest/fetch"
	"harvest/harvest/seeds"
	"harvest/internal/oaipmh"
	"harvest/internal/platform"
	"harvest/internal/urlutil"
)

const maxOAIResponseBytes = 8 << 20

// fallbackEndpointPaths are tried on a site whose platform is unknown.
var fallbackEndpointPaths = []string{"oai", "oai/request", "server/oai/request", "cgi/oai2", "oai2d"}

// listEndpointPaths returns the paths of the endpoint on a platform, and whether they are that platform's own.
// Drupal is the base of several repository systems, so it gets the fallback paths.
func listEndpointPaths(platformName string) (paths []string, isKnownPlatform bool) {
	profile := platform.FindByName(platformName)
	if profile == nil || profile.EndpointPaths == nil && (!profile.HasRules() || profile.Name == "Drupal") {
		return fallbackEndpointPaths, false
	}
	return profile.EndpointPaths, true
}

// A Repository is a site's OAI-PMH endpoint.
type Repository struct {
	Endpoint string `json:"endpoint"`
	Name     string `json:"name,omitempty"`
	// IsDisallowed is true if Endpoint is the platform's default and was not requested, because of robots.txt.
	IsDisallowed bool  `json:"barred,omitempty"`
	Sets         []Set `json:"sets,omitempty"`
	// MoreSets is true if Sets is only the first page of the list.
	MoreSets bool `json:"more_sets,omitempty"`
}

// A Set is an OAI-PMH set: a part of a repository that can be harvested separately.
type Set struct {
	Spec string `json:"spec"`
	Name string `json:"name"`
}

// findRepository returns the first candidate endpoint that responds to Identify. If none does, it returns the first
// that robots.txt disallows on a known platform, or else nil.
func findRepository(ctx context.Context, client Client, pageURL, platformName string) *Repository {
	_, isKnownPlatform := listEndpointPaths(platformName)
	var disallowed *Repository
	for _, candidateURL := range listEndpointCandidates(pageURL, platformName) {
		repository, err := probeEndpoint(ctx, client, candidateURL)
		if err == nil {
			return repository
		}
		_, isDisallowed := errors.AsType[*fetch.DisallowedError](err)
		if isDisallowed && isKnownPlatform && disallowed == nil {
			disallowed = &Repository{Endpoint: candidateURL, IsDisallowed: true}
		}
	}
	return disallowed
}

// listEndpointCandidates returns the URLs that may be the endpoint of the site of pageURL, the most likely first.
func listEndpointCandidates(pageURL, platformName string) []string {
	var candidates []string
	if strings.Contains(strings.ToLower(urlutil.GetRequestURI(pageURL)), "oai") {
		candidates = append(candidates, oaipmh.NormalizeEndpoint(pageURL))
	}
	if platformName == "OJS" {
		candidates = append(candidates, buildJournalEndpoint(pageURL))
	}
	endpointPaths, isKnownPlatform := listEndpointPaths(platformName)
	rootURLs := []string{urlutil.GetOrigin(pageURL) + "/"}
	directoryPath := seeds.GetDirectoryPath(pageURL)
	if isKnownPlatform && directoryPath != "/" { // the platform may be installed in a top-level directory
		topDirectory, _, _ := strings.Cut(directoryPath[1:], "/")
		rootURLs = append(rootURLs, rootURLs[0]+topDirectory+"/")
	}
	for _, rootURL := range rootURLs {
		for _, endpointPath := range endpointPaths {
			candidates = append(candidates, rootURL+endpointPath)
		}
	}
	return slices.Compact(candidates)
}

// buildJournalEndpoint returns the endpoint of the OJS journal that pageURL belongs to. Each journal has its own.
func buildJournalEndpoint(pageURL string) string {
	journalURL, _, _ := strings.Cut(pageURL, "?")
	for _, section := range []string{"/issue/", "/article/", "/about"} {
		journalURL, _, _ = strings.Cut(journalURL, section)
	}
	return strings.TrimSuffix(strings.TrimSuffix(journalURL, "/index"), "/") + "/oai"
}

// probeEndpoint requests Identify and the first page of ListSets. A repository need not support sets.
func probeEndpoint(ctx context.Context, client Client, candidateURL string) (*Repository, error) {
	identifyResponse, endpoint, err := sendOAIRequest(ctx, client, candidateURL, oaipmh.Identify)
	if err != nil {
		return nil, err
	}
	repository := &Repository{Endpoint: endpoint, Name: identifyResponse.Identity.Name}
	if setsResponse, _, err := sendOAIRequest(ctx, client, endpoint, oaipmh.ListSets); err == nil {
		for _, set := range setsResponse.Sets {
			repository.Sets = append(repository.Sets, Set{Spec: set.Spec, Name: set.Name})
		}
		repository.MoreSets = setsResponse.Token != ""
	}
	return repository, nil
}

// sendOAIRequest returns the parsed response to verb, and the endpoint after redirects.
func sendOAIRequest(
	ctx context.Context, client Client, endpoint string, verb oaipmh.Verb,
) (*oaipmh.Response, string, error) {
	body, finalURL, err := fetchBody(ctx, client, oaipmh.Request{Verb: verb}.BuildURL(endpoint), maxOAIResponseBytes)
	if err != nil {
		return nil, "", err
	}
	oaiResponse, err := oaipmh.ParseResponse(bytes.NewReader(body))
	return oaiResponse, oaipmh.NormalizeEndpoint(finalURL), err
}
