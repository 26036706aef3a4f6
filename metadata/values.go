package metadata

import (
	"slices"
	"strings"
)

// The precedence of a statement by its provenance. A higher value is preferred.
const (
	precedenceOperator = iota + 1
	precedenceInherited
	precedenceMapped
	precedenceBibliographic
	precedenceDublinCore
)

func (s *Statement) getPrecedence() int {
	switch {
	case s.DC:
		return precedenceDublinCore
	case s.Source == FromOperator:
		return precedenceOperator
	case s.InheritedFrom != "":
		return precedenceInherited
	case s.Source.IsBibliographic():
		return precedenceBibliographic
	}
	return precedenceMapped
}

// GetPreferredStatements returns the statements of element that have the highest precedence: the document's own
// Dublin Core, else values mapped from other vocabularies, else inherited values, else those of the operator.
func (d *Document) GetPreferredStatements(element Element) []Statement {
	var preferredStatements []Statement
	maxPrecedence := 0
	for _, statement := range d.Statements {
		if statement.Element != element {
			continue
		}
		precedence := statement.getPrecedence()
		if precedence > maxPrecedence {
			maxPrecedence = precedence
			preferredStatements = preferredStatements[:0]
		}
		if precedence == maxPrecedence {
			preferredStatements = append(preferredStatements, statement)
		}
	}
	return preferredStatements
}

// Values returns the distinct values of [Document.GetPreferredStatements]. Subjects are split at semicolons,
// and keywords that are not Dublin Core also at commas.
func (d *Document) Values(element Element) []string {
	var values []string
	for _, statement := range d.GetPreferredStatements(element) {
		if element == Subject {
			values = appendSubjects(values, statement)
		} else {
			values = append(values, statement.Value)
		}
	}
	return removeDuplicates(values)
}

func appendSubjects(subjects []string, statement Statement) []string {
	isKeywordList := !statement.DC && strings.HasSuffix(strings.ToLower(statement.Name), "keywords")
	isSeparator := func(character rune) bool { return character == ';' || character == ',' && isKeywordList }
	for field := range strings.FieldsFuncSeq(statement.Value, isSeparator) {
		if subject := strings.TrimSpace(field); subject != "" {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

// removeDuplicates removes all but the first occurrence of each of values, in place.
func removeDuplicates(values []string) []string {
	if len(values) < 2 {
		return values
	}
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(values, func(value string) bool {
		isDuplicate := seen[value]
		seen[value] = true
		return isDuplicate
	})
}

// Date returns the date of the document in the format of [ReadDate], or "". It prefers issued, then created, then
// an unqualified date. The date of deposit or of last modification is used only if there is no other.
func (d *Document) Date() string {
	var date string
	maxScore := 0
	for _, statement := range d.Statements {
		if statement.Element != Date || statement.Normalized == "" {
			continue
		}
		if score := statement.computeDateScore(); score > maxScore {
			date = statement.Normalized
			maxScore = score
		}
	}
	return date
}

// computeDateScore ranks a date statement for [Document.Date]. Its precedence breaks ties.
func (s *Statement) computeDateScore() int {
	const (
		termWeight = 10
		// depositPenalty puts a deposit date between dateCopyrighted and the terms that are not publication dates.
		depositPenalty = 15
		// dublinCoreBonus puts every Dublin Core publication date above every mapped one.
		dublinCoreBonus = 50
	)
	// termRank is 0 for a term that is not a publication date, such as modified.
	termRank := slices.Index([]Term{"dateCopyrighted", "date", "created", "issued"}, s.Term) + 1
	score := termWeight*termRank + s.getPrecedence()
	switch {
	case s.isDepositDate():
		return score - depositPenalty
	case termRank > 0 && s.DC:
		return score + dublinCoreBonus
	}
	return score
}

// isDepositDate reports whether s is the time of deposit, which DSpace writes as an unqualified date.
// It is recognized by its property name or by having a time of day.
func (s *Statement) isDepositDate() bool {
	isTimestamp := len(s.Value) == len("2006-01-02T15:04:05Z") && s.Value[len("2006-01-02")] == 'T'
	return s.Term == "date" && (isTimestamp || strings.Contains(strings.ToLower(s.Name), "accession"))
}
