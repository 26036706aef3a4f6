package trap

import (
	"testing"

	"harvest/extract"
	. "harvest/internal/testutil"
)

func TestIsNovel_IgnoresBoilerplate(t *testing.T) {
	const boilerplate = "<p>No events are scheduled</p>"
	cache := NewShingleCache()
	// Each case sees the shingles of the cases before it.
	for _, testCase := range []struct {
		name, path, markup string
		expected           bool
	}{
		{"first page", "/day/1", boilerplate, true},
		{"same text", "/day/2", boilerplate, false},
		{"date", "/day/3", boilerplate + "<p>Tuesday 3 March 2020</p>", false},
		{"link text", "/day/4", boilerplate + `<a href="/other">Annual harbour festival</a>`, false},
		{"word of the URL", "/day/5?tag=regatta", boilerplate + "<p>regatta</p>", false},
		{"new text", "/day/6", boilerplate + "<p>Lecture on tides</p>", true},
		{"new identifier", "/day/7", BuildMetaTag("DC.identifier", "urn:example:a") + boilerplate, true},
		{"other path template", "/week/1", boilerplate, true},
		{"URL without variants", "/about", "", true},
	} {
		body := "<html><title>Calendar</title>" + testCase.markup
		page := extract.HTML(extract.Input{URL: origin + testCase.path, Body: []byte(body)})
		AssertEqual(t, testCase.name, cache.IsNovel(page), testCase.expected)
	}
}
