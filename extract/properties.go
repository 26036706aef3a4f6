package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// A property is a name and a value in any syntax. It becomes a statement if its name maps to a term
// and its subject is the page.
type property struct {
	name     string
	value    string
	scheme   string
	language string
	// isURL is true if value is a URL reference that must be resolved.
	isURL  bool
	source metadata.Source
	// subject is the item that the property describes, or nil for the page.
	subject *item
}

func (p *htmlParser) addProperty(property *property) {
	if len(p.properties) >= maxStatements {
		p.addWarningf("The page has more than %d statements; the rest are ignored.", maxStatements)
		return
	}
	byteCount := len(property.name) + len(property.value) + len(property.scheme) + len(property.language)
	if property.subject != nil {
		byteCount += len(property.subject.id)
	}
	if p.reserveValueBytes(byteCount) {
		p.properties = append(p.properties, property)
	}
}

// resolveProperties converts the properties that describe the page to its statements.
func (p *htmlParser) resolveProperties(base *urlutil.Base) {
	statements := make([]metadata.Statement, 0, len(p.properties))
	statementBytes := 0
	for _, property := range p.properties {
		mapping, isMapped := p.mapPropertyName(property)
		if !isMapped || !p.isPageSubject(property.subject, base, mapping.isDublinCore) {
			continue
		}
		statement, hasValue := property.buildStatement(mapping, base)
		if !hasValue {
			continue
		}
		// Other vocabularies often say that a page is part of itself or of its site, which is not a collection.
		if !statement.DC && statement.Term == metadata.IsPartOf && p.isPageOrSiteURL(statement.Value, base) {
			continue
		}
		statementBytes += len(statement.Name) + len(statement.Value) + len(statement.Scheme) + len(statement.Lang)
		if statementBytes > maxStatementBytes {
			p.warnOfMetadataSize()
			break
		}
		statements = append(statements, statement)
	}
	p.page.Statements = slices.Clip(statements)
}

// buildStatement returns the statement for the property. It reports false if the value is empty.
func (p *property) buildStatement(mapping termMapping, base *urlutil.Base) (metadata.Statement, bool) {
	isReference := p.isURL || mapping.term == metadata.HasFormat && !mapping.isDublinCore
	if isReference && !strings.Contains(p.value, "://") {
		if resolvedURL, ok := base.Resolve(p.value); ok {
			p.value = resolvedURL
		}
	}
	if mapping.isDublinCore && strings.HasPrefix(strings.TrimSpace(p.value), "(") {
		p.parseInlineQualifiers()
	}
	statement, hasValue := metadata.NewStatement(mapping.term, p.value, mapping.source, mapping.isDublinCore)
	statement.Name = textutil.NormalizeWhitespace(p.name)
	statement.Lang = textutil.NormalizeWhitespace(p.language)
	statement.Scheme = textutil.NormalizeWhitespace(cmp.Or(p.scheme, mapping.scheme))
	return statement, hasValue
}

// inlineQualifierPattern matches a leading qualifier in the Dublin Core syntax of 1997, as in "(SCHEME=ISBN) 91-0".
var inlineQualifierPattern = regexp.MustCompile(`(?i)^\s*\(\s*(scheme|type|lang|language)\s*=\s*([^)]*)\)`)

// parseInlineQualifiers moves the leading qualifiers of value to scheme and language.
func (p *property) parseInlineQualifiers() {
	for {
		match := inlineQualifierPattern.FindStringSubmatch(p.value)
		if match == nil {
			return
		}
		p.value = p.value[len(match[0]):]
		qualifierName := strings.ToLower(match[1])
		qualifierValue := match[2]
		switch {
		case strings.HasPrefix(qualifierName, "lang"):
			p.language = qualifierValue
		case isRelationTerm(p.scheme):
			// A relation type takes precedence over any other scheme.
		case qualifierName == "scheme" || p.scheme == "" || isRelationTerm(strings.TrimSpace(qualifierValue)):
			p.scheme = qualifierValue
		}
	}
}

func isRelationTerm(name string) bool {
	term, _ := metadata.LookupTerm(name)
	return term.GetElement() == metadata.RelationElement
}
