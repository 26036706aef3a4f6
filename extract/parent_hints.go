package extract

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"harvest/internal/platform"
	"harvest/internal/textutil"
	"harvest/internal/urlutil"
	"harvest/metadata"
)

// maxCategoryCount limits the collections that one page is listed in.
const maxCategoryCount = 100

// homeLabelPattern matches the name of a link to the top of a site, which is no collection.
var homeLabelPattern = regexp.MustCompile(
	`(?i)^[^\pL\pN]*(home|home ?page|start|startseite|start ?page|main page|accueil|` +
		`inicio|início|pagina iniziale|hem|hjem|etusivu|strona główna|главная|ホーム|首页|\(dir\))[^\pL\pN]*$`,
)

// A hintBuilder resolves the navigation of one page to [metadata.ParentHint] values.
type hintBuilder struct {
	parser *htmlParser
	base   *urlutil.Base
}

// selectTrail returns the ancestors in the first trail that has any. It marks that trail as template text.
func (b hintBuilder) selectTrail() []crumb {
	navigation := &b.parser.navigation
	navigation.endUnmarkedTrail()
	for _, candidate := range slices.Concat(navigation.markedTrails, navigation.unmarkedTrails) {
		if !candidate.isMarked && !b.isPlausibleTrail(candidate) {
			continue
		}
		if !candidate.isMarked {
			b.parser.layout.templateSpans = append(b.parser.layout.templateSpans, candidate.span)
		}
		if ancestors := b.listAncestors(candidate.crumbs); len(ancestors) > 0 {
			return ancestors
		}
	}
	return nil
}

// isPlausibleTrail reports whether a run of links with arrows between them starts a line, and on this site
// starts at the home page or at a directory above the page.
func (b hintBuilder) isPlausibleTrail(candidate trail) bool {
	const maxPrefixBytes = 24 // as in "You are here:"
	text := b.parser.text.bytes
	if candidate.span.end > len(text) {
		return false
	}
	if candidate.span.start-bytes.LastIndexByte(text[:candidate.span.start+1], '\n') > maxPrefixBytes {
		return false
	}
	for _, link := range candidate.crumbs {
		if url := b.resolveOnSite(link.reference); url != "" {
			directoryURL, fileName := path.Split(url)
			isIndexPage := fileName == "" || strings.HasPrefix(fileName, "index.") ||
				strings.HasPrefix(fileName, "default.")
			return homeLabelPattern.MatchString(link.label) ||
				isIndexPage && strings.HasPrefix(b.parser.input.URL, directoryURL)
		}
	}
	return false
}

// resolveOnSite returns the URL of reference if that is on the site of the page, or else "".
func (b hintBuilder) resolveOnSite(reference string) string {
	url, ok := b.base.Resolve(reference)
	if !ok || urlutil.GetSite(url) != urlutil.GetSite(b.parser.input.URL) || len(url) > maxURLBytes {
		return ""
	}
	return url
}

// isPageItself reports whether link leads to the page.
func (b hintBuilder) isPageItself(link crumb) bool {
	if !link.hasLink {
		return false
	}
	directoryURL, fileName := path.Split(b.parser.input.URL)
	if strings.HasPrefix(fileName, "index.") && !strings.Contains(fileName, "?") &&
		b.resolveOnSite(link.reference) == directoryURL {
		return true
	}
	return strings.HasPrefix(link.reference, "#") || b.parser.isPageURL(link.reference, b.base)
}

// listAncestors returns the crumbs above the page and below the home page, with resolved references.
func (b hintBuilder) listAncestors(crumbs []crumb) (ancestors []crumb) {
	for i := range len(crumbs) - 1 { // a link that only opens a menu is a name
		crumbs[i].hasLink = crumbs[i].hasLink && crumbs[i].reference != "#"
	}
	isOffSite := func(link crumb) bool { return link.hasLink && b.resolveOnSite(link.reference) == "" }
	if ownIndex := slices.IndexFunc(crumbs, b.isPageItself); ownIndex >= 0 {
		crumbs = crumbs[:ownIndex]
	} else {
		for len(crumbs) > 0 && isOffSite(crumbs[len(crumbs)-1]) { // such as a link to edit the page
			crumbs = crumbs[:len(crumbs)-1]
		}
		if last := len(crumbs) - 1; last >= 0 && (!crumbs[last].hasLink || b.isPageTitle(crumbs[last].label)) {
			crumbs = crumbs[:last]
		}
	}
	for i, link := range crumbs {
		if link.hasLink {
			link.reference = b.resolveOnSite(link.reference)
		} else {
			link.reference = ""
		}
		isHome := homeLabelPattern.MatchString(link.label) || i == 0 && link.label == ""
		if isHome || link.hasLink && (link.reference == "" || urlutil.GetRequestURI(link.reference) == "/") {
			ancestors = ancestors[:0]
		} else if link.hasLink || link.label != "" {
			ancestors = append(ancestors, link)
		}
	}
	return ancestors
}

