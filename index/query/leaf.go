package query

import (
	"cmp"
	"strings"

	"harvest/index/analysis"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// parseLeaf returns the node for one token or quoted string in field, or nil if text has no words.
func parseLeaf(field, text string, isQuoted bool) Node {
	element := metadata.Element(field)
	switch element {
	case "site":
		if siteURL, err := urlutil.ParseUserInput(text); err == nil {
			text = urlutil.GetSite(siteURL)
		}
		return Site{text}
	case "collection":
		return Collection{text}
	case metadata.Date:
		if dateRange, ok := ParseDateRange(text); ok {
			return dateRange
		}
	case metadata.Language:
		if code := metadata.ReadLanguageCode(text); code != "" {
			return Language{code}
		}
	case "", metadata.Identifier:
		if alternatives := parseIdentifiers(text); alternatives != nil {
			if words := parseWords(element, text, isQuoted); words != nil {
				return append(alternatives, words)
			}
		}
	}
	return parseWords(element, text, isQuoted)
}

// parseIdentifiers returns the interpretations of text as an identifier and as a URL, or nil if it is neither.
func parseIdentifiers(text string) Or {
	var alternatives Or
	if strings.ContainsAny(text, "0123456789") {
		if id := cmp.Or(metadata.ReadIdentifier(text), metadata.ReadIdentifier("isbn "+text)); id != "" {
			alternatives = append(alternatives, Identifier{id})
		}
	}
	if strings.Contains(text, "://") {
		if documentURL, err := urlutil.Parse(text); err == nil {
			alternatives = append(alternatives, DocumentURL{documentURL})
		}
	}
	return alternatives
}

// parseWords returns the words of text. They form a phrase if text is quoted,
// has several words and a field, or is in a script without spaces.
func parseWords(field metadata.Element, text string, isQuoted bool) Node {
	var terms []string
	var lastToken analysis.Token
	mustBeAdjacent := isQuoted || field != ""
	followsBigram := false
	for token := range analysis.Tokenize(text) {
		mustBeAdjacent = mustBeAdjacent || token.IsUnspaced
		followsBigram = lastToken.IsUnspaced && !lastToken.IsRunEnd
		terms = append(terms, string(token.Term))
		lastToken = *token
	}
	if lastToken.IsRunEnd && followsBigram { // the run may continue in the document
		terms = terms[:len(terms)-1]
	}
	var operands And
	for _, term := range terms {
		operands = append(operands, Word{field, term})
	}
	// A single unspaced character is a prefix of the bigrams that start with it.
	isSingleCharacter := lastToken.IsRunEnd && !followsBigram
	hasWildcard := !isQuoted && text[lastToken.End:] == "*"
	switch {
	case len(operands) == 0:
		return nil
	case isSingleCharacter, hasWildcard && !lastToken.IsUnspaced:
		operands[len(operands)-1] = Prefix{field, terms[len(terms)-1]}
	case isQuoted || lastToken.IsUnspaced || mustBeAdjacent && len(operands) > 1:
		return Phrase{field, terms}
	}
	return simplifyAnd(operands)
}
