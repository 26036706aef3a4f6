package app

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"

	"harvest/harvest/discover"
	"harvest/harvest/fetch"
	"harvest/harvest/response"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/metadata"
)

// InspectFile extracts the document of the file at path, as if it had been served at baseURL, which may be empty.
func InspectFile(ctx context.Context, options response.Options, path, baseURL string) (*metadata.Document, error) {
	classifier := response.NewClassifier(options)
	defer classifier.Close()
	body, err := readInputFile(path, classifier.GetMaxFileBytes())
	if err != nil {
		return nil, err
	}
	fileURL := "https://example.org/" + url.PathEscape(filepath.Base(path))
	header := http.Header{"Content-Type": {response.GetMediaTypeForFile(fileURL)}}
	fileResponse := &fetch.Response{StatusCode: http.StatusOK, Header: header, Body: body}
	return getInspectedDocument(path, classifier.ClassifyResponse(ctx, cmp.Or(baseURL, fileURL), fileResponse))
}

// InspectURL fetches pageURL, following its redirects, and extracts its document.
func InspectURL(
	ctx context.Context,
	client ClientOptions,
	options response.Options,
	pageURL string,
) (*metadata.Document, error) {
	politeClient, closeClient := newClient(client, pageURL)
	defer closeClient()
	classifier := response.NewClassifier(options)
	defer classifier.Close()
	httpResponse, finalURL, err := politeClient.FetchFollowingRedirects(ctx, classifier.NewRequest(pageURL), nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pageURL, err)
	}
	defer httpResponse.Release()
	return getInspectedDocument(pageURL, classifier.ClassifyResponse(ctx, finalURL, httpResponse))
}

// getInspectedDocument returns the classified document, with a warning if a harvest would not index it.
func getInspectedDocument(name string, classification response.Classification) (*metadata.Document, error) {
	page := classification.Page
	reason := i18n.FormatReason(classification.Reason)
	switch {
	case page == nil && classification.Outcome == model.OutcomeRedirect:
		return nil, fmt.Errorf("%s only redirects to %s; inspect that URL", name, classification.RedirectURL)
	case page == nil:
		return nil, fmt.Errorf("%s would get the outcome %s: %s", name, classification.Outcome, reason)
	case classification.Outcome != model.OutcomeIndexed:
		page.Warnings = append(page.Warnings, "the page would not be indexed: "+reason)
	}
	return &page.Document, nil
}

// DiscoverSite finds the platform, sitemaps and OAI-PMH endpoint of the site at siteURL, and proposes seeds.
func DiscoverSite(
	ctx context.Context,
	client ClientOptions,
	options response.Options,
	siteURL string,
) (*discover.Site, error) {
	politeClient, closeClient := newClient(client, siteURL)
	defer closeClient()
	classifier := response.NewClassifier(options)
	defer classifier.Close()
	return discover.ProbeSite(ctx, politeClient, classifier, siteURL)
}