func (b hintBuilder) isPageTitle(label string) bool {
	return label != "" && label == b.parser.hints.title
}

// selectUpLink returns the link to the parent page, or nil.
func (b hintBuilder) selectUpLink() []crumb {
	navigation := &b.parser.navigation
	links := navigation.upLinks
	// On a wiki the access keys u, n and p are those of other commands.
	if navigation.hasPagerKey && navigation.upKeyLink.hasLink && !b.parser.detector.GetProfile().HasRules() {
		links = append(links, navigation.upKeyLink)
	}
	for _, link := range links {
		url := b.resolveOnSite(link.reference)
		if url != "" && !b.isPageItself(link) && !homeLabelPattern.MatchString(link.label) {
			return []crumb{{reference: url, label: link.label}}
		}
	}
	return nil
}

// selectMenuPath returns the items above the page in the first menu that marks it as current.
func (b hintBuilder) selectMenuPath() []crumb {
	for _, menuPath := range b.parser.navigation.menuPaths {
		if b.isPageItself(menuPath[len(menuPath)-1]) {
			return b.listAncestors(menuPath)
		}
	}
	return nil
}

// listCategories returns the platform's own collections of the page. One whose URL is not a page has only its name.
func (b hintBuilder) listCategories(links []crumb) (categories []crumb) {
	defaultPattern := b.parser.getMarkup().DefaultCategoryPattern
	for _, link := range links {
		category := crumb{reference: b.resolveOnSite(link.reference), label: link.label}
		isDefault := defaultPattern != nil &&
			(defaultPattern.MatchString(category.reference) || defaultPattern.MatchString(category.label))
		if isDefault || category.reference == "" || category.label == "" || b.isPageItself(link) {
			continue
		}
		if b.parser.page.Installation.ClassifyURL(category.reference) == platform.KindAuxiliary {
			category.reference = ""
		}
		if len(categories) < maxCategoryCount && !slices.Contains(categories, category) {
			categories = append(categories, category)
		}
	}
	return categories
}

// findPlatformParents returns the namespaces of the page, or the parent that its URL implies on its platform.
func (b hintBuilder) findPlatformParents() (ancestors []crumb) {
	parser := b.parser
	if namespace := parser.page.Namespace; namespace != "" && len(namespace) <= maxLabelBytes {
		levels := strings.Split(namespace, ":")
		for i := range min(len(levels), maxCrumbCount) {
			ancestors = append(ancestors, crumb{label: strings.Join(levels[:i+1], ":")})
		}
		return ancestors
	}
	rootURL := parser.page.Installation.RootURL
	reference, isUnderRoot := strings.CutPrefix(parser.input.URL, rootURL)
	for class := range strings.FieldsSeq(parser.bodyClasses) {
		pattern := parser.getMarkup().ParentPathsByBodyClass[class]
		if pattern == nil || rootURL == "" || !isUnderRoot {
			continue
		}
		if match := pattern.FindStringSubmatch(reference); match != nil {
			parentPath := strings.TrimSuffix(match[1], "/") + reference[len(strings.TrimSuffix(reference, "/")):]
			return []crumb{{reference: rootURL + parentPath}}
		}
	}
	return nil
}

// resolveParentHints sets the hints of the page, strongest first, and adds their URLs to its links.
func (p *htmlParser) resolveParentHints(base *urlutil.Base, categoryLinks []crumb) {
	builder := hintBuilder{parser: p, base: base}
	for _, category := range builder.listCategories(categoryLinks) {
		p.addParentHints(metadata.EvidenceCategory, []crumb{category})
	}
	p.addParentHints(metadata.EvidenceCategory, builder.findPlatformParents())
	upLink := builder.selectUpLink()
	p.addParentHints(metadata.EvidenceUpLink, upLink)
	ancestors := builder.selectTrail()
	if len(p.navigation.markedTrails) == 0 && len(ancestors) == 0 && len(p.navigation.upLinks) == 0 &&
		len(p.page.ParentHints) == 0 {
		ancestors = builder.selectMenuPath()
	}
	p.addParentHints(metadata.EvidenceBreadcrumb, ancestors)
}

// addParentHints adds ancestors, which are ordered from the top down and have resolved references.
func (p *htmlParser) addParentHints(evidence metadata.HintEvidence, ancestors []crumb) {
	for i, ancestor := range slices.Backward(ancestors) {
		label := truncateText(textutil.NormalizeWhitespace(ancestor.label), maxLabelBytes)
		hint := metadata.ParentHint{
			Evidence: evidence,
			URL:      ancestor.reference,
			Label:    label,
			Level:    len(ancestors) - 1 - i,
		}
		p.page.ParentHints = append(p.page.ParentHints, hint)
		if hint.URL != "" && !slices.Contains(p.page.Links, hint.URL) {
			p.page.Links = append(p.page.Links, hint.URL)
		}
	}
}
