package web

import (
	"cmp"
	"html/template"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"harvest/index"
	"harvest/internal/i18n"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// buildTemplateFunctions returns the functions of the page templates. Operators' overrides depend on their names.
func buildTemplateFunctions(siteTitle, staticVersion string, urls siteURLs) template.FuncMap {
	buildStaticURL := func(fileName string) string {
		return urls.buildURL("/static/"+fileName).setParameter("v", staticVersion).String()
	}
	return template.FuncMap{
		"root":          func() string { return urls.basePath },
		"siteTitle":     func() string { return siteTitle },
		"static":        buildStaticURL,
		"recordURL":     urls.buildRecordURL,
		"collectionURL": urls.buildCollectionURL,
		"isWeb":         urlutil.IsHTTP,
		"language":      selectLanguageCode,
		"runs":          index.SplitAtMarks,
		"grouped":       formatNumber,
		"counted":       formatCount,
	}
}

// selectLanguageCode returns the code of statementLanguage, or documentLanguage if there is none.
func selectLanguageCode(statementLanguage, documentLanguage string) string {
	return cmp.Or(metadata.ReadLanguageCode(statementLanguage), documentLanguage)
}

// formatNumber returns number with thousands separators.
func formatNumber(number int) string { return message.NewPrinter(language.English).Sprint(number) }

// formatCount returns count and the inflected noun, as in "1,200 hits".
func formatCount(count int, noun string) string {
	return formatNumber(count) + " " + i18n.InflectNoun(count, noun)
}
