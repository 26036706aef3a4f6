package crawl

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"harvest/internal/model"
	"harvest/internal/store"
)

const (
	// A parameter is ignored on one path after minPathProofs variants there,
	// and on the whole site after variants on minSiteProofs paths.
	minPathProofs = 5
	minSiteProofs = 10
	// A value that no variant had is ignored only after minValueCount others, because the first may be a default.
	minValueCount = 5
	// maxTrackedParameters and maxTrackedPaths bound the memory for one site.
	maxTrackedParameters = 200
	maxTrackedPaths      = 100
)

var numberPattern = regexp.MustCompile(`\d+`)

// parameterEvidence is what the pages with one query parameter have shown.
type parameterEvidence struct {
	// variantCountByPath counts the pages that were copies of their canonical URL, which lacks the parameter.
	variantCountByPath map[string]int
	variantPairs       map[string]bool
	// isSignificant is true once a page with the parameter was not such a copy.
	isSignificant bool
}

// A variantFilter learns which query parameters change nothing, and then treats a URL with them as a redirect to
// the URL without them. It is safe for concurrent use.
type variantFilter struct {
	store *store.Store
	links *linkBuilder

	mutex               sync.Mutex
	evidenceByParameter map[string]*parameterEvidence
}

// splitQuery returns url without its query, and the name=value pairs of the query.
func splitQuery(url string) (pathURL string, pairs []string) {
	pathURL, query, hasQuery := strings.Cut(url, "?")
	if !hasQuery {
		return pathURL, nil
	}
	return pathURL, strings.Split(query, "&")
}

// getParameterKey returns the name in pair without its numbers, so that query-1-page and query-2-page are one.
func getParameterKey(pair string) string {
	name, _, _ := strings.Cut(pair, "=")
	return numberPattern.ReplaceAllString(name, "#")
}

// recordPage adds the evidence of a page that was fetched.
func (f *variantFilter) recordPage(ctx context.Context, source *store.EncodedSource) error {
	pathURL, pairs := splitQuery(source.URL)
	if pairs == nil {
		return nil
	}
	canonicalURL := source.Summary.CanonicalURL
	canonicalPathURL, canonicalPairs := splitQuery(canonicalURL)
	isVariant := canonicalPathURL == pathURL
	if isVariant {
		original, err := f.store.GetSourceSummary(ctx, canonicalURL)
		if err != nil || original.Kind == "" {
			return err
		}
		page := model.SummarizedPage{URL: source.URL, Summary: &source.Summary}
		isVariant = model.IsCopy(page, model.SummarizedPage{URL: canonicalURL, Summary: &original})
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, pair := range pairs {
		switch isInCanonical := slices.Contains(canonicalPairs, pair); {
		case isVariant && !isInCanonical:
			f.getEvidence(pair).addVariant(pathURL, pair)
		case isInCanonical || len(pairs) == 1 || canonicalURL == "":
			f.getEvidence(pair).isSignificant = true
		default: // one of several parameters has changed the page
			evidence := f.getEvidence(pair)
			evidence.isSignificant = evidence.isSignificant || !evidence.isIgnorable(pathURL, pair)
		}
	}
	return nil
}

// getEvidence returns a value that is not kept if maxTrackedParameters others are. The caller holds the mutex.
func (f *variantFilter) getEvidence(pair string) *parameterEvidence {
	key := getParameterKey(pair)
	evidence := f.evidenceByParameter[key]
	if evidence == nil {
		evidence = &parameterEvidence{variantCountByPath: map[string]int{}, variantPairs: map[string]bool{}}
		if len(f.evidenceByParameter) < maxTrackedParameters {
			f.evidenceByParameter[key] = evidence
		}
	}
	return evidence
}

func (e *parameterEvidence) addVariant(pathURL, pair string) {
	if len(e.variantPairs) < minValueCount {
		e.variantPairs[pair] = true
	}
	if len(e.variantCountByPath) < maxTrackedPaths {
		e.variantCountByPath[pathURL]++
	}
}

func (e *parameterEvidence) isIgnorable(pathURL, pair string) bool {
	return e != nil && !e.isSignificant && (e.variantPairs[pair] || len(e.variantPairs) == minValueCount) &&
		(e.variantCountByPath[pathURL] >= minPathProofs || len(e.variantCountByPath) >= minSiteProofs)
}

func (f *variantFilter) filterURL(_ context.Context, task *fetchTask) (filterDecision, error) {
	pathURL, pairs := splitQuery(task.entry.URL)
	// A page that is a document of its own, or that a sitemap lists, is no variant.
	if pairs == nil || task.isSeedURL || task.entry.InSitemap || task.entry.HasPage() && !task.isDuplicate {
		return filterDecision{}, nil
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	keptPairs := slices.DeleteFunc(slices.Clone(pairs), func(pair string) bool {
		return f.evidenceByParameter[getParameterKey(pair)].isIgnorable(pathURL, pair)
	})
	if len(keptPairs) == len(pairs) {
		return filterDecision{}, nil
	}
	targetURL := strings.TrimSuffix(pathURL+"?"+strings.Join(keptPairs, "&"), "?")
	return filterDecision{
		action: filterReject,
		result: planRedirect(task, redirect{targetURL: targetURL}, f.links),
	}, nil
}
