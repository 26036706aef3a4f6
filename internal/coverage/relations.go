package coverage

import (
	"context"

	"github.com/cespare/xxhash/v2"

	"harvest/metadata"
)

// maxRedirectSteps limits how many redirects and duplicates are followed from a relation's target, in case of a loop.
const maxRedirectSteps = 10

var inverseTerms = buildInverseTerms()

func buildInverseTerms() map[metadata.Term]metadata.Term {
	inverses := map[metadata.Term]metadata.Term{}
	for term, inverse := range map[metadata.Term]metadata.Term{
		metadata.IsPartOf: metadata.HasPart,
		"isVersionOf":     "hasVersion",
		"isFormatOf":      metadata.HasFormat,
		"references":      "isReferencedBy",
		"isBasedOn":       "isBasisFor",
		"requires":        "isRequiredBy",
		"replaces":        "isReplacedBy",
	} {
		inverses[term] = inverse
		inverses[inverse] = term
	}
	return inverses
}

// A urlHash represents a URL in less memory.
type urlHash uint64

func hashURL(url string) urlHash { return urlHash(xxhash.Sum64String(url)) }

// An edge is a relation between two URLs.
type edge struct {
	source, target urlHash
	term           metadata.Term
}

// A declaredRelation is an edge, with the data that is needed to report it.
type declaredRelation struct {
	edge          edge
	documentIndex int
	targetURL     string
}

// A relationChecker finds the relations whose target is gone or does not declare the inverse relation.
type relationChecker struct {
	isGone map[urlHash]bool
	isPage map[urlHash]bool
	// redirects maps the URL of a redirect or a duplicate to the next URL.
	redirects map[urlHash]urlHash
	relations []declaredRelation
	// targetURLs interns the excerpt of each target's URL.
	targetURLs map[urlHash]string
}

func loadRelationChecker(ctx context.Context, reader harvestReader) (*relationChecker, error) {
	checker := &relationChecker{
		isGone:     map[urlHash]bool{},
		isPage:     map[urlHash]bool{},
		redirects:  map[urlHash]urlHash{},
		targetURLs: map[urlHash]string{},
	}
	err := reader.ListGoneAndRedirectedURLs(ctx, func(url, targetURL string) {
		if targetURL == "" {
			checker.isGone[hashURL(url)] = true
		} else {
			checker.redirects[hashURL(url)] = hashURL(targetURL)
		}
	})
	return checker, err
}

func (c *relationChecker) followRedirects(url string) urlHash {
	hash := hashURL(url)
	for i := 0; i < maxRedirectSteps && c.redirects[hash] != 0; i++ {
		hash = c.redirects[hash]
	}
	return hash
}

// addDocument stores the relations of document. documentIndex is its index in the argument of findIssues.
func (c *relationChecker) addDocument(document *metadata.Document, documentIndex int) {
	source := hashURL(document.URL)
	c.isPage[source] = document.Kind == metadata.KindPage
	for _, statement := range document.Statements {
		if statement.Element != metadata.RelationElement {
			continue
		}
		if relation, _ := metadata.NewRelation(statement, document.URL); relation.URL != "" {
			c.addRelation(source, relation, documentIndex)
		}
	}
}

func (c *relationChecker) addRelation(source urlHash, relation metadata.Relation, documentIndex int) {
	target := c.followRedirects(relation.URL)
	if c.targetURLs[target] == "" {
		c.targetURLs[target] = copyExcerpt(relation.URL)
	}
	// The vocabulary's own copy of the term does not retain the document's buffer.
	term, _ := metadata.LookupTerm(string(relation.Kind))
	c.relations = append(c.relations, declaredRelation{
		edge:          edge{source: source, target: target, term: term},
		documentIndex: documentIndex,
		targetURL:     c.targetURLs[target],
	})
}

// findIssues records the dead and the one-way relations.
func (c *relationChecker) findIssues(documents []documentSummary, recordIssue issueRecorder) {
	declaredEdges := make(map[edge]bool, len(c.relations))
	for _, relation := range c.relations {
		declaredEdges[relation.edge] = true
	}
	for _, relation := range c.relations {
		if issueType := c.classifyEdge(relation.edge, declaredEdges); issueType != "" {
			detail := string(relation.edge.term) + " " + relation.targetURL
			recordIssue(issueType, documents[relation.documentIndex].url, detail)
		}
	}
}

// classifyEdge returns the issue type of forward, or "". Only a page is expected to declare the inverse relation.
func (c *relationChecker) classifyEdge(forward edge, declaredEdges map[edge]bool) IssueType {
	if c.isGone[forward.target] {
		return IssueDeadRelation
	}
	inverse := edge{source: forward.target, target: forward.source, term: inverseTerms[forward.term]}
	if inverse.term != "" && c.isPage[forward.target] && forward.target != forward.source && !declaredEdges[inverse] {
		return IssueOneWayRelation
	}
	return ""
}
