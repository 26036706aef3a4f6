package coverage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"harvest/internal/model"
	"harvest/internal/resolve"
	"harvest/internal/store"
	"harvest/internal/urlutil"
	"harvest/internal/version"
	"harvest/metadata"
)

// heatMapSiteCount is the maximum number of sites in the heat map.
const heatMapSiteCount = 40

// An Analysis is a report, with the data that is needed to list the documents in each of its counts.
type Analysis struct {
	Report
	// LargestSites are the sites with the most documents, for the heat map.
	LargestSites []Group

	documents        []documentSummary
	instancesByIssue map[IssueType][]Instance
}

// A harvestReader is the part of the store that an analysis reads in addition to the documents.
type harvestReader interface {
	GetTakedowns(ctx context.Context) (store.Takedowns, error)
	ListSeeds(ctx context.Context) ([]store.Seed, error)
	ListSites(ctx context.Context) ([]store.Site, error)
	CountOutcomesBySite(ctx context.Context) (map[string]model.OutcomeCounts, error)
	ListGoneAndRedirectedURLs(ctx context.Context, visit func(url, targetURL string)) error
	ForEachRobotsFile(ctx context.Context, visit func(site string, body []byte)) error
}

// Analyze computes the coverage of all documents in documentStore. groupBy may be empty.
func Analyze(ctx context.Context, documentStore *store.Store, groupBy Grouping) (*Analysis, error) {
	relations, err := loadRelationChecker(ctx, documentStore)
	if err != nil {
		return nil, err
	}
	builder := newAnalysisBuilder(groupBy, relations)
	for document, err := range resolve.NewDocumentReader(documentStore).IterateAllDescriptions(ctx) {
		if err != nil {
			return nil, err
		}
		builder.addDocument(document)
	}
	analysis := builder.buildAnalysis()
	if err := analysis.loadHarvestSummary(ctx, documentStore); err != nil {
		return nil, err
	}
	return analysis, nil
}

// An analysisBuilder accumulates the statistics of documents in one pass.
type analysisBuilder struct {
	groupBy Grouping
	overall *accumulator
	kinds   accumulatorMap
	sites   accumulatorMap
	groups  accumulatorMap // unused with BySite, where the groups are the sites

	vocabulary *vocabularyCounter
	quality    *qualityChecker

	firstFetchTime, lastFetchTime time.Time
}

func newAnalysisBuilder(groupBy Grouping, relations *relationChecker) *analysisBuilder {
	return &analysisBuilder{
		groupBy:    groupBy,
		overall:    newAccumulator("", true),
		kinds:      accumulatorMap{},
		sites:      accumulatorMap{},
		groups:     accumulatorMap{},
		vocabulary: newVocabularyCounter(),
		quality:    newQualityChecker(relations),
	}
}

// addDocument counts document. It removes the statements that do not count from document.Statements.
func (b *analysisBuilder) addDocument(document *metadata.Document) {
	document.Statements = filterCountedStatements(document)
	features := extractFeatures(document, document.Statements)
	site := getDocumentSite(document)
	siteAccumulator := b.sites.getOrCreate(site, site, b.groupBy == BySite)
	kindAccumulator := b.kinds.getOrCreate(string(document.Kind), string(document.Kind), true)
	// The accumulators' names are copies, so storing them does not retain the document's buffer.
	site = siteAccumulator.name
	kind := metadata.Kind(kindAccumulator.name)

	b.overall.addDocument(site, features)
	siteAccumulator.addDocument(site, features)
	kindAccumulator.addDocument(site, features)
	b.addToGroups(document, site, features)
	b.vocabulary.addDocument(document.Statements, features.values, b.overall)
	b.quality.addDocument(document, newDocumentSummary(document.URL, site, kind, features))
	if b.firstFetchTime.IsZero() || document.FetchedAt.Before(b.firstFetchTime) {
		b.firstFetchTime = document.FetchedAt
	}
	if document.FetchedAt.After(b.lastFetchTime) {
		b.lastFetchTime = document.FetchedAt
	}
}

