package bleveindex

import (
	"cmp"
	"strconv"
	"strings"

	"harvest/index/analysis"
	"harvest/metadata"
)

// identifierPrefix distinguishes the term of a normalized identifier from the terms of words.
const identifierPrefix = "#"

// An analyzedDocument is ready to be indexed. It is compact, because a batch holds thousands.
type analyzedDocument struct {
	bleveID string
	// termText is the concatenation of the distinct terms. termEnds and payloads have one element per term.
	termText string
	termEnds []uint32
	payloads []postingPayload
	// statisticsTerms are the terms of statisticsField.
	statisticsTerms [2]string
	// The values of the stored fields.
	docValues, tokenSequence, urlAndTitle []byte
}

// An analyzer converts one document at a time, and reuses its buffers for the next.
type analyzer struct {
	terms         termTable
	tokenSequence tokenHashSequence
	seenValues    map[elementValue]bool
}

// An elementValue is one value of one metadata element.
type elementValue struct {
	element metadata.Element
	value   string
}

func formatBleveID(documentID int64) string { return strconv.FormatInt(documentID, 36) }

func (a *analyzer) analyzeDocument(documentID int64, document *metadata.Document) *analyzedDocument {
	a.terms.reset()
	a.tokenSequence = a.tokenSequence[:0]
	a.addMetadata(document)
	bodyLength := encodeLength(a.addBody(document.Text))
	stemmer := analysis.GetStemmer(document.Language)
	analyzed := &analyzedDocument{
		bleveID:         formatBleveID(documentID),
		termText:        string(a.terms.text),
		termEnds:        make([]uint32, len(a.terms.entries)),
		payloads:        make([]postingPayload, len(a.terms.entries)),
		statisticsTerms: [2]string{buildLengthTerm(bodyLength), buildStemmerTerm(stemmer)},
		docValues:       appendDocValues(make([]byte, 0, 192), documentID, document),
		tokenSequence:   append([]byte(nil), a.tokenSequence...),
		urlAndTitle:     []byte(document.URL + "\n" + document.Title),
	}
	for i := range a.terms.entries {
		stats := &a.terms.entries[i]
		analyzed.termEnds[i] = stats.textEnd
		analyzed.payloads[i] = newPostingPayload(bodyLength, stemmer, stats)
	}
	return analyzed
}

func (a *analyzer) addBody(text string) (tokenCount int) {
	a.tokenSequence = a.tokenSequence.appendSeparator(0)
	for token := range analysis.Tokenize(text) {
		a.addToken(token.Term).bodyFrequency++
		tokenCount++
	}
	return tokenCount
}

// addMetadata adds each distinct value once, weighted by the total length of the values of its element.
func (a *analyzer) addMetadata(document *metadata.Document) {
	statements := a.listDistinctStatements(document)
	var wordCountByElement [16]int
	for _, statement := range statements {
		if statement.InheritedFrom == "" {
			wordCountByElement[elementNumbers[statement.Element]] += 1 + strings.Count(statement.Value, " ")
		}
	}
	for i := range statements {
		statement := &statements[i]
		elementNumber := elementNumbers[statement.Element]
		element := newElementSet(elementNumber)
		weight := computeFieldWeight(statement, wordCountByElement[elementNumber])
		a.tokenSequence = a.tokenSequence.appendSeparator(elementNumber)
		for token := range analysis.Tokenize(statement.Value) {
			stats := a.addToken(token.Term)
			if stats.elements&element == 0 { // a term counts once per element, which defeats keyword stuffing
				stats.metadataWeight += weight
				stats.elements |= element
			}
		}
		if identifier := getNormalizedIdentifier(statement); identifier != "" {
			term := []byte(identifierPrefix + identifier)
			a.terms.getOrAddTerm(term, hashTerm(term)).metadataWeight = identifierWeight
		}
	}
}

// listDistinctStatements returns the title and the statements of document, without repeated values in an element.
func (a *analyzer) listDistinctStatements(document *metadata.Document) []metadata.Statement {
	if a.seenValues == nil || len(a.seenValues) > 1000 { // clearing a map costs its capacity
		a.seenValues = map[elementValue]bool{}
	}
	clear(a.seenValues)
	statements := make([]metadata.Statement, 0, 1+len(document.Statements))
	statements = append(statements, metadata.Statement{Element: metadata.Title, Value: document.Title})
	a.seenValues[elementValue{metadata.Title, document.Title}] = true
	for _, statement := range document.Statements {
		if key := (elementValue{statement.Element, statement.Value}); !a.seenValues[key] {
			a.seenValues[key] = true
			statements = append(statements, statement)
		}
	}
	return statements
}

// addToken appends term to the token sequence and returns its statistics.
func (a *analyzer) addToken(term []byte) *termStats {
	hash := hashTerm(term)
	a.tokenSequence = a.tokenSequence.appendCode(getTokenCode(hash))
	return a.terms.getOrAddTerm(term, hash)
}

// getNormalizedIdentifier returns the DOI, handle, ISBN or ISSN in statement, or "".
func getNormalizedIdentifier(statement *metadata.Statement) string {
	switch statement.Element {
	case metadata.Identifier:
		if statement.Normalized != "" || statement.Scheme == "" {
			return statement.Normalized
		}
	case metadata.SourceElement: // the ISSN or ISBN of the host publication
	default:
		return ""
	}
	return cmp.Or(
		metadata.ReadIdentifier(statement.Value),
		metadata.ReadIdentifier(statement.Scheme+" "+statement.Value),
	)
}
