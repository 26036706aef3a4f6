package coverage

import (
	"fmt"

	"harvest/metadata"
)

// A value is boilerplate if at least minBoilerplateShare of a site's documents, and minBoilerplateCount, have it.
const (
	minBoilerplateShare = 0.9
	minBoilerplateCount = 5
)

// pageSpecificElements are the elements whose values should differ between pages, unlike publisher or rights.
var pageSpecificElements = [...]metadata.Element{
	metadata.Title, metadata.Description, metadata.Subject, metadata.Creator, metadata.Date, metadata.Identifier,
}

// A majorityVote finds the value hash that most documents have, in constant memory (Boyer–Moore majority vote).
type majorityVote struct {
	candidateHash uint32
	margin        int
	// candidateCount is the number of documents that have candidateHash, counted in a second pass.
	candidateCount int
}

func (v *majorityVote) addVote(hash uint32) {
	if v.margin == 0 {
		v.candidateHash = hash
	}
	if v.candidateHash == hash {
		v.margin++
	} else {
		v.margin--
	}
}

// siteVotes has one majority vote for each of pageSpecificElements.
type siteVotes struct {
	documentCount int
	byElement     [len(pageSpecificElements)]majorityVote
}

// findBoilerplate records each of documents that has a boilerplate value.
func findBoilerplate(documents []documentSummary, recordIssue issueRecorder) {
	votesBySite := findMajorityValues(documents)
	for _, document := range documents {
		votes := votesBySite[document.site]
		for i, hash := range document.valueHashes {
			vote := votes.byElement[i]
			if hash == vote.candidateHash && vote.candidateCount >= minBoilerplateCount &&
				computeRatio(vote.candidateCount, votes.documentCount) >= minBoilerplateShare {
				detail := fmt.Sprintf("%s, identical on %d pages", pageSpecificElements[i], vote.candidateCount)
				recordIssue(IssueBoilerplate, document.url, detail)
			}
		}
	}
}

// findMajorityValues selects a candidate value for each site and element, and then counts the documents that have it.
func findMajorityValues(documents []documentSummary) map[string]*siteVotes {
	votesBySite := map[string]*siteVotes{}
	for _, document := range documents {
		votes := votesBySite[document.site]
		if votes == nil {
			votes = &siteVotes{}
			votesBySite[document.site] = votes
		}
		votes.documentCount++
		for i, hash := range document.valueHashes {
			votes.byElement[i].addVote(hash)
		}
	}
	for _, document := range documents {
		votes := votesBySite[document.site]
		for i, hash := range document.valueHashes {
			if hash != 0 && hash == votes.byElement[i].candidateHash {
				votes.byElement[i].candidateCount++
			}
		}
	}
	return votesBySite
}
