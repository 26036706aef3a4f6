package web

import "strconv"

// A pager is the pagination of a list. It is empty for a list of one page.
type pager struct {
	// Previous and Next are URLs, and are empty if there is no such page.
	Previous string
	Next     string
	// Pages links to the first page, the last page, and two pages on each side of the current one.
	// A link without a URL marks omitted pages.
	Pages []link
}

func newPager(listURL urlBuilder, currentPage, itemCount, pageSize int) pager {
	lastPage := (itemCount + pageSize - 1) / pageSize
	if lastPage < 2 {
		return pager{}
	}
	buildPageURL := func(page int) string { return listURL.setParameter("page", strconv.Itoa(page)).String() }
	var result pager
	lastLinkedPage := 0
	candidates := []int{1, currentPage - 2, currentPage - 1, currentPage, currentPage + 1, currentPage + 2, lastPage}
	for _, page := range candidates {
		if page <= lastLinkedPage || page > lastPage {
			continue
		}
		if page > lastLinkedPage+1 {
			result.Pages = append(result.Pages, link{Label: "…"})
		}
		pageLink := link{Label: strconv.Itoa(page), URL: buildPageURL(page), Current: page == currentPage}
		result.Pages = append(result.Pages, pageLink)
		lastLinkedPage = page
	}
	if currentPage > 1 {
		result.Previous = buildPageURL(min(currentPage-1, lastPage))
	}
	if currentPage < lastPage {
		result.Next = buildPageURL(currentPage + 1)
	}
	return result
}
