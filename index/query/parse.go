package query

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"harvest/metadata"
)

// quoteCharacters includes those that word processors and phones substitute for a straight quote.
const quoteCharacters = `"“”„«»`

// Parse parses text. It returns nil if text has no words, and fails only if the nesting exceeds [MaxNesting].
func Parse(text string) (Node, error) {
	queryParser := parser{remaining: text}
	var operands And
	for queryParser.remaining != "" {
		operands = append(operands, queryParser.parseSequence("")...)
		queryParser.remaining = strings.TrimPrefix(queryParser.remaining, ")") // an unmatched parenthesis
	}
	if queryParser.isTooDeep {
		return nil, fmt.Errorf("the query has more than %d levels of parentheses", MaxNesting)
	}
	return simplifyAnd(operands), nil
}

type parser struct {
	remaining string
	depth     int
	isTooDeep bool
}

// parseSequence parses operands up to a closing parenthesis. OR has higher precedence than the implicit AND.
func (p *parser) parseSequence(field string) And {
	var operands And
	followsOr := false
	for {
		p.remaining = strings.TrimLeftFunc(p.remaining, unicode.IsSpace)
		if p.remaining == "" || p.remaining[0] == ')' {
			return operands
		}
		if after, ok := cutOperator(p.remaining, "OR"); ok && len(operands) > 0 {
			p.remaining = after
			followsOr = true
			continue
		}
		if after, ok := cutOperator(p.remaining, "AND"); ok && len(operands) > 0 {
			p.remaining = after
			continue
		}
		operand := p.parseOperand(field)
		switch {
		case operand == nil:
		case followsOr:
			operands[len(operands)-1] = joinWithOr(operands[len(operands)-1], operand)
			followsOr = false
		default:
			operands = append(operands, operand)
		}
	}
}

func (p *parser) parseOperand(field string) Node {
	if after, ok := strings.CutPrefix(p.remaining, "-"); ok && startsWithOperand(after) && after[0] != '-' {
		p.remaining = after
		operand := p.parseOperand(field)
		if operand == nil {
			return nil
		}
		return Not{operand}
	}
	if name, after, ok := cutField(p.remaining); ok {
		field = name
		p.remaining = after
	}
	if after, ok := strings.CutPrefix(p.remaining, "("); ok {
		p.remaining = after
		return p.parseGroup(field)
	}
	if character, size := utf8.DecodeRuneInString(p.remaining); strings.ContainsRune(quoteCharacters, character) {
		p.remaining = p.remaining[size:]
		return p.parseQuoted(field)
	}
	return parseLeaf(field, p.readToken(), false)
}

// parseQuoted parses the text after an opening quote. Without a closing quote it consumes nothing and returns nil.
func (p *parser) parseQuoted(field string) Node {
	end := strings.IndexAny(p.remaining, quoteCharacters)
	if end < 0 {
		return nil
	}
	_, quoteSize := utf8.DecodeRuneInString(p.remaining[end:])
	phrase := p.remaining[:end]
	p.remaining = p.remaining[end+quoteSize:]
	return parseLeaf(field, phrase, true)
}

// parseGroup parses the text after an opening parenthesis.
func (p *parser) parseGroup(field string) Node {
	p.depth++
	if p.depth > MaxNesting {
		p.isTooDeep = true
		p.remaining = ""
		return nil
	}
	operands := p.parseSequence(field)
	p.remaining = strings.TrimPrefix(p.remaining, ")")
	p.depth--
	return simplifyAnd(operands)
}

// readToken reads up to white space or an unmatched closing parenthesis. A DOI may contain matched parentheses.
func (p *parser) readToken() string {
	openCount := 0
	end := len(p.remaining)
	for i, character := range p.remaining {
		switch character {
		case '(':
			openCount++
		case ')':
			openCount--
		}
		if openCount < 0 || unicode.IsSpace(character) {
			end = i
			break
		}
	}
	token := p.remaining[:end]
	p.remaining = p.remaining[end:]
	return token
}

// cutOperator returns the text after operator, if text starts with that as a whole word and an operand follows.
func cutOperator(text, operator string) (after string, ok bool) {
	untrimmed, hasOperator := strings.CutPrefix(text, operator)
	after = strings.TrimLeftFunc(untrimmed, unicode.IsSpace)
	return after, hasOperator && after != "" && after[0] != ')' && (after != untrimmed || after[0] == '(')
}

func startsWithOperand(text string) bool {
	character, _ := utf8.DecodeRuneInString(text)
	return text != "" && character != ')' && !unicode.IsSpace(character)
}

// cutField splits a prefix such as "creator:", "dc.creator:" or "dc:creator:" off text.
// For a DCMI term it returns the element that the term refines.
func cutField(text string) (field, after string, ok bool) {
	for _, prefix := range []string{"dc.", "dc:", "dcterms.", "dcterms:"} {
		if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			text = text[len(prefix):]
			break
		}
	}
	const maxFieldBytes = len("bibliographicCitation:")
	name, _, hasColon := strings.Cut(text[:min(len(text), maxFieldBytes)], ":")
	if !hasColon || !startsWithOperand(text[len(name)+1:]) {
		return "", "", false
	}
	field = strings.ToLower(name)
	after = text[len(name)+1:]
	if field == "site" || field == "collection" {
		return field, after, true
	}
	term, _ := metadata.LookupTerm(field)
	return string(term.GetElement()), after, term.GetElement() != ""
}

func joinWithOr(left, right Node) Or {
	if alternatives, ok := left.(Or); ok {
		return append(slices.Clip(alternatives), right)
	}
	return Or{left, right}
}

// simplifyAnd returns nil for no operands, and the operand itself for one.
func simplifyAnd(operands And) Node {
	switch len(operands) {
	case 0:
		return nil
	case 1:
		return operands[0]
	}
	return operands
}
