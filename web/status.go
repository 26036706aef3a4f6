package web

import (
	"net/http"
	"time"

	"harvest/index"
)

const sitesPerPage = 100

// statusView is the data of status.html.
type statusView struct {
	layoutData
	// Total is the number of sites on all pages.
	Total int
	Sites []siteView
	Pager pager
	// FailedAt is set if the last attempt to harvest failed. Its cause is only for the operator.
	FailedAt time.Time
}

type siteView struct {
	Name string
	// Label is the display name that a seed assigns, or empty.
	Label     string
	SearchURL string
	// State is "ok", "unfinished" or "attention".
	State     string
	Documents int
	IsRunning bool
	// HarvestedAt is the last attempt, and SucceededAt the last complete harvest without a problem.
	HarvestedAt, SucceededAt time.Time
}

// A statusHandler serves the list of harvested sites. It uses no cache, which would hide an unavailable database.
type statusHandler struct {
	catalog       siteReader
	siteDirectory *siteDirectory
	urls          siteURLs
	theme         *theme
}

func (h *statusHandler) servePage(w http.ResponseWriter, r *http.Request) error {
	page, err := parsePageNumber(r.URL.Query())
	if err != nil {
		return err
	}
	sites, err := h.catalog.ListSites(r.Context())
	if err != nil {
		return err
	}
	lastRun, err := h.catalog.GetLastRun(r.Context())
	if err != nil {
		return err
	}
	siteCount := len(sites)
	view := statusView{
		layoutData: layoutData{Title: h.theme.messages.getText(messageStatusTitle)},
		Total:      siteCount,
		Pager:      newPager(h.urls.buildURL("/status"), page, siteCount, sitesPerPage),
	}
	if lastRun != nil {
		view.FailedAt = lastRun.FailedAt
	}
	labels := h.siteDirectory.getLabels(r.Context())
	start := min(siteCount, (page-1)*sitesPerPage)
	end := min(siteCount, page*sitesPerPage)
	for _, site := range sites[start:end] {
		view.Sites = append(view.Sites, siteView{
			Name:        site.Name,
			Label:       labels[site.Name],
			SearchURL:   h.urls.buildFilterURL(index.FacetSite, site.Name).String(),
			State:       site.State,
			Documents:   site.DocumentCount,
			HarvestedAt: site.HarvestedAt,
			SucceededAt: site.SucceededAt,
			IsRunning:   site.IsRunning,
		})
	}
	return h.theme.renderPage(w, "status.html", view)
}
