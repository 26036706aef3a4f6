package oai

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"harvest/harvest"
	"harvest/harvest/fetch"
	"harvest/harvest/seeds"
	"harvest/internal/i18n"
	"harvest/internal/model"
	"harvest/internal/oaipmh"
)

// A list is abandoned after this many consecutive pages that are empty, or that only repeat earlier items.
// Some repositories filter after paging, and so send long runs of empty pages.
const (
	maxEmptyPages    = 100
	maxRepeatedPages = 10
)

var errEndlessList = i18n.NewError(model.NewReason(model.ReasonListEndless))

// A listClient sends the requests of one OAI-PMH seed.
type listClient struct {
	client           *harvest.SiteClient
	seed             *seeds.Seed
	maxResponseBytes int64
}

// sendRequest returns what could be read of the response, which is never nil, together with any error.
func (c *listClient) sendRequest(ctx context.Context, request oaipmh.Request) (*oaipmh.Response, error) {
	httpRequest := fetch.Request{
		URL:          request.BuildURL(c.seed.URL),
		GetBodyLimit: func(http.Header) int64 { return c.maxResponseBytes },
	}
	httpResponse, _, err := c.client.FetchFollowingRedirects(ctx, httpRequest, c.seed.IgnoreRobots)
	if err != nil {
		return &oaipmh.Response{}, err
	}
	defer httpResponse.Release()
	response, err := oaipmh.ParseResponse(bytes.NewReader(httpResponse.Body))
	switch {
	case httpResponse.Truncated:
		err = i18n.NewError(
			model.NewReason(model.ReasonListPageTooLarge, strconv.FormatInt(c.maxResponseBytes>>20, 10)),
		)
	case httpResponse.StatusCode != http.StatusOK && !isProtocolError(err): // some repositories send theirs as 4xx
		err = i18n.NewError(fetch.NewStatusReason(httpResponse.StatusCode))
	}
	return response, err
}

func isProtocolError(err error) bool {
	_, ok := errors.AsType[*oaipmh.Error](err)
	return ok
}

// A listPage is one response of a list.
type listPage struct {
	response *oaipmh.Response
	// err is set where the list cannot go on. The response may still hold the items before the damage.
	err error
	// mayBeTruncated is true for a last page after which the repository may have had more.
	mayBeTruncated bool
}

func (p listPage) isLast() bool { return p.err == nil && p.response.Token == "" }

// paginateList requests each page of a list and passes it to visit, a failed one too. It stops at the first error.
func (c *listClient) paginateList(ctx context.Context, request oaipmh.Request, visit func(listPage) error) error {
	progress := listProgress{seenTokens: map[string]bool{request.Token: true}, seenItems: hashSet{}}
	for {
		response, err := c.sendRequest(ctx, request)
		page := progress.checkPage(request.Verb, response, err)
		if err := cmp.Or(visit(page), page.err); err != nil || page.isLast() {
			return err
		}
		request.Token = response.Token
	}
}

// A listProgress tells the end of a list from a failure, and from a list that never ends.
type listProgress struct {
	seenTokens map[string]bool
	seenItems  hashSet
	itemCount  int
	// lastPageSize and listSize are from the last page. listSize is the repository's estimate, or 0.
	lastPageSize, listSize            int
	emptyPageCount, repeatedPageCount int
}

func (p *listProgress) checkPage(verb oaipmh.Verb, response *oaipmh.Response, err error) listPage {
	page := listPage{response: response, err: err}
	if errors.Is(err, oaipmh.NoRecordsMatch) && p.itemCount > 0 {
		// Some repositories end a list so, after a full last page. Only the estimated size shows whether it is the end.
		page.mayBeTruncated = p.listSize == 0 || p.itemCount < p.listSize
		if p.listSize-p.itemCount < p.lastPageSize {
			page.err = nil
		}
	} else if errors.Is(err, oaipmh.NoRecordsMatch) || errors.Is(err, oaipmh.NoSetHierarchy) && verb == oaipmh.ListSets {
		page.err = nil
	}
	p.countItems(response)
	isEndless := p.seenTokens[response.Token] || p.emptyPageCount > maxEmptyPages ||
		p.repeatedPageCount > maxRepeatedPages
	if page.err == nil && response.Token != "" && isEndless {
		page.err = errEndlessList
	}
	p.seenTokens[response.Token] = true
	return page
}

func (p *listProgress) countItems(response *oaipmh.Response) {
	distinctCount := len(p.seenItems)
	for i := range response.Records {
		p.seenItems.add(response.Records[i].Identifier)
	}
	for _, set := range response.Sets {
		p.seenItems.add(set.Spec)
	}
	p.lastPageSize = len(response.Records) + len(response.Sets)
	p.listSize = response.ListSize
	p.itemCount += p.lastPageSize
	switch {
	case len(p.seenItems) > distinctCount:
		p.emptyPageCount = 0
		p.repeatedPageCount = 0
	case p.lastPageSize == 0:
		p.emptyPageCount++
	default:
		p.repeatedPageCount++
	}
}

// A hashSet is a set of strings that keeps only their 64-bit hashes, so that millions fit in memory.
type hashSet map[uint64]struct{}

func (s hashSet) add(text string) { s[xxhash.Sum64String(text)] = struct{}{} }

func (s hashSet) contains(text string) bool {
	_, ok := s[xxhash.Sum64String(text)]
	return ok
}
