package bleveindex

import (
	"context"
	"fmt"

	segmentapi "github.com/blevesearch/scorch_segment_api/v2"
)

// A termDictionary is the terms of one field in one segment.
type termDictionary = segmentapi.TermDictionary

// A countOmittingDictionary lists terms without reading their postings lists for a count.
// Bleve's dictionaries have this method, but its TermDictionary interface does not.
type countOmittingDictionary interface {
	AutomatonIteratorOmitCount(automaton segmentapi.Automaton, start, end []byte) segmentapi.DictionaryIterator
}

// forEachTerm calls visit for each term of dictionary that starts with prefix.
func forEachTerm(dictionary termDictionary, prefix string, visit func(term string) error) error {
	iterable, ok := dictionary.(countOmittingDictionary)
	if !ok && dictionary.Cardinality() == 0 { // a segment without the field has an empty dictionary
		return nil
	}
	if !ok {
		return fmt.Errorf("unexpected Bleve dictionary type %T", dictionary)
	}
	terms := iterable.AutomatonIteratorOmitCount(nil, []byte(prefix), []byte(prefix+"\xff"))
	for {
		entry, err := terms.Next()
		if entry == nil || err != nil {
			return err
		}
		if err := visit(entry.Term); err != nil {
			return err
		}
	}
}

// forEachDictionary calls visit with the termsField dictionary of each of segments, until ctx is cancelled.
func forEachDictionary(ctx context.Context, segments []*segment, visit func(*segment, termDictionary) error) error {
	for _, segment := range segments {
		if err := ctx.Err(); err != nil {
			return err
		}
		dictionary, err := segment.getDictionary(termsField)
		if err != nil {
			return err
		}
		if err := visit(segment, dictionary); err != nil {
			return err
		}
	}
	return nil
}
