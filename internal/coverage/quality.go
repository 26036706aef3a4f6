package coverage

import (
	"regexp"

	"harvest/metadata"
)

// An IssueType is a kind of metadata quality problem.
type IssueType string

// The issue types. Their values are also names for [Analysis.ListInstances].
const (
	IssueBoilerplate     IssueType = "boilerplate"
	IssueUnreadableDate  IssueType = "unreadable-date"
	IssueUnknownType     IssueType = "unknown-type"
	IssueUncodedLanguage IssueType = "uncoded-language"
	IssueDeadRelation    IssueType = "dead-relation"
	IssueOneWayRelation  IssueType = "one-way-relation"
)

// issueDescriptions has every issue type, in the order of the report.
var issueDescriptions = [...]struct {
	issueType   IssueType
	description string
}{
	{IssueBoilerplate, "A title, description, subject, creator, date or identifier is the same on nearly every " +
		"page of the site"},
	{IssueUnreadableDate, "A date cannot be parsed"},
	{IssueUnknownType, "No type is from the DCMI Type Vocabulary"},
	{IssueUncodedLanguage, "A language is not written as a code"},
	{IssueDeadRelation, "The target of a relation no longer exists"},
	{IssueOneWayRelation, "The target of a relation does not declare the inverse relation"},
}

// maxIssueExamples is the maximum length of [IssueSummary.Examples].
const maxIssueExamples = 3

// An IssueSummary counts the documents that have one type of issue.
type IssueSummary struct {
	Type          IssueType  `json:"name"`
	Description   string     `json:"meaning"`
	DocumentCount int        `json:"documents"`
	Examples      []Instance `json:"examples"`
}

// An Instance is one of the documents in a count of the report.
type Instance struct {
	URL    string `json:"url"`
	Detail string `json:"detail,omitempty"`
}

// A documentSummary is the part of a document that is kept in memory after the document has been counted.
type documentSummary struct {
	url, site string
	kind      metadata.Kind
	elements  elementSet
	// valueHashes has, for each of pageSpecificElements, an order-independent hash of its values, or 0 for none.
	valueHashes [len(pageSpecificElements)]uint32
}

func newDocumentSummary(url, site string, kind metadata.Kind, features documentFeatures) documentSummary {
	summary := documentSummary{url: url, site: site, kind: kind, elements: features.elements}
	for _, value := range features.values {
		for i, element := range pageSpecificElements {
			if elements[value.elementIndex] == element {
				summary.valueHashes[i] += uint32(value.hash >> 32)
			}
		}
	}
	return summary
}

// A qualityChecker finds the documents that have each type of issue.
type qualityChecker struct {
	relations        *relationChecker
	documents        []documentSummary
	instancesByIssue map[IssueType][]Instance
}

// An issueRecorder receives an issue of the document at url.
type issueRecorder func(issueType IssueType, url, detail string)

func newQualityChecker(relations *relationChecker) *qualityChecker {
	return &qualityChecker{relations: relations, instancesByIssue: map[IssueType][]Instance{}}
}

// recordIssue keeps a document's first issue of each type. The calls for one document and type must be consecutive.
func (c *qualityChecker) recordIssue(issueType IssueType, url, detail string) {
	instances := c.instancesByIssue[issueType]
	if len(instances) == 0 || instances[len(instances)-1].URL != url {
		c.instancesByIssue[issueType] = append(instances, Instance{URL: url, Detail: detail})
	}
}

// languageCodePattern matches a language tag, or a URI that identifies a language.
var languageCodePattern = regexp.MustCompile(`^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$|^https?://`)

// addDocument records the issues that depend only on document, and keeps what checkAcrossDocuments needs.
func (c *qualityChecker) addDocument(document *metadata.Document, summary documentSummary) {
	var lastTypeValue string
	hasDCMIType := false
	for _, statement := range document.Statements {
		switch statement.Element {
		case metadata.Date:
			if statement.Normalized == "" {
				c.recordIssue(IssueUnreadableDate, document.URL, copyExcerpt(statement.Value))
			}
		case metadata.Language:
			if statement.Normalized == "" || !languageCodePattern.MatchString(statement.Value) {
				c.recordIssue(IssueUncodedLanguage, document.URL, copyExcerpt(statement.Value))
			}
		case metadata.Type:
			lastTypeValue = statement.Value
			hasDCMIType = hasDCMIType || metadata.IsDCMIType(statement.Value)
		}
	}
	if lastTypeValue != "" && !hasDCMIType {
		c.recordIssue(IssueUnknownType, document.URL, copyExcerpt(lastTypeValue))
	}
	c.relations.addDocument(document, len(c.documents))
	c.documents = append(c.documents, summary)
}

// checkAcrossDocuments records the issues that depend on other documents. Call it once, after the last addDocument.
func (c *qualityChecker) checkAcrossDocuments() {
	findBoilerplate(c.documents, c.recordIssue)
	c.relations.findIssues(c.documents, c.recordIssue)
}

func (c *qualityChecker) summarizeIssues() []IssueSummary {
	var summaries []IssueSummary
	for _, entry := range issueDescriptions {
		instances := c.instancesByIssue[entry.issueType]
		summaries = append(summaries, IssueSummary{
			Type:          entry.issueType,
			Description:   entry.description,
			DocumentCount: len(instances),
			Examples:      append([]Instance{}, instances[:min(maxIssueExamples, len(instances))]...),
		})
	}
	return summaries
}
