package crawl

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"harvest/extract"
	"harvest/harvest/seeds"
	"harvest/internal/model"
	"harvest/internal/platform"
)

const (
	// maxInstallationCount bounds the platform installations of one site, as on a host with many blogs.
	maxInstallationCount = 200
	maxNamespaceCount    = 10_000
)

// A platformTracker knows the platforms that the pages of one pass have revealed. It is safe for concurrent use.
type platformTracker struct {
	mutex         sync.RWMutex
	installations []platform.Installation
	// unreadLists have absolute URLs as their paths.
	unreadLists     []platform.ItemList
	isNamespaceSeen map[string]bool
}

// addPage records the installation and the namespace of page.
func (t *platformTracker) addPage(page *extract.Page) {
	installation := page.Installation
	if !installation.Profile.HasRules() {
		return
	}
	addList := func(list platform.ItemList) {
		list.Path = installation.RootURL + list.Path
		t.unreadLists = append(t.unreadLists, list)
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.installations) < maxInstallationCount && !slices.Contains(t.installations, installation) {
		t.installations = append(t.installations, installation)
		for _, list := range installation.Profile.ItemLists {
			addList(list)
		}
	}
	// The top-level namespaces are in the installation's own lists.
	key := installation.RootURL + page.Namespace
	if strings.Contains(page.Namespace, ":") && !t.isNamespaceSeen[key] && len(t.isNamespaceSeen) < maxNamespaceCount {
		t.isNamespaceSeen[key] = true
		list := installation.Profile.NamespaceList
		list.Path += url.QueryEscape(page.Namespace)
		addList(list)
	}
}

func (t *platformTracker) takeUnreadList() (platform.ItemList, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.unreadLists) == 0 {
		return platform.ItemList{}, false
	}
	list := t.unreadLists[0]
	t.unreadLists = t.unreadLists[1:]
	return list, true
}

// filterURL rejects the URLs that a platform's rules call auxiliary, and deletes what an earlier run stored for them.
func (t *platformTracker) filterURL(_ context.Context, task *fetchTask) (filterDecision, error) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	for _, installation := range t.installations {
		if installation.ClassifyURL(task.entry.URL) == platform.KindAuxiliary && !task.isSeedURL && !isIncluded(task) {
			reason := model.NewReason(model.ReasonPlatformAuxiliary, installation.Profile.Name)
			return rejectAndDelete(model.OutcomeOutOfScope, reason), nil
		}
	}
	return filterDecision{}, nil
}

// isIncluded reports whether the seed's include= names the URL, which overrides a platform's rules.
func isIncluded(task *fetchTask) bool {
	return seeds.FindMatchingPattern(task.seed.Include, task.entry.URL) != nil
}

// classifyPlatformPage returns the kind of page, and whether its URL alone shows that.
func classifyPlatformPage(task *fetchTask, page *extract.Page) (kind platform.PageKind, isByURL bool) {
	if page.Installation.Profile == nil || isIncluded(task) {
		return platform.KindUnknown, false
	}
	urlKind := page.Installation.ClassifyURL(task.entry.URL)
	kind = max(urlKind, page.PlatformKind)
	if kind == platform.KindAuxiliary && task.isSeedURL {
		kind = platform.KindListing
	}
	return kind, urlKind != platform.KindUnknown
}
