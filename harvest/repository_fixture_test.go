package harvest_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	. "harvest/internal/testutil"
)

// landingSite stands for the host of the records' landing pages. It is never requested.
var landingSite = &Site{URL: "http://repo.example.org"}

const (
	noRecordsMatch = `<error code="noRecordsMatch"/>`
	responseDate   = "2024-05-06T07:08:09Z"
	oaiSeedSuffix  = "/oai type=oai"
)

// serveRepository serves OAI-PMH. listRecords gives the content of the response to ListRecords and ListIdentifiers.
func serveRepository(deletedRecord string, listRecords func(url.Values) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var content string
		switch verb := r.FormValue("verb"); verb {
		case "Identify":
			content = "<Identify><protocolVersion>2.0</protocolVersion><deletedRecord>" + deletedRecord +
				"</deletedRecord><granularity>YYYY-MM-DDThh:mm:ssZ</granularity></Identify>"
		case "ListSets":
			content = "<ListSets><set><setSpec>a</setSpec><setName>Theses</setName></set>" +
				"<set><setSpec>a:b</setSpec><setName>Zoology</setName></set></ListSets>"
		case "ListIdentifiers":
			content = nonHeaderMarkup.ReplaceAllString(listRecords(r.URL.Query()), "")
			content = strings.ReplaceAll(content, "ListRecords", verb)
		default:
			content = listRecords(r.URL.Query())
		}
		body := `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>` + responseDate +
			"</responseDate>" + content + "</OAI-PMH>"
		ServeResponse(200, body, "Content-Type", "text/xml")(w, r)
	}
}

var nonHeaderMarkup = regexp.MustCompile(`</?record>|<metadata>.*?</metadata>`)

// newRepository starts a repository that reports deletions persistently.
func newRepository(t *testing.T, listRecords func(url.Values) string) *Site {
	return NewSite(t, Routes{"/oai": serveRepository("persistent", listRecords)})
}

// buildRecordList returns a page of ListRecords. A negative number gives the deleted header of that record.
func buildRecordList(token string, numbers ...int) string {
	var records strings.Builder
	for _, number := range numbers {
		if number < 0 {
			fmt.Fprintf(
				&records,
				`<record><header status="deleted"><identifier>oai:x:%d</identifier></header></record>`,
				-number,
			)
			continue
		}
		fmt.Fprintf(&records, `<record><header><identifier>oai:x:%d</identifier><setSpec>a:b</setSpec></header>`+
			`<metadata><dc xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Thesis %[1]d</dc:title>`+
			`<dc:identifier>http://repo.example.org/%[1]d</dc:identifier></dc></metadata></record>`, number)
	}
	return "<ListRecords>" + records.String() + "<resumptionToken>" + token + "</resumptionToken></ListRecords>"
}

// buildNumberRange returns 1 to count, each multiplied by sign.
func buildNumberRange(count, sign int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = sign * (i + 1)
	}
	return numbers
}

// setLists has site give full to a list without from, and incremental to one with from.
func setLists(site *Site, deletedRecord, full, incremental string) {
	site.SetRoutes(Routes{"/oai": serveRepository(deletedRecord, func(query url.Values) string {
		if query.Has("from") {
			return incremental
		}
		return full
	})})
}
