package resolve

import (
	"cmp"
	"slices"
	"strings"

	"harvest/internal/model"
	"harvest/internal/store"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// One description is repeated in every document that inherits it, so the values of one inheritance are limited.
const (
	maxInheritedValueLength = 2000 // characters
	maxInheritedBytes       = 4 << 10
	// maxLandingPageBytes is the limit for a file, which inherits a whole description.
	maxLandingPageBytes = 32 << 10
)

// A documentBuilder applies a composition to a document that initially holds only its primary source.
type documentBuilder struct {
	document    *metadata.Document
	composition *model.DocumentComposition
	// descriptions holds the other sources by ID. One that was deleted since the document was resolved reads as empty.
	descriptions map[int64]metadata.Document
	// collectionsByKey holds the ancestors.
	collectionsByKey map[string]metadata.Collection
	takedowns        store.Takedowns
}

func (b *documentBuilder) mergeRecords() {
	for _, revision := range b.composition.Sources[1:] {
		record := b.descriptions[revision.SourceID]
		mergeRecord(b.document, &record)
	}
}

// mergeRecord adds to document what record states beyond the document's own Dublin Core.
func mergeRecord(document, record *metadata.Document) {
	type termValue struct {
		term  metadata.Term
		value string
	}
	dublinCoreValues := map[termValue]bool{}
	hasDublinCoreTitle := false
	for _, statement := range document.Statements {
		if statement.DC {
			dublinCoreValues[termValue{statement.Term, statement.Value}] = true
			hasDublinCoreTitle = hasDublinCoreTitle || statement.Element == metadata.Title
		}
	}
	for _, statement := range record.Statements {
		if !dublinCoreValues[termValue{statement.Term, statement.Value}] {
			document.Statements = append(document.Statements, statement)
		}
	}
	for _, relation := range record.Relations {
		if !slices.Contains(document.Relations, relation) {
			document.Relations = append(document.Relations, relation)
		}
	}
	if !hasDublinCoreTitle {
		document.Title = cmp.Or(record.Title, document.Title)
	}
	document.Language = cmp.Or(document.Language, record.Language)
}

func (b *documentBuilder) addInheritedStatements() {
	for _, inheritance := range b.composition.Inheritances {
		description := b.descriptions[inheritance.SourceID]
		remainingBytes := maxInheritedBytes
		if inheritance.IsWholeDescription {
			remainingBytes = maxLandingPageBytes
		}
		for _, statement := range description.Statements {
			if remainingBytes > 0 && isElementInherited(inheritance, statement.Element) {
				statement.Value = truncateCharacters(statement.Value, maxInheritedValueLength)
				remainingBytes -= len(statement.Value) + len(statement.Name) + len(statement.Scheme)
				statement.DC = false
				statement.InheritedFrom = inheritance.FromURL
				b.document.Statements = append(b.document.Statements, statement)
			}
		}
		if inheritance.IsWholeDescription && strings.TrimSpace(description.Title) != "" {
			b.document.Title = description.Title
		}
	}
}

func isElementInherited(inheritance model.Inheritance, element metadata.Element) bool {
	if inheritance.IsWholeDescription {
		// A file shares its landing page's description, but not its format or its relations.
		return element != metadata.Format && element != metadata.RelationElement
	}
	return element == inheritance.Element
}

func (b *documentBuilder) addSeedStatements() {
	b.addSeedStatement(metadata.Term(metadata.Subject), metadata.Subject, b.composition.SeedSubject)
	b.addSeedStatement(metadata.IsPartOf, metadata.RelationElement, b.composition.SeedCollection)
}

func (b *documentBuilder) addSeedStatement(term metadata.Term, element metadata.Element, value string) {
	if value != "" {
		statement := metadata.Statement{Term: term, Element: element, Value: value, Source: metadata.FromOperator}
		b.document.Statements = append(b.document.Statements, statement)
	}
}

func (b *documentBuilder) setMembership() {
	document := b.document
	document.Trail = b.buildTrail(b.composition.AncestorKeys)
	document.IsInferred = b.composition.IsParentInferred
	for _, path := range b.composition.OtherPaths {
		document.OtherTrails = append(document.OtherTrails, b.buildTrail(path))
	}
	if len(document.Trail) > 0 {
		document.Collection = &document.Trail[0]
	}
	if b.composition.IsCollection {
		document.CollectionID = model.GetCollectionID(document.URL)
	}
	document.Frameset = b.composition.OutermostFramesetURL
}

func (b *documentBuilder) buildTrail(keys []string) (trail []metadata.Collection) {
	for _, key := range keys {
		trail = append(trail, b.collectionsByKey[key])
	}
	return trail
}

// omitTakenDownReferences removes the relations and hints that name a URL that is taken down.
func (b *documentBuilder) omitTakenDownReferences() {
	if b.takedowns.IsEmpty() {
		return
	}
	document := b.document
	isTakenDown := func(relation metadata.Relation) bool { return relation.URL != "" && b.takedowns.Covers(relation.URL) }
	document.Relations = slices.DeleteFunc(document.Relations, isTakenDown)
	document.Statements = slices.DeleteFunc(document.Statements, func(statement metadata.Statement) bool {
		relation, _ := metadata.NewRelation(statement, document.URL)
		return isTakenDown(relation) || urlutil.IsHTTP(statement.Value) && b.takedowns.Covers(statement.Value)
	})
	document.ParentHints = slices.DeleteFunc(document.ParentHints, func(hint metadata.ParentHint) bool {
		return isTakenDown(metadata.Relation{URL: hint.URL})
	})
}
