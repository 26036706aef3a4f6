package web

import (
	"html/template"
	"net/http"

	"harvest/internal/coverage"
	"harvest/metadata"
)

const instancesPerPage = 50

// coverageView is the data of coverage.html.
type coverageView struct {
	layoutData
	Report template.HTML
}

// instancesView is the data of instances.html, which lists the documents in one count of the report.
type instancesView struct {
	layoutData
	// Total is the number of instances on all pages.
	Total     int
	Instances []coverage.Instance
	// Titles holds the titles of Instances, by URL.
	Titles map[string]string
	Pager  pager
}

// A coverageHandler serves the Dublin Core coverage report and its document lists.
type coverageHandler struct {
	reports   *coverageReports
	documents documentReader
	urls      siteURLs
	theme     *theme
}

func (h *coverageHandler) serveReport(w http.ResponseWriter, r *http.Request) error {
	report, err := h.reports.getReport(r.Context())
	if err != nil {
		return err
	}
	return h.theme.renderPage(w, "coverage.html", coverageView{
		layoutData: layoutData{Title: h.theme.messages.getText(messageCoverageTitle)},
		Report:     report.html,
	})
}

func (h *coverageHandler) serveInstances(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	page, err := parsePageNumber(query)
	if err != nil {
		return err
	}
	report, err := h.reports.getReport(r.Context())
	if err != nil {
		return err
	}
	instances, description, ok := report.analysis.ListInstances(query.Get("list"), metadata.Kind(query.Get("kind")))
	if !ok {
		return newNotFoundError(messageCoverageListNotFound)
	}
	view := instancesView{layoutData: layoutData{Title: description}}
	documentURLs := []string{}
	for instance := range instances {
		if view.Total/instancesPerPage == page-1 {
			view.Instances = append(view.Instances, instance)
			documentURLs = append(documentURLs, instance.URL)
		}
		view.Total++
	}
	view.Titles, err = h.documents.GetTitles(r.Context(), documentURLs)
	if err != nil {
		return err
	}
	view.Pager = newPager(h.urls.buildURLWithQuery("/coverage/pages", query), page, view.Total, instancesPerPage)
	return h.theme.renderPage(w, "instances.html", view)
}
