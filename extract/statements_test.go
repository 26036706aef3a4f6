package extract_test

import (
	"fmt"
	"strings"
	"testing"

	"harvest/extract"
	"harvest/internal/testutil"
	"harvest/metadata"
)

// formatStatements joins "term=value" for each Dublin Core statement and "term~value" for each mapped one.
func formatStatements(statements []metadata.Statement) string {
	var formatted []string
	for _, statement := range statements {
		separator := "~"
		if statement.DC {
			separator = "="
		}
		formatted = append(formatted, string(statement.Term)+separator+statement.Value)
	}
	return strings.Join(formatted, "|")
}

func formatPageStatements(page *extract.Page) string { return formatStatements(page.Statements) }

func formatRelations(page *extract.Page) string {
	var formatted []string
	for _, relation := range page.Relations {
		formatted = append(formatted, fmt.Sprintf("%s <%s>%s", relation.Kind, relation.URL, relation.Label))
	}
	return strings.Join(formatted, "|")
}

func buildMeta(name, content string) string {
	return `<meta name="` + name + `" content="` + content + `">`
}

func buildJSONLDScript(content string) string {
	return `<script type="application/ld+json">` + content + `</script>`
}

func buildRDF(content string) string {
	return `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" ` +
		`xmlns:dc="http://purl.org/dc/elements/1.1/">` + content + `</rdf:RDF>`
}

func TestHTML_ParsesMetaAndLinkTags(t *testing.T) {
	runMarkupCases(t, formatPageStatements, []markupCase{
		{"letter case and white space", `<META NAME="dc:TITLE" CONTENT=" A  b ">`, "title=A b"},
		{"unknown qualifier", buildMeta("DC.Creator.PersonalName", "Ek"), "creator=Ek"},
		{"empty value", buildMeta("DC.subject", ""), ""},
		{"refinement in the body", "<body>" + buildMeta("DC.Date.Issued", "1997"), "issued=1997"},
		{"similar prefix", buildMeta("DCSext.page", "x"), ""},
		{"http-equiv", `<meta http-equiv="DC.title" content="A">`, "title=A"},
		{"inline qualifier", buildMeta("DC.identifier", "(SCHEME=ISBN) 91-0-012345-6"), "identifier=91-0-012345-6"},
		{
			"late prefix declaration",
			buildMeta("X.title", "A") + `<link rel="schema.X" href="http://purl.org/dc/elements/1.1/">`,
			"title=A",
		},
		{
			"link relative to base",
			`<base href="/deep/"><link rel="DCTERMS.isPartOf" href="set">`,
			"isPartOf=https://example.org/deep/set",
		},
	})
}

func TestHTML_MapsOtherVocabularies(t *testing.T) {
	runMarkupCases(t, formatPageStatements, []markupCase{
		{"Highwire", buildMeta("citation_author", "Ek"), "creator~Ek"},
		{"bepress", buildMeta("bepress_citation_pdf_url", "/a.pdf"), "hasFormat~https://example.org/a.pdf"},
		{"EPrints", buildMeta("eprints.date", "1997"), "issued~1997"},
		{"PRISM", buildMeta("prism.publicationName", "Tides"), "isPartOf~Tides"},
		{"Open Graph", `<meta property="og:title" content="A">`, "title~A"},
		{"HTML", buildMeta("keywords", "b"), "subject~b"},
	})
}

func TestHTML_ParsesRDFa(t *testing.T) {
	runMarkupCases(t, formatPageStatements, []markupCase{
		{"element text", `<h1 property="dc:title">A <i>b</i></h1>`, "title=A b"},
		{"other subject", `<div about="/other"><b property="dc:title">Cited</b></div>`, ""},
		{"fragment subject", `<div about="#comment1"><b property="dc:title">Reply</b></div>`, ""},
		{"page subject", `<div about="page.html#this"><b property="dc:title">A</b></div>`, "title=A"},
		{"datetime", `<time property="dc:date" datetime="1997">last year</time>`, "date=1997"},
		{"vocab", `<p vocab="http://purl.org/dc/terms/"><b property="title">A</b>`, "title=A"},
		{"prefix", `<p prefix="x: http://purl.org/dc/terms/"><b property="x:title">A</b>`, "title=A"},
		{"rel with a URL value", `<a rel="dc:isPartOf" href="/set">Maps</a>`, "isPartOf=https://example.org/set"},
		{"rel with a label", `<a rel="dc:creator" href="/ek">By <b property="foaf:name">Ek</b></a>`, "creator=Ek"},
	})
}

