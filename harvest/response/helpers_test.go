package response_test

import (
	"harvest/extract"
)

const origin = "http://example.org"

func parsePage(path, title, text string) *extract.Page {
	body := "<html><title>" + title + "</title><p>" + text
	return extract.HTML(extract.Input{URL: origin + path, Body: []byte(body)})
}
