package extract

import (
	"cmp"
	"strings"

	"harvest/metadata"
)

// metaTagVocabularies lists the meta tag names of other vocabularies, in lower case and without their prefix.
// An entry of names is name=term, or only the name if the term has the same name.
var metaTagVocabularies = []struct {
	source metadata.Source
	prefix string
	names  string
}{
	{
		metadata.FromCitation, "citation_",
		"title author=creator authors=creator editor=contributor publisher abstract keywords=subject " +
			"keyword=subject language publication_date=issued date=date cover_date=issued year=date " +
			"online_date=available doi=identifier isbn=identifier issn=source dissertation_institution=publisher " +
			"technical_report_institution=publisher pdf_url=hasFormat journal_title=isPartOf " +
			"conference_title=isPartOf conference=isPartOf inbook_title=isPartOf book_title=isPartOf",
	},
	{
		metadata.FromEPrints, "eprints.",
		"title creators_name=creator editors_name=contributor abstract keywords=subject date=issued type publisher " +
			"institution=publisher isbn=identifier issn=source id_number=identifier publication=isPartOf " +
			"book_title=isPartOf document_url=hasFormat",
	},
	{
		metadata.FromPRISM, "prism.",
		"title publicationname=isPartOf publicationdate=issued doi=identifier isbn=identifier issn=source " +
			"keyword=subject copyright=rights teaser=description",
	},
	{metadata.FromOpenGraph, "og:", "title description locale=language"},
	{metadata.FromOpenGraph, "article:", "published_time=issued modified_time=modified tag=subject"},
	{metadata.FromHTML, "", "description keywords=subject author=creator"},
}

// metaTagMappings has the mapping for each full meta tag name in metaTagVocabularies.
var metaTagMappings = buildMetaTagMappings()

func buildMetaTagMappings() map[string]termMapping {
	mappings := map[string]termMapping{}
	for _, vocabulary := range metaTagVocabularies {
		for entry := range strings.FieldsSeq(vocabulary.names) {
			name, term, _ := strings.Cut(entry, "=")
			mappings[vocabulary.prefix+name] = termMapping{
				term:   metadata.Term(cmp.Or(term, name)),
				source: vocabulary.source,
				scheme: getIdentifierScheme(name),
			}
		}
	}
	return mappings
}

// schemaOrgTerms maps schema.org properties to terms.
var schemaOrgTerms = map[string]metadata.Term{
	"headline":            "title",
	"name":                "title",
	"alternativeHeadline": "alternative",
	"author":              "creator",
	"creator":             "creator",
	"editor":              "contributor",
	"contributor":         "contributor",
	"publisher":           "publisher",
	"description":         "description",
	"abstract":            "abstract",
	"keywords":            "subject",
	"datePublished":       "issued",
	"dateCreated":         "created",
	"dateModified":        "modified",
	"inLanguage":          "language",
	"license":             "license",
	"identifier":          "identifier",
	"isbn":                "identifier",
	"isPartOf":            metadata.IsPartOf,
	"hasPart":             metadata.HasPart,
	"isBasedOn":           "isBasedOn",
	"spatialCoverage":     "spatial",
	"temporalCoverage":    "temporal",
}

// creativeWorkTypeSuffixes are the endings of the schema.org types that can describe a page itself,
// as opposed to its publisher, logo or menu.
var creativeWorkTypeSuffixes = []string{
	"Article", "Posting", "Page", "Book", "Chapter", "Thesis", "Report", "Dataset", "CreativeWork", "Collection",
	"Manuscript", "Map", "Photograph", "Painting", "Artwork", "Review", "Recipe", "Document", "Periodical", "Issue",
	"Volume", "ArchiveComponent", "SourceCode", "Movie", "Recording", "Course",
}

// isCreativeWorkType reports whether the space-separated itemTypes are empty or include a creative work.
func isCreativeWorkType(itemTypes string) bool {
	for itemType := range strings.FieldsSeq(itemTypes) {
		for _, suffix := range creativeWorkTypeSuffixes {
			if strings.HasSuffix(itemType, suffix) {
				return true
			}
		}
	}
	return itemTypes == ""
}
