package extract

import (
	"bytes"

	"harvest/internal/urlutil"
)

// A referenceSet collects up to maxLinks distinct unresolved URL references, without fragments, in document order.
type referenceSet struct {
	references  []string
	seen        map[string]struct{}
	isTruncated bool
}

func (s *referenceSet) addReference(rawReference []byte) {
	rawReference, _, _ = bytes.Cut(bytes.TrimSpace(rawReference), []byte("#"))
	if _, isDuplicate := s.seen[string(rawReference)]; isDuplicate || len(rawReference) == 0 {
		return
	}
	if len(s.references) == maxLinks {
		s.isTruncated = true
		return
	}
	if s.seen == nil {
		s.seen = make(map[string]struct{}, 32)
	}
	reference := string(rawReference)
	s.references = append(s.references, reference)
	s.seen[reference] = struct{}{}
}

// resolveURLs returns the distinct HTTP URLs that the references resolve to against base, up to maxBytes in all.
// It reuses the storage of the set, so it may be called only once.
func (s *referenceSet) resolveURLs(base *urlutil.Base, maxBytes int) []string {
	clear(s.seen)
	resolvedURLs := s.references[:0]
	for _, reference := range s.references {
		resolvedURL, isValid := base.Resolve(reference)
		maxBytes -= len(resolvedURL)
		if maxBytes < 0 {
			s.isTruncated = true
			break
		}
		if _, isDuplicate := s.seen[resolvedURL]; isValid && !isDuplicate {
			resolvedURLs = append(resolvedURLs, resolvedURL)
			s.seen[resolvedURL] = struct{}{}
		}
	}
	return resolvedURLs
}