// filterCountedStatements returns the document's own Dublin Core statements, without those that an OAI-PMH record
// added to a page. It modifies the array of document.Statements.
func filterCountedStatements(document *metadata.Document) []metadata.Statement {
	return slices.DeleteFunc(document.Statements, func(statement metadata.Statement) bool {
		return !statement.DC || statement.Source == metadata.FromOAI && document.Kind != metadata.KindRecord
	})
}

// getDocumentSite returns the site that document is counted under. For an OAI-PMH record that is the repository's
// site, because the repository determines the record's metadata, whichever site the record's URL is on.
func getDocumentSite(document *metadata.Document) string {
	site := urlutil.GetSite(document.URL)
	if document.Kind != metadata.KindRecord {
		return site
	}
	endpointURL, _, _ := strings.Cut(document.Seed, " ")
	return cmp.Or(urlutil.GetSite(endpointURL), site)
}

func (b *analysisBuilder) addToGroups(document *metadata.Document, site string, features documentFeatures) {
	switch b.groupBy {
	case ByPlatform:
		platform := cmp.Or(document.Platform, "(not known)")
		b.groups.getOrCreate(platform, platform, true).addDocument(site, features)
	case ByCollection:
		collection := cmp.Or(document.Collection, &metadata.Collection{Title: "(in no collection)"})
		b.groups.getOrCreate(cmp.Or(collection.URL, collection.ID), collection.Title, true).addDocument(site, features)
	case BySource:
		for source, statements := range groupStatementsBySource(document.Statements) {
			b.groups.getOrCreate(source, source, true).addDocument(site, extractFeatures(document, statements))
		}
	}
}

// groupStatementsBySource returns at least one group, so that a document without statements is also counted.
func groupStatementsBySource(statements []metadata.Statement) map[string][]metadata.Statement {
	statementsBySource := map[string][]metadata.Statement{}
	for _, statement := range statements {
		source := string(statement.Source)
		statementsBySource[source] = append(statementsBySource[source], statement)
	}
	if len(statementsBySource) == 0 {
		statementsBySource["(no Dublin Core)"] = nil
	}
	return statementsBySource
}

func (b *analysisBuilder) buildAnalysis() *Analysis {
	groups := b.groups
	if b.groupBy == BySite {
		groups = b.sites
	}
	b.quality.checkAcrossDocuments()
	report := Report{
		Version:       version.GetVersion(),
		HarvestedFrom: b.firstFetchTime,
		HarvestedTo:   b.lastFetchTime,
		Statistics:    b.overall.computeStatistics(),
		Terms:         b.vocabulary.terms.listTopCounts(),
		Schemes:       b.vocabulary.schemes.listTopCounts(),
		Syntaxes:      b.vocabulary.syntaxes.listTopCounts(),
		Spellings:     b.vocabulary.spellings.listTopCounts(),
		TopValues:     b.vocabulary.listTopValues(b.overall),
		Issues:        b.quality.summarizeIssues(),
		GroupBy:       b.groupBy,
		Groups:        groups.buildLargestGroups(len(groups)),
	}
	if len(b.kinds) > 1 {
		report.Kinds = b.kinds.buildLargestGroups(len(b.kinds))
	} else {
		report.Kind = b.getOnlyKind()
	}
	return &Analysis{
		Report:           report,
		LargestSites:     b.sites.buildLargestGroups(heatMapSiteCount),
		documents:        b.quality.documents,
		instancesByIssue: b.quality.instancesByIssue,
	}
}

// getOnlyKind returns the kind that all documents have, or KindPage if there are none.
func (b *analysisBuilder) getOnlyKind() metadata.Kind {
	for kind := range b.kinds {
		return cmp.Or(metadata.Kind(kind), metadata.KindPage)
	}
	return metadata.KindPage
}
