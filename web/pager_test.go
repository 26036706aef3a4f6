package web

import (
	"net/url"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

func TestNewPager_LinksNearbyPages(t *testing.T) {
	listURL := urlBuilder{path: "/list", query: url.Values{}}
	for _, testCase := range []struct {
		page, itemCount                                int
		expectedLabels, expectedPrevious, expectedNext string
	}{
		{1, 10, "", "", ""},
		{1, 11, "1 2", "", "/list?page=2"},
		{6, 200, "1 … 4 5 6 7 8 … 20", "/list?page=5", "/list?page=7"},
		{9, 30, "1 … 3", "/list?page=3", ""},
	} {
		actual := newPager(listURL, testCase.page, testCase.itemCount, 10)
		var labels []string
		for _, pageLink := range actual.Pages {
			labels = append(labels, pageLink.Label)
		}
		AssertEqual(t, "labels", strings.Join(labels, " "), testCase.expectedLabels)
		AssertEqual(t, "Previous", actual.Previous, testCase.expectedPrevious)
		AssertEqual(t, "Next", actual.Next, testCase.expectedNext)
	}
}