func TestHTML_ParsesMicrodata(t *testing.T) {
	const (
		article = `<div itemscope itemtype="https://schema.org/Article">`
		name    = `<b itemprop="name">A</b></div>`
	)
	runMarkupCases(t, formatPageStatements, []markupCase{
		{"absolute name", `<div itemscope><span itemprop="http://purl.org/dc/terms/creator">Ek</span>`, "creator=Ek"},
		{"schema.org", article + name, "title~A"},
		{"item as a value", article + `<div itemprop="author" itemscope>By ` + name, "creator~A"},
		{"item in a WebPage", `<body itemscope itemtype="https://schema.org/WebPage">` + article + name, "title~A"},
		{"listing", strings.Repeat(article+name, 3), ""},
		{"not a creative work", `<div itemscope itemtype="https://schema.org/Organization">` + name, ""},
	})
}

func TestHTML_ParsesJSONLD(t *testing.T) {
	const article = `{"@context":"https://schema.org","@type":"Article",`
	testCases := []markupCase{
		{"remote context", `{"@context":"https://example.org/remote","dcterms:title":[{"@value":"A"}]}`, "title=A"},
		{"term definition", `{"@context":{"t":{"@id":"http://purl.org/dc/terms/title"}},"t":"A"}`, "title=A"},
		{"list", `{"dc:creator":{"@list":["B","A"]}}`, "creator=B|creator=A"},
		{"CDATA and raw line break", "//<![CDATA[\n{\"dc:title\":\"A\nb\"}//]]>", "title=A b"},
		{"nested node", article + `"author":{"name":"Ek"}}`, "creator~Ek"},
		{"node reference", article + `"author":{"@id":"/ek"},"@graph":[{"@id":"/ek","name":"Ek"}]}`, "creator~Ek"},
		{"part of the site", article + `"isPartOf":{"@type":"WebSite","name":"Site"}}`, ""},
		{"other subject", `{"@id":"/other","dc:title":"A"}`, ""},
	}
	for i := range testCases {
		testCases[i].markup = buildJSONLDScript(testCases[i].markup)
	}
	runMarkupCases(t, formatPageStatements, testCases)
}

func TestHTML_ParsesEmbeddedRDFXML(t *testing.T) {
	description := buildRDF(`<rdf:Description rdf:about="" dc:title="A"/>`)
	runMarkupCases(t, formatPageStatements, []markupCase{
		{"comment", "<!-- " + description + " -->", "title=A"},
		{"script", `<script type="application/rdf+xml">` + description + "</script>", "title=A"},
		{"inline", description, "title=A"},
		{"other subject", buildRDF(`<rdf:Description rdf:about="/other" dc:title="A"/>`), ""},
	})
}

func TestParseXMP_ParsesContainers(t *testing.T) {
	packet := "<x:xmpmeta>" + buildRDF(`<rdf:Description><pdf:Producer>x</pdf:Producer>`+
		`<dc:creator><rdf:Seq><rdf:li>Ek</rdf:li><rdf:li>Berg</rdf:li></rdf:Seq></dc:creator>`+
		`<dc:source rdf:resource="urn:a"/></rdf:Description>`) + "</x:xmpmeta>"
	actual := formatStatements(extract.ParseXMP([]byte(packet)))
	testutil.AssertEqual(t, "statements", actual, "creator=Ek|creator=Berg|source=urn:a")
}

func TestHTML_DerivesRelations(t *testing.T) {
	runMarkupCases(t, formatRelations, []markupCase{
		{"kind in the name", buildMeta("DC.Relation.IsPartOf", "../a.html"), "isPartOf <https://example.org/a.html>"},
		{
			"kind in the scheme", `<meta name="DC.relation" scheme="HasPart" content="/a/">`,
			"hasPart <https://example.org/a/>",
		},
		{"kind in a qualifier", buildMeta("DC.relation", "(TYPE=IsBasedOn) The Odyssey"), "isBasedOn <>The Odyssey"},
		{
			"kind in the value", buildMeta("DC.relation", "IsVersionOf http://example.net"),
			"isVersionOf <http://example.net/>",
		},
		{
			"Dublin Core first", buildMeta("citation_journal_title", "Coasts") + buildMeta("DC.isPartOf", "Maps"),
			"isPartOf <>Maps|isPartOf <>Coasts",
		},
		{"script URL", `<link rel="DCTERMS.isPartOf" href="javascript:x()">`, "isPartOf <>javascript:x()"},
	})
}

func TestHTML_WarnsAboutInvalidMetadata(t *testing.T) {
	for _, testCase := range []struct{ markup, expectedSubstring string }{
		{buildMeta("DC.date", "soon"), "1997-07-16"},
		{buildMeta("DC.date", "03/04/1997"), "ambiguous"},
		{buildMeta("DC.language", "other"), "ISO 639"},
		{buildMeta("DC.title", "Untitled"), "placeholder"},
		{buildMeta("DC.author", "Ek"), "DC.author is not a Dublin Core term"},
		{buildJSONLDScript("{invalid"), "JSON"},
		{buildJSONLDScript(strings.Repeat("[", 100)), "nesting depth"},
	} {
		testutil.AssertContains(t, strings.Join(parseHTML(testCase.markup).Warnings, " "), testCase.expectedSubstring)
	}
}
