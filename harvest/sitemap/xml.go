package sitemap

import (
	"cmp"
	"encoding/xml"
	"strings"

	"harvest/internal/xmlutil"
)

// parseXML matches elements by local name, because real sitemaps often have a wrong or missing namespace.
func parseXML(reader *xmlutil.Reader, handleEntry entryHandler) error {
	for root := range reader.IterateChildren() {
		switch getLocalName(root) {
		case "urlset", "sitemapindex", "rss", "rdf", "feed":
			parseEntries(reader, handleEntry)
			return reader.Err()
		case "html":
			return ErrNotSitemap
		}
		// Other top-level elements are skipped: PHP prints its warnings as markup before the document.
	}
	return ErrNotSitemap
}

// parseEntries passes each entry in the current element to handleEntry. It returns false if handleEntry did.
func parseEntries(reader *xmlutil.Reader, handleEntry entryHandler) bool {
	for element := range reader.IterateChildren() {
		shouldContinue := true
		switch name := getLocalName(element); name {
		case "channel":
			shouldContinue = parseEntries(reader, handleEntry)
		case "url", "sitemap":
			url := readLocation(reader, element.Name.Space)
			shouldContinue = handleEntry(Entry{URL: url, IsSitemap: name == "sitemap"})
		case "item", "entry":
			shouldContinue = handleEntry(Entry{URL: readFeedLink(reader, element.Name.Space)})
		}
		if !shouldContinue {
			return false
		}
	}
	return true
}

// readLocation returns the entry's own loc. The loc of an image or video is nested deeper, or in another namespace.
func readLocation(reader *xmlutil.Reader, namespace string) string {
	var url string
	for element := range reader.IterateChildren() {
		if getLocalName(element) == "loc" && (element.Name.Space == namespace || element.Name.Space == "") {
			url = cmp.Or(url, reader.ReadText())
		}
	}
	return url
}

// readFeedLink returns the URL of an RSS item (the text of link or guid) or of an Atom entry (the href of link).
func readFeedLink(reader *xmlutil.Reader, namespace string) string {
	var url, permalink string
	for element := range reader.IterateChildren() {
		switch name := getLocalName(element); {
		case element.Name.Space != namespace:
		case name == "link" && cmp.Or(xmlutil.GetAttribute(element, "rel"), "alternate") == "alternate":
			url = cmp.Or(url, xmlutil.GetAttribute(element, "href"), reader.ReadText())
		case name == "guid" && xmlutil.GetAttribute(element, "isPermaLink") != "false":
			permalink = reader.ReadText()
		}
	}
	if url == "" && isHTTPURL(permalink) {
		return permalink
	}
	return url
}

func getLocalName(element xml.StartElement) string { return strings.ToLower(element.Name.Local) }
